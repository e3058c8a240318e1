// The English that every domain needs: numbers in words, articles and plurals.
import pluralize from "pluralize";

/** Each at its own index. */
export const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
export const ORDINAL_WORDS = "zeroth first second third fourth fifth sixth seventh".split(" ");

/** 1 as "1st", 12 as "12th". */
export function ordinal(number: number): string {
  const isTeen = Math.floor(number / 10) % 10 === 1;
  return `${number}${(!isTeen && ["th", "st", "nd", "rd"][number % 10]) || "th"}`;
}

const VOWEL_SOUND =
  /^(?!one(?!r)|once\b|eu|uni|url|uuid|u[bcklrst][aeiou])(?:[aeiou]|hour|honest|8|1[18]\b)/i;

/** By sound: "an hour", "an 8-day trip", "a user", "a one-way ticket". */
export function articleFor(phrase: string): "a" | "an" {
  return VOWEL_SOUND.test(phrase) ? "an" : "a";
}

for (const noun of "weather info data metadata status code content text help".split(" ")) {
  pluralize.addUncountableRule(noun);
}

/** The noun that takes the number, and what stands around it: "a |place| to eat". */
function aroundHead(phrase: string): [before: string, head: string, after: string] {
  const [, before = "", head = "", after = ""] =
    /^(.*?)(\S*)( (?:to|for|of|in|on|with) .*)?$/s.exec(phrase) ?? [];
  return [before, head, after];
}

export function plural(phrase: string): string {
  const [before, head, after] = aroundHead(phrase);
  return before + pluralize.plural(head) + after;
}

export function singular(phrase: string): string {
  const [before, head, after] = aroundHead(phrase);
  return before + pluralize.singular(head) + after;
}

export function isPlural(phrase: string): boolean {
  return singular(phrase) !== phrase;
}

/** Whether the noun has one form only, as "news" and "music" do. */
export function isUncounted(phrase: string): boolean {
  return singular(phrase) === plural(phrase);
}
