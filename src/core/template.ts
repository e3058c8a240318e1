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
  return template
    .replace(/\{([^{}]*)\}/g, (_, choices: string) => random.pick(choices.split("|")))
    .replace(/<([\w']+)>/g, (_, name: string) => valueOf(name));
}
