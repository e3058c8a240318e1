// Finds the values that a text gives, in everyday spellings. It checks labels; no agent uses it.
import { daysBetween, isIsoDate, MONTHS } from "../../../core/dates.js";
import type { Json } from "../../../core/json.js";
import { containsPhrase } from "../../../core/text.js";
import { CUISINES } from "../slots.js";
import { asTrip, stopsOf } from "../trip.js";
import { NUMBER_WORDS, ORDINAL_WORDS } from "./spelling.js";

const NUMBER_WORD = new RegExp(`\\b(?:${NUMBER_WORDS.join("|")})\\b`, "g");
const ORDINAL_WORD = new RegExp(`\\b(?:${ORDINAL_WORDS.join("|")})\\b`, "g");

const MONTH =
  "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*uary|ch|il|e|y|ust|t|[a-z]*ber)?\\b\\.?";
const DAY = "(\\d{1,2})(?:st|nd|rd|th)?\\b";
const UNTIL = `(?: ?(?:-|–|to|through|until|till) ?(?:the )?${DAY}(?![ -](?:days?|nights?|people)))?`;
const DATE = new RegExp(
  [
    `\\b(\\d{4})-(\\d\\d)-(\\d\\d)\\b`,
    `\\b(\\d{1,2})/(\\d{1,2})(?:/\\d{2,4})?\\b`,
    `\\b${MONTH} (?:the )?${DAY}${UNTIL}`,
    `(?<!\\bday )\\b${DAY}${UNTIL} (?:of )?${MONTH}`,
  ].join("|"),
  "g",
);

const COMPANION =
  "(?:wife|husband|partner|girlfriend|boyfriend|fianc\\S+|sister|brother|friend|colleague|mom|mum|dad|son|daughter|other half)";
const SOLO =
  /\b(?:solo|alone|by myself|(?:just|only) (?:me|myself)|on my own|single (?:person|travell?er))\b/;
const PAIR = new RegExp(
  `\\b(?:a couple(?! of)|both of us|my ${COMPANION} and (?:me|i)|(?:me and|with) (?:my|a) ${COMPANION})\\b`,
);
const HEAD_COUNTS = [
  /(?<!\bday )\b(\d+)[ -](?:people|persons?|adults?|travell?ers?|friends|guests|passengers|pax|of us)\b/g,
  /\b(?:group|party|family|crew|team) of (\d+)\b/g,
  /\b(?:for|we are|we're) (\d{1,2})\b(?![ -](?:days?|nights?|weeks?|grand|thousand|full|whole)|[.,/-]\d)/g,
];

const REFUSAL =
  "(?:\\bno|\\bnot|n't|\\bnon|never|without|avoid\\w*|refuse|anything but|hate|afraid|scared|terrified|fear|skip)";
const refusalOf = (subject: string): string =>
  `${REFUSAL}[^.;!?\\n]{0,30}\\b(?:${subject})|\\b(?:${subject})\\w* (?:is|are) (?:out|not|off)`;

const NOT_SHARED = new RegExp(`${REFUSAL}(?: \\w+){0,3}[ -](?:shar(?:ed?|ing)|dorms?)\\b`);
const SIGNS: Record<string, Record<string, RegExp>> = {
  housing: {
    "entire room":
      /\b(?:entire|whole) (?:room|home|place|apartment|house|flat|unit)|place to (?:our|my)sel/,
    "private room": /\bprivate (?:bed)?room|\bown (?:bed)?room/,
    "shared room": /\bshar(?:ed?|ing) (?:a )?(?:room|dorm)|\bdorm|\bhostel/,
    "not shared room": NOT_SHARED,
    pets: /\b(?:pets?|dogs?|cats?|pupp(?:y|ies)|kittens?|beagle|labrador|terrier)\b/,
    smoking: /\bsmok|\bcigar/,
    parties: /\bparties\b|\bparty(?! of|:)|\bbash\b/,
    "children under 10": /\b(?:child|kids?\b|toddler|baby|little ones?|preschooler|year-old)/,
    visitors:
      /\bvisitors?\b|\bguests (?:allowed|over)|(?:friends|people|come) over|(?:drop|stop)\w* by/,
  },
  cuisine: Object.fromEntries(CUISINES.map((name) => [name, new RegExp(`\\b${name}\\b`, "i")])),
  transportation: {
    "no flight": new RegExp(`${refusalOf("fly|flight|plane|air")}|\\bground\\b|overland`),
    "no self-driving": new RegExp(refusalOf("driv|self-driv|licen[cs]e|car\\b|behind the wheel")),
  },
};

/** Whether `text` gives this value for this slot. */
export function mentions(text: string, slot: string, value: Json): boolean {
  if (slot === "org") return containsPhrase(text, String(value));
  if (slot === "dest") return mentionsStops(text, value);
  const heard = valuesIn(text, slot);
  return (Array.isArray(value) ? value : [value]).every((item) => heard.includes(item));
}

/** Every value that `text` gives for a slot other than a city. A list slot gives its items. */
export function valuesIn(text: string, slot: string): Json[] {
  const plain = simplify(text);
  switch (slot) {
    case "departure_date":
      return datesIn(plain);
    case "days":
      return [...lengthsIn(plain), ...bareNumber(plain)];
    case "people_number":
      return [...headCountsIn(plain), ...bareNumber(plain)];
    case "budget":
      return sumsIn(plain);
    default:
      return Object.entries(SIGNS[slot] ?? {})
        .filter(([value, sign]) =>
          sign.test(value === "shared room" ? withoutRefusal(plain) : plain),
        )
        .map(([value]) => value);
  }
}

let lastSimplified = { text: "", plain: "" };

/** Lower case, with numbers in digits. A text is checked for one slot after another, hence the memo. */
function simplify(text: string): string {
  if (text !== lastSimplified.text) {
    const plain = text
      .toLowerCase()
      .replaceAll("’", "'")
      .replace(NUMBER_WORD, (word) => String(NUMBER_WORDS.indexOf(word)))
      .replace(ORDINAL_WORD, (word) => `${ORDINAL_WORDS.indexOf(word)}th`)
      .replace(/\blittle 1\b/g, "little one");
    lastSimplified = { text, plain };
  }
  return lastSimplified.plain;
}

function withoutRefusal(plain: string): string {
  return plain.replace(NOT_SHARED, "");
}

function mentionsStops(text: string, dest: Json): boolean {
  const stops = stopsOf(asTrip({ dest }));
  return stops.every(({ city, day }, index) => {
    if (!containsPhrase(text, city)) return false;
    const previous = stops[index - 1];
    if (!previous) return true;
    const plain = simplify(text);
    return (
      numbersOf(plain, /days? (\d+)\b/g).includes(day) ||
      numbersOf(plain, /\b(\d+)(?:st|nd|rd|th) day/g).includes(day) ||
      numbersOf(plain, /\b(\d+) (?:night|day)/g).includes(day - previous.day)
    );
  });
}

function numbersOf(plain: string, pattern: RegExp): number[] {
  return matchesOf(plain, pattern).map((found) => Number(found[1]));
}

/** `matchAll` would copy the pattern each time, which costs more than the search. */
function matchesOf(plain: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let found = pattern.exec(plain); found; found = pattern.exec(plain)) matches.push(found);
  return matches;
}

