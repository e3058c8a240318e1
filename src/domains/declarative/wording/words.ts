// Turns identifiers into words. These plurals shape labels in released prompts, so they must stay.

/** "fromLocation", "from_location" and "from.location" all give ["from", "location"]. */
export function wordsOf(identifier: string): string[] {
  const spaced = identifier
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const FUNCTION_WORDS = wordSet(`a an the of to from for in on at by with and or is are be
  it its this that my your has have can should if whether as per into`);

const UNCOUNTED = wordSet(`weather news info information data music money status traffic code
  content series text mail help`);

export function isPlural(phrase: string): boolean {
  return /[^sui]s$|\bpeople$|\bchildren$/.test(phrase) && !isUncounted(phrase);
}

function isUncounted(phrase: string): boolean {
  return UNCOUNTED.has(phrase.slice(phrase.lastIndexOf(" ") + 1));
}

export function singular(phrase: string): string {
  if (!isPlural(phrase)) return phrase;
  if (/(?:people|children)$/.test(phrase)) {
    return phrase.replace(/people$/, "person").replace(/children$/, "child");
  }
  if (/(?:ss|x|ch|sh|\bbus|status)es$/.test(phrase)) return phrase.slice(0, -2);
  return phrase.replace(/(?<!mov|cook|calor)ies$/, "ys").slice(0, -1);
}

/** "a place to eat" is pluralised on "place". */
export function plural(phrase: string): string {
  const [, head = "", rest = ""] = /^(.*?)( (?:to|for|of|in|on) .*)?$/s.exec(phrase) ?? [];
  if (isPlural(head) || isUncounted(head)) return phrase;
  if (head.endsWith("person")) return head.replace(/person$/, "people") + rest;
  if (/(?:s|x|ch|sh)$/.test(head)) return `${head}es${rest}`;
  return `${head.replace(/(?<=[^aeiou])y$/, "ie")}s${rest}`;
}

/** Shared by the forms of a word: "share", "shared" and "sharing" all give "shar". */
export function stem(word: string): string {
  return word.length < 4 ? word : singular(word).replace(/(?<=.{3})(?:ing|ed|e)$/, "");
}

/** "a:b c:d_e" maps "a" to "b" and "c" to "d e". */
export function pairs(text: string): ReadonlyMap<string, string> {
  const entries = text.split(/\s+/).map((pair) => pair.replaceAll("_", " ").split(":"));
  return new Map(entries as [string, string][]);
}

const IN_FULL =
  pairs(`id:ID ids:IDs url:URL urls:URLs sha:SHA sku:SKU ip:IP repo:repository org:organization
  dir:directory dob:date_of_birth qty:quantity msg:message desc:description lang:language db:database
  lat:latitude lon:longitude lng:longitude src:source dest:destination min:minimum max:maximum
  num:number addr:address amt:amount env:environment tz:time_zone ts:timestamp
  kg:in_kg cm:in_cm km:in_km`);

/** Spells out what an identifier abbreviates or runs together. */
export function inFull(text: string): string {
  return text
    .replace(/\p{L}+/gu, (word) => IN_FULL.get(word.toLowerCase()) ?? word)
    .replace(/\b(one|two|multi)(?=(?:stop|way|time|step|city|day)\b)/g, "$1-");
}

/** For a part of a template that is not always there. */
export function only(condition: unknown, text: string): string {
  return condition ? text : "";
}
