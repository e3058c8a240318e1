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
  let chosen = template;
  if (template.includes("{")) {
    chosen = "";
    for (const options of partsOf(template)) {
      chosen += typeof options === "string" ? options : random.pick(options);
    }
  }
  const parts = chosen.split(/<([\w']+)>/);
  for (let at = 1; at < parts.length; at += 2) parts[at] = valueOf(parts[at] as string);
  return parts.join("");
}

/** The templates are constants, so this stays small. */
const parsed = new Map<string, (string | string[])[]>();

/** Plain text and lists of choices, by turns. */
function partsOf(template: string): (string | string[])[] {
  const parts =
    parsed.get(template) ??
    template.split(/\{([^{}]*)\}/).map((part, at) => (at % 2 === 1 ? part.split("|") : part));
  parsed.set(template, parts);
  return parts;
}
