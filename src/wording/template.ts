// A template holds {fields} and (choices|of words). Values travel between two guard characters,
// so that changes of case and punctuation never reach them.
import { phrasingsFor } from "../core/task/holdout.js";
import type { Random } from "../core/random.js";
import type { Split } from "../core/task/task.js";
import { capitalize } from "../core/text/text.js";

/** One imagined speaker: their dice, and the split whose phrasings they may use. */
export interface Voice {
  random: Random;
  split?: Split;
}

const CHOICE = /\(([^()]*\|[^()]*)\)/;
const FIELD = /\{([^{}]+)\}/g;
const GUARDED = /(\uE000[^\uE001]*\uE001)/;

export function guard(value: string): string {
  return `\uE000${value}\uE001`;
}

/** The lines of a block of phrasings. */
export function lines(block: string): string[] {
  return block.trim().split(/\s*\n\s*/);
}

export function fieldsIn(template: string): string[] {
  return [...template.matchAll(FIELD)].map(([, name = ""]) => name);
}

/** Earlier items are likelier, as plain wording is. */
export function pickCommon<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(items.length * random.next() ** 1.4)] as T;
}

/** One of the split's templates, filled in. */
export function say(
  templates: readonly string[],
  voice: Voice,
  fields: Readonly<Record<string, string>> = {},
): string {
  const template = pickCommon(phrasingsFor(templates, voice.split), voice.random);
  return fill(choose(template, voice.random), fields);
}

export function choose(template: string, random: Random): string {
  let text = template;
  while (CHOICE.test(text)) {
    text = text.replace(CHOICE, (_, options: string) => random.pick(options.split("|")));
  }
  return text;
}

export function fill(template: string, fields: Readonly<Record<string, string>>): string {
  return template.replace(FIELD, (whole, name: string) =>
    Object.hasOwn(fields, name) ? (fields[name] ?? "") : whole,
  );
}

/** Joins sentences into a message, typed now and then as people do in a hurry. */
export function typeOut(sentences: readonly string[], random: Random): string {
  const text = sentences
    .filter(Boolean)
    .map((sentence) => capitalize(sentence.trim()))
    .join(" ")
    .replace(/\b([Aa]) +(?=\uE000?(?:[aeioAEIO]|un[^i]|ur|up)(?!ne\b|ur))/g, "$1n ");
  const habits = HABITS.filter(([chance]) => random.chance(chance));
  const parts = text.split(GUARDED).map((part, index) => {
    if (index % 2 === 1) return part;
    const tidy = part.replace(/ {2,}/g, " ").replace(/ ([,.?!])/g, "$1");
    return habits.reduce((typed, [, habit]) => habit(typed), tidy);
  });
  const typed = parts.join("").trim();
  return (random.chance(0.12) ? typed.replace(/[.?!]$/, "") : typed).replace(/[\uE000\uE001]/g, "");
}

const HABITS: readonly [chance: number, habit: (text: string) => string][] = [
  [0.07, (text) => text.toLowerCase()],
  [0.05, (text) => text.replaceAll("'", "")],
  [0.06, (text) => text.replaceAll(",", "")],
  [0.05, (text) => text.replaceAll("?", ".")],
  [0.3, (text) => text.replaceAll("I'd ", "I would ").replaceAll("I'm ", "I am ")],
  [
    0.2,
    (text) => text.replace(/\b(I|[Ww]e)'ll /g, "$1 will ").replace(/\b(What|It)'s /g, "$1 is "),
  ],
];
