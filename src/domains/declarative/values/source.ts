// Where made-up values come from.
import { createRequire } from "node:module";
import type { Faker } from "@faker-js/faker";
import type { JsonObject } from "../../../core/json.js";
import type { Random } from "../../../core/random.js";
import type { Kind } from "../wording/traits.js";

/** All that is known of the parameter or field that values are drawn for. */
export interface Subject {
  /** Its name in the singular, as words: "order id". */
  name: string;
  kind: Kind;
  isShopBranch?: boolean;
  schema: JsonObject;
  /** The words of its tool's name. */
  tool: string;
  /** The tool works on code or files, so its titles and names do too. */
  isTechnical: boolean;
}

/** Draws one value. */
export type Maker<T> = (random: Random) => T;

let faker: Faker | undefined;
let current: Random;

/** Faker in English, loaded on first use, that draws from `random`. A user's own faker is left alone. */
export function fakerOn(random: Random): Faker {
  current = random;
  if (faker) return faker;
  const shared = (createRequire(import.meta.url)("@faker-js/faker/locale/en") as { faker: Faker })
    .faker;
  const randomizer = { next: () => current.next(), seed() {} };
  return (faker = new (shared.constructor as typeof Faker)({
    locale: shared.rawDefinitions,
    randomizer,
  }));
}

/** Straight from faker's list, which is many times faster than `person.firstName()`. */
export function nameFrom(list: "first_name" | "last_name", random: Random): string {
  const bySex: string[][] = Object.values(fakerOn(random).rawDefinitions.person?.[list] ?? {});
  return random.pick(random.pick(bySex));
}
