// Which ways of saying a thing each split may use.
import type { Split } from "../../../core/task/task.js";

/**
 * A list of phrasings, or one that has been widened. The test split keeps to the first list, so that
 * its scores stay comparable as the grammar grows: new phrasings belong in `added/`. Every eighth of
 * those is for validation. Where it has phrasings of its own it uses no others, and so shows how well new
 * wording is read.
 */
export type Wordings = readonly string[] | Widened;

type Widened = Record<Split | "any", readonly string[]>;

/** The three ways to state a fact. */
export interface Phrasings<List = Wordings> {
  /** A note on its own, as in a list. */
  notes: List;
  /** Words that follow "a trip". */
  phrases: List;
  sentences: List;
}

export function widen(added: readonly string[] = [], first: readonly string[] = []): Wordings {
  const isReserved = (_: string, index: number): boolean => index % 8 === 7;
  const reserved = added.filter(isReserved);
  // The first phrasings are the plainer ones, which people use more, so they count twice.
  const plain = phrasingsFor(first, "train");
  const train = [...plain, ...plain, ...added.filter((one) => !reserved.includes(one))];
  const own = [...first.filter(isReserved), ...reserved];
  return {
    any: [...first, ...first, ...added],
    train,
    validation: own.length > 0 ? own : train,
    test: phrasingsFor(first, "test"),
  };
}

export function widenFact(
  added: Partial<Phrasings<readonly string[]>> | undefined,
  { notes, phrases, sentences }: Phrasings<readonly string[]>,
): Phrasings {
  return {
    notes: widen(added?.notes, notes),
    phrases: widen(added?.phrases, phrases),
    sentences: widen(added?.sentences, sentences),
  };
}

/** Widens each list by the added one of the same name. */
export function widenEach(
  added: Record<string, readonly string[]>,
  first: Record<string, readonly string[]>,
): Record<string, Wordings> {
  return Object.fromEntries(
    Object.entries(first).map(([name, list]) => [name, widen(added[name], list)]),
  );
}

export function wordingsFor(wordings: Wordings, split: Split | undefined): readonly string[] {
  return "any" in wordings ? wordings[split ?? "any"] : phrasingsFor(wordings, split);
}

function phrasingsFor(phrasings: readonly string[], split: Split | undefined): readonly string[] {
  if (!split || phrasings.length < 4) return phrasings;
  return phrasings.filter((_, index) => {
    if (index % 8 === 3) return split === "test";
    return index % 8 === 7 ? split === "validation" : split !== "test";
  });
}
