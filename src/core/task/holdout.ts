// What a model is tested on must be new to it. These partitions ignore the seed, so that the test
// split of one run is also unseen by the training split of another.
import { hashText } from "../hash.js";
import type { Split } from "./task.js";

/** The split that a value, such as a city, is reserved for: a tenth each for validation and test. */
export function splitOfValue(value: string): Split {
  const tenth = hashText(value) % 10;
  return tenth === 0 ? "test" : tenth === 1 ? "validation" : "train";
}

/**
 * The phrasings that a split may use. Of every eight, the fourth is for the test split, which uses
 * no others, and the eighth is for validation, which also uses those of training. A list of fewer
 * than four is shared.
 */
export function phrasingsFor<T>(phrasings: readonly T[], split: Split | undefined): readonly T[] {
  if (!split || phrasings.length < 4) return phrasings;
  return phrasings.filter((_, index) => {
    if (index % 8 === 3) return split === "test";
    return index % 8 === 7 ? split === "validation" : split !== "test";
  });
}
