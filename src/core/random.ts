import { hashText } from "./hash.js";

export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** Both ends included. */
  integer(least: number, most: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T;
  /** A shuffled copy. */
  shuffle<T>(items: readonly T[]): T[];
}

/**
 * A generator that depends on its keys alone. Give each piece of work its own, such as
 * `createRandom(seed, "order", task.id)`, and results won't depend on order or sharding.
 */
export function createRandom(...keys: (string | number)[]): Random {
  const next = smallFastCounter(JSON.stringify(keys));
  const integer = (least: number, most: number): number =>
    least + Math.floor(next() * (most - least + 1));

  function itemAt<T>(items: readonly T[], index: number): T {
    if (index < 0 || index >= items.length) throw new RangeError("There is nothing to pick from.");
    return items[index] as T;
  }

  return {
    next,
    integer,
    chance: (probability) => next() < probability,
    pick: (items) => itemAt(items, integer(0, items.length - 1)),
    weighted(items, weightOf) {
      let rest = next() * items.reduce((sum, item) => sum + weightOf(item), 0);
      const index = items.findIndex((item) => (rest -= weightOf(item)) < 0);
      return itemAt(items, index);
    },
    shuffle<T>(items: readonly T[]) {
      const shuffled = [...items];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = integer(0, last);
        [shuffled[last], shuffled[other]] = [shuffled[other] as T, shuffled[last] as T];
      }
      return shuffled;
    },
  };
}

/** The sfc32 algorithm. It lives here because every seeded output depends on its exact sequence. */
function smallFastCounter(seed: string): () => number {
  let first = hashText(seed, 1);
  let second = hashText(seed, 2);
  let third = hashText(seed, 3);
  let counter = hashText(seed, 4);
  return () => {
    const output = (first + second + counter) | 0;
    counter = (counter + 1) | 0;
    first = second ^ (second >>> 9);
    second = (third + (third << 3)) | 0;
    third = (((third << 21) | (third >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  };
}
