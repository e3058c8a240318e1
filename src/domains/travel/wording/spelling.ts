// The ways to write a number, a date and a sum of money.
import { MONTHS } from "../../../core/text/dates.js";
import { withCommas } from "../../../core/text/text.js";
import type { Voice } from "./voice.js";

export const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");
export const ORDINAL_WORDS = "zeroth first second third fourth fifth sixth seventh".split(" ");
/** As in "fifteen hundred". */
export const HUNDREDS = [
  ...NUMBER_WORDS,
  ..."eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" "),
  "twenty",
  ...NUMBER_WORDS.slice(1, 10).map((unit) => `twenty-${unit}`),
];
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

const DATES = [
  "<month> <nth>, <year>",
  "<month> <day>{,|} <year>",
  "<day> <month> <year>",
  "<weekday> <nth> <month> <year>",
  "<iso>",
  "<short>{.|} <day>, <year>",
  "the <nth> of <month>{,|} <year>",
  "<day> <short> <year>",
  "<weekday>, <month> {<day>|<nth>}, <year>",
  "{<month>|<short>} <nth> <year>",
  "<month> <day>, <year>",
  "<month> the <nth> in <year>",
  "<month> <nth>{ of|,} <year>",
  "<month> <day>, <year>{| (a <weekday>)}",
];

const DATE_RANGES = [
  "from <month> <nth> to <lastMonth> <lastNth>, <year>",
  "{from |}<month> <day>{-| - | to }<lastDay>, <year>",
  "between <month> <day> and <lastMonth> <lastDay>, <year>",
  "from the <nth> until the <lastNth> of <month> <year>",
  "from <month> <day>, <year> {through|until|to} <lastMonth> <lastDay>, <year>",
  "<day>-<lastDay> <month> <year>",
  "{leaving|out on} <short> <nth>, <year> and {returning|back on|home on} <lastShort> <lastNth>",
  "starting on the <nth> and finishing on the <lastNth> of <month> <year>",
  "from <month> <nth>{|, <year>,} {to|until|through} <lastMonth> <lastNth>, <year>",
  "from <month> <nth> {to|through|till} {the |}<lastNth>, <year>",
  "{from |}<iso> {to|through} <lastIso>",
  "<short> <day> thru <lastShort> <lastDay> <year>",
  "{from |}{<month>|<short>} <day>{–|-}<lastDay>{,|} <year>",
  "{between <month> <nth> and|from <month> <day> to} <lastMonth> <lastNth>, <year>",
];

const SUMS = [
  "$<grouped>",
  "$<plain>",
  "{<grouped>|<plain>} dollars",
  "US$<grouped>",
  "$<grouped>",
  "{<plain>|<grouped>} USD",
  "<plain> bucks",
  "USD <plain>",
  "$<grouped>",
  "{<plain>$|$<plain>|<grouped> bucks}",
];

export function spellCount(voice: Voice, count: number): string {
  const inWords = voice.random.chance(voice.tone === "terse" ? 0.15 : 0.5);
  return (inWords && NUMBER_WORDS[count]) || String(count);
}

export function withSuffix(number: number): string {
  const isTeen = Math.floor(number / 10) === 1;
  return `${number}${(!isTeen && ["th", "st", "nd", "rd"][number % 10]) || "th"}`;
}

export function spellDate(voice: Voice, date: string): string {
  const parts = dateParts(date);
  // Only where the day can't be taken for a month.
  if (parts.day > 12 && voice.random.chance(0.1)) {
    return `${Number(date.slice(5, 7))}/${parts.day}/${parts.year}`;
  }
  return voice.say(DATES, parts);
}

/** Both ends of a trip. Undefined when they are in different months. */
export function spellDateRange(voice: Voice, first: string, last: string): string | undefined {
  if (first.slice(0, 7) !== last.slice(0, 7)) return undefined;
  const { month, short, day, nth } = dateParts(last);
  const end = { lastMonth: month, lastShort: short, lastDay: day, lastNth: nth, lastIso: last };
  return voice.say(DATE_RANGES, { ...dateParts(first), ...end });
}

/** A date soon after one that was given in full. */
export function spellLaterDate(voice: Voice, date: string, earlier: string): string {
  if (date.slice(0, 7) !== earlier.slice(0, 7) || voice.random.chance(0.4)) {
    return spellDate(voice, date);
  }
  return voice.say(["the <nth>", "<month> {<nth>|<day>}"], dateParts(date));
}

export function spellMoney(voice: Voice, dollars: number): string {
  const hundreds = dollars % 1000 === 0 ? undefined : HUNDREDS[dollars / 100];
  if (hundreds && voice.random.chance(0.06)) {
    return voice.say(["<hundreds> hundred{ dollars| bucks|}"], { hundreds });
  }
  if (dollars >= 1000 && dollars % 100 === 0 && voice.random.chance(0.15)) {
    const isWhole = dollars % 1000 === 0 && dollars <= 10_000;
    const forms = isWhole ? ["<words> {grand|thousand dollars}", "{$|}<k>k"] : ["{$|}<k>k"];
    return voice.say(forms, { k: dollars / 1000, words: NUMBER_WORDS[dollars / 1000] ?? "" });
  }
  return voice.say(SUMS, { grouped: withCommas(dollars), plain: dollars });
}

function dateParts(
  date: string,
): Record<"iso" | "month" | "short" | "nth" | "weekday", string> & Record<"year" | "day", number> {
  const moment = new Date(date);
  const month = MONTHS[moment.getUTCMonth()] ?? "";
  const day = moment.getUTCDate();
  return {
    iso: date,
    year: moment.getUTCFullYear(),
    month,
    short: month.slice(0, 3),
    day,
    nth: withSuffix(day),
    weekday: WEEKDAYS[moment.getUTCDay()] ?? "",
  };
}
