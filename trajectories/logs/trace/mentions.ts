// Finds where one message gives a value, in any spelling.
import type { Json } from "../../../src/core/json.js";
import {
  canMean,
  datesIn,
  findPlainDate,
  readingsOfDate,
  timesIn,
  type SaidDate,
  type SaidTime,
} from "./calendar.js";
import { headCountsIn, numbersIn, type SaidNumber } from "./numbers.js";
import type { Parameter } from "./parameters.js";
import { namesOfCode, otherWordsFor } from "./synonyms.js";
import {
  around,
  COMMON_WORDS,
  findSquashed,
  isTypo,
  nameWords,
  overlaps,
  spansOf,
  squash,
  stem,
  wordsOf,
  type Span,
  type Word,
} from "./words.js";

export type Leaf = string | number | boolean;

/** A message's text. What is slow to find in it is found when first needed, and once. */
export class Reading {
  #words?: Word[];
  #numbers?: SaidNumber[];
  #dates?: SaidDate[];
  #times?: SaidTime[];

  constructor(
    readonly text: string,
    private readonly today?: () => string | undefined,
  ) {}

  get words(): Word[] {
    return (this.#words ??= wordsOf(this.text));
  }
  get numbers(): SaidNumber[] {
    return (this.#numbers ??= numbersIn(this.text, this.words));
  }
  get dates(): SaidDate[] {
    return (this.#dates ??= datesIn(this.text, this.today?.()));
  }
  get times(): SaidTime[] {
    return (this.#times ??= timesIn(this.text));
  }
}

export interface Match extends Span {
  /** The words may mean the value, but that can't be checked: "tomorrow", on an unknown day. */
  isLoose?: boolean;
  /** A number that stands beside a word for its parameter, as in "two bedrooms". */
  isCued?: boolean;
}

/** A value, and what sort of thing it is. */
export interface Sought {
  value: Leaf;
  parameter: Parameter;
  squashed: string;
  words: string[];
  /** Other ways to say it, squashed. */
  otherWords: string[];
  /** The days that it can be, if it is a date in another form than YYYY-MM-DD. */
  otherDates: string[];
  flag?: boolean;
  number?: number;
  /** As YYYY-MM-DD. */
  date?: string;
  /** After midnight. */
  minutes?: number;
}

const ARTICLES = new Set(["the", "of", "on", "a", "an"]);
const FLAGS = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));
const NUMBER = /^[$€£]?(-?(?:0|[1-9]\d{0,14})(?:\.\d+)?)$/;
const DATE_AND_TIME =
  /^(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d?):(\d\d)(?::[\d.]+)? ?([ap]m)?(?:Z|[+-][\d:]+)?)?$/i;

export function seek(value: Leaf, parameter: Parameter): Sought {
  const known = soughtBy.get(parameter) ?? new Map<Leaf, Sought>();
  if (known.size === 0) soughtBy.set(parameter, known);
  const sought = known.get(value) ?? describe(value, parameter);
  if (known.size < MOST_REMEMBERED && sought.squashed.length < 40) known.set(value, sought);
  return sought;
}

/** Logs repeat their values, so the first ones of each parameter are described only once. */
const soughtBy = new WeakMap<Parameter, Map<Leaf, Sought>>();
const MOST_REMEMBERED = 500;

function describe(value: Leaf, parameter: Parameter): Sought {
  const text = String(value);
  const [, date, hour, minute, half] = DATE_AND_TIME.exec(text) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const digits = NUMBER.exec(text)?.[1];
  const squashed = squash(text);
  // A phone number is said without its country's code.
  const local = /^\+\d[\d ()-]{8,}$/.test(text)
    ? [1, 2, 3].flatMap((code) => [squashed.slice(code), `0${squashed.slice(code)}`])
    : [];
  const others = [
    ...local,
    ...otherWordsFor(squashed),
    ...(text.length <= 5 ? namesOfCode(text) : []),
  ];
  return {
    value,
    parameter,
    squashed,
    words: nameWords(text.slice(0, 200)).filter((word) => !ARTICLES.has(word)),
    otherWords: others.filter(
      (other) => !parameter.choices.some((it) => squash(String(it)) === other),
    ),
    otherDates: date ? [] : readingsOfDate(text),
    flag: text === "NO" ? undefined : FLAGS.get(text.toLowerCase()),
    number: digits === undefined ? undefined : Number(digits),
    date,
    minutes: hour === undefined ? undefined : hours * 60 + Number(minute),
  };
}

/** Whether the value is so short or so common that it turns up in texts by chance. */
export function isCommonplace({ flag, number, parameter }: Sought): boolean {
  return flag !== undefined || Math.abs(number ?? 100) < 32 || parameter.choices.length > 0;
}

/** Flags are not found here, since they are said by what they are about: see `stanceIn`. */
export function findValue(reading: Reading, sought: Sought): Match | undefined {
  const { number, date, minutes } = sought;
  if (number !== undefined) {
    const said = findNumber(reading, number, sought.parameter);
    // A long number may be an id, typed in groups.
    return (
      said ??
      (Math.abs(number) >= 1e4 && Number.isInteger(number) ? findText(reading, sought) : undefined)
    );
  }
  if (date) return findDate(reading, date);
  if (minutes !== undefined) return findTime(reading, minutes);
  return findText(reading, sought);
}

export function findTime({ times }: Reading, minutes: number): Match | undefined {
  return times.find((time) => time.minutes.includes(minutes));
}

function findDate(reading: Reading, date: string): Match | undefined {
  const start = reading.text.indexOf(date);
  if (start >= 0) return { start, end: start + date.length };
  const plain = findPlainDate(reading.text, date);
  if (plain) return plain;
  const fitting = reading.dates.filter((said) => canMean(said, date));
  const exact = fitting.find(({ day, weekday }) => (day ?? weekday) !== undefined);
  return exact ?? (fitting[0] && { ...fitting[0], isLoose: true });
}

const ONE_AS_PRONOUN =
  /\b(?:that|this|another|other|which|the|any|no|each|a \w+|(?:look|search)\w* for|first|second|last|find|get|want|need|like|me)\s$/i;
const COUNTS_WITHOUT_DIGITS = new Map<number, RegExp>([
  [0, /\b(?:no|without(?: any)?|(?:not|n['’]t) (?:\w+ )?any)\b/gi],
  [1, /\b(?:an?|single)\b/gi],
  [2, /\b(?:couple|pair)(?: of)?\b/gi],
]);

/** The numbers in a text that can be this parameter's. "Two baths" is no count of bedrooms. */
export function numbersFor(reading: Reading, parameter: Parameter): (SaidNumber & Match)[] {
  const { text, numbers } = reading;
  return numbers.flatMap((number) => {
    const owner = ownerOf(reading, number, parameter);
    if (owner) return owner === "own" ? { ...number, isCued: true } : [];
    const [before, after] = around(text, number);
    const isOne = /^one$/i.test(text.slice(number.start, number.end));
    const isPronoun =
      ONE_AS_PRONOUN.test(before) || /^[ -](?:way|that|which|with|in|of the)\b/i.test(after);
    const isPrice = /[$€£]$/.test(before) && parameter.cues.has("peopl");
    return (isOne && isPronoun) || isPrice ? [] : number;
  });
}

function findNumber(reading: Reading, value: number, parameter: Parameter): Match | undefined {
  const isPercent = (said: SaidNumber): boolean =>
    Math.abs(said.value - value * 100) < 1e-9 &&
    (/^ ?(?:%|percent)/.test(around(reading.text, said)[1]) || parameter.words.includes("cents"));
  const said = numbersFor(reading, parameter).filter(
    (it) =>
      it.value === value ||
      isPercent(it) ||
      (parameter.words.includes("cents") && Math.round(it.value * 100) === value) ||
      inMinutes(reading, it, parameter) === value,
  );
  if (said.length > 0) return said.find(({ isCued }) => isCued) ?? said[0];
  const pattern = COUNTS_WITHOUT_DIGITS.get(value);
  const counted =
    pattern &&
    spansOf(reading.text, pattern).find(
      (span) => ownerOf(reading, span, parameter, false) === "own",
    );
  if (counted) return { ...counted, isCued: true };
  if (parameter.cues.has("peopl"))
    return headCountsIn(reading.text).find((it) => it.value === value);
  const hour = /\b(half )?an hour( and a half)?\b/i.exec(reading.text);
  const length = hour && (hour[1] ? 30 : hour[2] ? 90 : 60);
  return hour && length === value
    ? { start: hour.index, end: hour.index + hour[0].length }
    : undefined;
}

function inMinutes(
  { text }: Reading,
  said: SaidNumber,
  { words, description }: Parameter,
): number | undefined {
  const isHours = /^[ -]?(?:hours?|hrs?)\b/i.test(around(text, said)[1]);
  return isHours && /minute/i.test(words.join() + description) ? said.value * 60 : undefined;
}

/** Whose number it is, by the two words after it, or else by a label before it: "guests: 2". */
function ownerOf(
  { text, words, numbers }: Reading,
  span: Span,
  { cues, rivalCues }: Parameter,
  looksBack = true,
): "own" | "rival" | undefined {
  const at = words.findIndex(({ start }) => start >= span.end);
  for (const { word, start } of at < 0 ? [] : words.slice(at, at + 2)) {
    const isNumber = numbers.some((number) => number.start === start);
    if (isNumber || COMMON_WORDS.has(word) || /[,.;?!]/.test(text.slice(span.end, start))) break;
    if (cues.has(stem(word))) return "own";
    if (rivalCues.has(stem(word))) return "rival";
  }
  const label = looksBack && /(\w+)\W{0,2}(?::|=| is| of)\W{0,4}$/.exec(around(text, span)[0])?.[1];
  return label && cues.has(stem(label.toLowerCase())) ? "own" : undefined;
}

function findText(reading: Reading, sought: Sought): Match | undefined {
  const { squashed, value } = sought;
  const text = String(value);
  if (squashed === "") {
    const start = reading.text.indexOf(text);
    return start < 0 ? undefined : { start, end: start + text.length };
  }
  // "US" is a country, and "us" is not.
  const needsCase = COMMON_WORDS.has(squashed) || squashed.length === 1;
  const isWhole = (span: Span): boolean => {
    const [before, after] = around(reading.text, span);
    const said = reading.text.slice(span.start, span.end);
    if (needsCase && said !== text && squash(said) === squashed) return false;
    if (/(?:\w[_@]|\d-)$/.test(before) || /^(?:[_@]\w|-\d)/.test(after)) return false;
    return !isPartOfChoice(reading, span, sought);
  };
  const find = (spelling: string): Span | undefined =>
    findSquashed(reading.words, spelling).find(isWhole);
  const literal = find(squashed);
  if (literal) return literal;
  for (const other of sought.otherWords) {
    const span =
      find(other) ?? (other.length > 8 && reading.words.find(({ word }) => isTypo(other, word)));
    if (span) return span;
  }
  const reworded = findReworded(reading, text, sought.words);
  if (reworded && isWhole(reworded)) return reworded;
  return sought.otherDates.map((date) => findDate(reading, date)).find(Boolean);
}

/** "Expensive" is not said by "very expensive" where that is another choice, nor by "not expensive". */
function isPartOfChoice(
  { text, words }: Reading,
  span: Span,
  { parameter, squashed }: Sought,
): boolean {
  if (parameter.choices.length === 0) return false;
  if (/\bnot (?:too |very |so )?$/i.test(around(text, span)[0])) return true;
  return parameter.choices
    .map((choice) => seek(String(choice), parameter))
    .flatMap((choice) =>
      choice.squashed === squashed ? [] : [choice.squashed, ...choice.otherWords],
    )
    .flatMap((spelling) => findSquashed(words, spelling))
    .some((other) => overlaps(other, span) && other.end - other.start > span.end - span.start);
}

/** The value's words in another order or form, or its initials, or the name that it abbreviates. */
function findReworded(
  reading: Reading,
  value: string,
  wanted: readonly string[],
): Match | undefined {
  if (wanted.length === 0 || wanted.length > 12) return undefined;
  const { words, text } = reading;
  const fits = (one: string, { word }: Word): boolean => isForm(one, word, wanted.length > 1);
  for (let at = 0; at < words.length; at++) {
    const first = words[at] as Word;
    if (!wanted.some((one) => fits(one, first))) continue;
    const run = words
      .slice(at, at + 2 * wanted.length)
      .filter(({ word }) => !ARTICLES.has(word))
      .slice(0, wanted.length);
    if (run.length === wanted.length && wanted.every((one) => run.some((word) => fits(one, word))))
      return { start: first.start, end: (run.at(-1) as Word).end };
  }
  if (wanted.length > 1 && /^[A-Z]\D*$/.test(value)) {
    const initials = wanted.map((word) => word[0]).join("");
    const short = words.find(({ word }) => word === initials || word === `${initials}c`);
    const isCapitals = short && text.startsWith(initials.toUpperCase(), short.start);
    if (isCapitals && !COMMON_WORDS.has(initials)) return short;
  }
  if (/^[A-Z]{2,3}$/.test(value)) return findAbbreviated(reading, value);
  // In "Paris, France", the agent may add what follows the comma.
  const [head = "", tail] = value.split(", ");
  const [span] = tail && /^\D+$/.test(value) ? findSquashed(reading.words, squash(head)) : [];
  return span && !/^, [A-Z]\w/.test(around(reading.text, span)[1]) ? span : undefined;
}

function isForm(wanted: string, said: string, mayBeCut: boolean): boolean {
  if (wanted[0] !== said[0]) return false;
  if (/^\d/.test(wanted))
    return (
      mayBeCut && wanted.replace(/(?:st|nd|rd|th)$/, "") === said.replace(/(?:st|nd|rd|th)$/, "")
    );
  if (mayBeCut && said.length >= 3 && wanted.startsWith(said) && !/\d/.test(wanted)) return true;
  // "Check" is no form of "checking", but "saving" is one of "savings".
  const isInflected = said.length >= wanted.length - 1 && stem(wanted) === stem(said);
  return isInflected || said === `${wanted}ly` || isTypo(wanted, said);
}

export const PROPER_NAME = /\p{Lu}[\p{L}'’]+(?: \p{Lu}[\p{L}'’]+)*/gu;

/** "SEA" for Seattle, "NY" for New York, "SFO" for San Francisco. */
function findAbbreviated({ text }: Reading, code: string): Match | undefined {
  return spansOf(text, PROPER_NAME).find(({ start, end }) => {
    const name = text.slice(start, end).toUpperCase();
    const initials = name
      .split(" ")
      .map((word) => word[0])
      .join("");
    return initials.length > 1
      ? code.startsWith(initials)
      : code.length === 3 && name.length > 4 && name.startsWith(code);
  });
}

/** The other choices of the parameter that a text names. */
export function otherChoicesIn(reading: Reading, { parameter, squashed }: Sought): Match[] {
  return choicesIn(
    reading,
    parameter,
    parameter.choices.filter((it) => squash(String(it)) !== squashed),
  );
}

export function choicesIn(
  reading: Reading,
  parameter: Parameter,
  choices: readonly Json[] = parameter.choices,
): Match[] {
  return choices.flatMap((choice) => {
    const sought = typeof choice === "object" ? undefined : seek(choice, parameter);
    return (sought && sought.flag === undefined && findValue(reading, sought)) || [];
  });
}
