import type { Random } from "./random.js";

/**
 * Fills in a phrasing. `{a|b|}` is a choice, which may be empty, and `<name>` is a value.
 * Values go in last, so that they stay text whatever they hold.
 */
export function expand(
  random: Random,
  template: string,
  valueOf: (name: string) => string,
): string {
  const chosen = partsOf(template).map((options, at) =>
    at % 2 === 1 ? random.pick(options) : (options[0] as Pieces),
  );
  let text = "";
  for (const pieces of chosen) {
    for (let at = 0; at < pieces.length; at++) {
      text += at % 2 === 1 ? valueOf(pieces[at] as string) : pieces[at];
    }
  }
  return text;
}

/** Plain text and the names of values, by turns. */
type Pieces = string[];

/** The templates are constants, so this stays small. */
const parsed = new Map<string, Pieces[][]>();

/** Fixed text, as a list of one, and lists of choices, by turns. */
function partsOf(template: string): Pieces[][] {
  let parts = parsed.get(template);
  if (parts) return parts;
  parts = template
    .split(/\{([^{}]*)\}/)
    .map((part, at) => (at % 2 === 1 ? part.split("|") : [part]))
    .map((options) => options.map((option) => option.split(/<([\w']+)>/)));
  parsed.set(template, parts);
  return parts;
}
