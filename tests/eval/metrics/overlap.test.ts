import { expect, it } from "vitest";
import { bleu, rougeL, rougeN } from "../../../eval/metrics/overlap.js";

it("gives BLEU as the geometric mean of four precisions, with a penalty for brevity", () => {
  expect(bleu("a b c d e", "a b c d x")).toBeCloseTo(((4 / 5) * (3 / 4) * (2 / 3) * 0.5) ** 0.25);
  expect(bleu("a b c d", "a b c d e f")).toBeCloseTo(Math.exp(1 - 6 / 4));
});

it("keeps case in BLEU, and does not smooth", () => {
  expect(bleu("a B c d", "a b c d")).toBe(0);
  expect(bleu("Where to?", "Where to?")).toBe(0);
});

it("splits punctuation for BLEU, except inside a number", () => {
  expect(
    bleu("Is $1,700.50 (a 5-day total) fine?", "Is $ 1,700.50 ( a 5 - day total ) fine ?"),
  ).toBe(1);
  expect(bleu("It is 1,700 in all", "It is 1 , 700 in all")).toBe(0);
});

it("gives ROUGE over lower-cased words, counting a repeat only as often as it is shared", () => {
  expect(rougeN("The the THE cat!", "the cat", 1)).toBeCloseTo((2 * 2) / 6);
  expect(rougeN("a b c", "b c d", 2)).toBe(0.5);
  expect(rougeL("a x b y c", "c a b c")).toBeCloseTo((2 * 3) / 9);
  expect([rougeN("?", "a", 1), rougeN("a", "a", 2), rougeL("", "")]).toEqual([0, 0, 0]);
});
