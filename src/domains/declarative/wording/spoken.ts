// Both directions between a value and its spoken forms: whatever `speak` says, `isSpoken` finds.
import { isIsoDate, MONTHS } from "../../../core/text/dates.js";
import { canonicalJson, isObject, leavesOf, type Json } from "../../../core/json.js";
import type { Random } from "../../../core/random.js";
import { containsPhrase, listOf, withCommas } from "../../../core/text/text.js";
import { flagStems, speaksOfOpposite } from "./flags.js";
import type { Traits } from "./traits.js";
import { NUMBER_WORDS, plural, stem, wordsOf } from "./words.js";

const NEGATION = /\b(?:no|not|non|without|never|off|(?:do|does|is|should)n'?t(?! mind))\b/i;
const ALONE = /\b(?:(?:just|only) (?:for )?(?:me|myself)|(?:by|for) myself|alone|a single)\b/i;

export function speak(value: Json, traits: Traits, random: Random, isChoice = false): string {
  if (Array.isArray(value)) {
    const items = value.map((item) => speak(item, traits, random, isChoice));
    return value.some((item) => typeof item === "object") ? items.join("; ") : listOf(items);
  }
  if (isObject(value)) {
    const fields = Object.entries(value).map(
      ([key, field]) =>
        `${wordsOf(key).join(" ") || key} ${speak(field, { ...traits, kind: "text" }, random)}`,
    );
    return listOf(fields);
  }
  const text = String(value);
  const { kind } = traits;
  if (kind === "count") return random.chance(0.5) ? (NUMBER_WORDS[Number(text)] ?? text) : text;
  if (typeof value !== "string") return text;
  if (isChoice) return random.pick([text, choiceInWords(text), choiceInWords(text).toLowerCase()]);
  if (kind === "date" || kind === "time") return random.pick(spellings(text));
  const isProse = kind === "text" || kind === "query";
  const needsQuotes = /^\s|\s$|[\n;]|[.,?!]$/.test(text) || (isProse && text.includes(" "));
  return needsQuotes || (isProse && random.chance(0.5)) ? `"${text}"` : text;
}

/** "on March 3rd" and "on the 3rd of March", but "tomorrow" and "next Monday". */
export function prepositionFor(date: string): string {
  if (
    /^(?:today|tomorrow|tonight|yesterday|later|next|this|last|day after|the day|in|on)\b/i.test(
      date,
    )
  )
    return "";
  return /^\d+(?:st|nd|rd|th)\b/.test(date) ? "on (the |the |)" : "on ";
}

/** A flag counts as given once the text speaks of it, since "Yes" or "No" alone may settle it. */
export function isSpoken(text: string, value: Json, traits: Traits): boolean {
  if (traits.kind === "flag" && typeof value !== "object") {
    const stems = flagStems(traits);
    return wordsOf(text).some((word) => stems.includes(stem(word)));
  }
  if (traits.kind === "count" && String(value) === "1" && ALONE.test(text)) return true;
  return leavesOf(value).every((leaf) => {
    const written = String(leaf);
    const forms = [...spellings(written), choiceInWords(written), plural(written)];
    if (/^\d+$/.test(written)) forms.push(NUMBER_WORDS[Number(leaf)] ?? withCommas(Number(leaf)));
    return forms.some((form) => containsPhrase(text, form));
  });
}

/** Which of the known values a text gives, and any number in it, since that may be an unknown one. */
export function spokenAmong(text: string, values: readonly Json[], traits: Traits): Json[] {
  if (traits.kind === "flag") {
    const clauses = text
      .split(/[,.;?!]| (?:and|but) /)
      .filter((clause) => isSpoken(clause, true, traits));
    return clauses.map((clause) => !NEGATION.test(clause) !== speaksOfOpposite(clause, traits));
  }
  // "One" is too often no number at all.
  const inWords = wordsOf(text)
    .map((word) => NUMBER_WORDS.indexOf(word))
    .filter((number) => number > 1);
  const numbers = [...(text.match(/\d+/g) ?? []).map(Number), ...inWords];
  return [
    ...values.flatMap((value) => (isSpoken(text, value, traits) ? canonicalJson(value) : [])),
    ...numbers,
  ];
}

function choiceInWords(choice: string): string {
  return choice.replaceAll("_", " ").trim() || choice;
}

/** The ways to say an ISO date or a 24-hour time. Any other text has only itself. */
function spellings(text: string): string[] {
  if (isIsoDate(text)) {
    const [year, month = 1, day = 1] = text.split("-").map(Number);
    const name = MONTHS[month - 1] ?? "";
    const suffix = day > 3 && day < 21 ? "th" : (["th", "st", "nd", "rd"][day % 10] ?? "th");
    return [
      text,
      `${name} ${day}, ${year}`,
      `${name} ${day}${suffix}, ${year}`,
      `${day} ${name} ${year}`,
    ];
  }
  const [, hours, minutes] = /^([01]\d|2[0-3]):([0-5]\d)$/.exec(text) ?? [];
  if (hours === undefined) return [text];
  const clock = `${Number(hours) % 12 || 12}${minutes === "00" ? "" : `:${minutes}`}`;
  return [text, `${clock} ${Number(hours) < 12 ? "am" : "pm"}`];
}