/** A short answer whose only number has no unit, such as "Let's say 5." */
function bareNumber(plain: string): number[] {
  const found = /^\D{0,60}(?<!\bday )\b(\d{1,2})(?:[.,!]\D{0,20})?$/.exec(plain);
  return found ? [Number(found[1])] : [];
}

/** A date counts only in a year that the text gives. */
function datesIn(plain: string): string[] {
  const years = new Set([
    ...numbersOf(plain, /(?<![$\d])\b(20\d\d)\b/g),
    ...numbersOf(plain, /\d\/\d+\/(\d\d)\b/g).map((year) => year + 2000),
  ]);
  if (years.size === 0) return [];
  const monthOf = (name = ""): number =>
    MONTHS.findIndex((month) => month.toLowerCase().startsWith(name)) + 1;
  const days = matchesOf(plain, DATE).flatMap((found) => {
    const [
      ,
      ,
      isoMonth,
      isoDay,
      first,
      second,
      name,
      day,
      lastDay,
      leading,
      lastLeading,
      trailing,
    ] = found;
    if (isoMonth) return [[isoMonth, isoDay]];
    if (first) return Number(first) > 12 ? [[second, first]] : [[first, second]];
    const month = monthOf(name ?? trailing);
    return [day ?? leading, lastDay ?? lastLeading].filter(Boolean).map((one) => [month, one]);
  });
  const pad = (part: unknown): string => String(part).padStart(2, "0");
  return [...years]
    .flatMap((year) => days.map(([month, day]) => `${year}-${pad(month)}-${pad(day)}`))
    .filter(isIsoDate);
}

function lengthsIn(plain: string): number[] {
  const dates = datesIn(plain);
  return [
    ...numbersOf(plain, /(?<!\bday )\b(\d+)[ -](?:full |whole )?days?\b/g),
    ...numbersOf(plain, /\b(\d+)[ -]nights\b/g).map((nights) => nights + 1),
    ...(/\b(?:a|1|full|whole|the) week\b|\bweek-?long\b/.test(plain) ? [7] : []),
    ...(/\blong weekend\b/.test(plain) ? [3] : []),
    ...dates
      .flatMap((first) => dates.map((last) => daysBetween(first, last) + 1))
      .filter((days) => days > 1 && days < 60),
  ];
}

function headCountsIn(plain: string): number[] {
  const [, adults, children] =
    /(\d+) adults?,? (?:and|plus|\+) (\d+) (?:kid|child)/.exec(plain) ?? [];
  if (adults) return [Number(adults) + Number(children)];
  const others = numbersOf(
    plain,
    /\b(?:(?:me|myself|i) (?:and|plus)|with)(?: my)? (\d+) (?:friends?|others?|coworkers|colleagues|buddies)\b/g,
  );
  if (others.length > 0) return others.map((count) => count + 1);
  return [
    ...HEAD_COUNTS.flatMap((pattern) => numbersOf(plain, pattern)),
    ...(SOLO.test(plain) ? [1] : []),
    ...(PAIR.test(plain) ? [2] : []),
  ];
}

function sumsIn(plain: string): number[] {
  const sums = matchesOf(plain, /(\d+(?:,\d{3})*(?:\.\d+)?)( ?(?:k|grand|thousand)\b)?/g).map(
    ([, digits = "", thousands]) =>
      Math.round(Number(digits.replaceAll(",", "")) * (thousands ? 100_000 : 100)) / 100,
  );
  // Smaller numbers are days and head counts.
  return sums.filter((sum) => sum > 40);
}
