import { expect, it } from "vitest";
import { simulateCoverage } from "../../../bench/coverage.js";
import { createEstimator, differenceInterval } from "../../../eval/statistics/intervals.js";

const tallyOf = (parts, whole = 1) => ({
  parts: Float64Array.from(parts),
  wholes: Float64Array.from(parts, () => whole),
});
const width = ([low, high]) => high - low;
const halves = Array.from({ length: 100 }, (_, task) => task % 2);

it.each([
  { tasks: 40, rates: [0.7, 0.6] },
  { tasks: 25, rates: [0.95, 0.7] },
])("covers the truth about 95% of the time: $tasks tasks at $rates", (scenario) => {
  for (const coverage of Object.values(simulateCoverage({ ...scenario, runs: 1000 }))) {
    expect(coverage).toBeGreaterThan(0.925);
    expect(coverage).toBeLessThan(0.985);
  }
});

it("agrees with Wilson's interval where each task is one turn", () => {
  const [low, high] = createEstimator(100)(tallyOf(halves), {}).interval;
  expect(low).toBeCloseTo(0.404, 1.8);
  expect(high).toBeCloseTo(0.596, 1.8);
});

it("gains nothing from turns or trials that only repeat their task's result", () => {
  const estimate = createEstimator(100);
  const repeated = tallyOf(
    halves.map((part) => part * 10),
    10,
  );
  expect(estimate(repeated, {}).interval).toEqual(estimate(tallyOf(halves), {}).interval);
});

it("does not claim certainty from a few right answers", () => {
  const [low, high] = createEstimator(10)(tallyOf(Array(10).fill(1)), {}).interval;
  expect(low).toBeLessThan(0.75);
  expect(high).toBe(1);
});

it("sees a small, steady lead that two separate intervals would hide", () => {
  const estimate = createEstimator(100);
  const behind = estimate(tallyOf(halves), {});
  const ahead = estimate(tallyOf(halves.map((part, task) => (task < 16 ? 1 : part))), {});
  expect(ahead.interval[0]).toBeLessThan(behind.interval[1]);
  expect(differenceInterval(ahead, behind)[0]).toBeGreaterThan(0);
  expect(width(differenceInterval(ahead, behind))).toBeLessThan(width(behind.interval));
});

it("lets a count's interval pass 1", () => {
  const { value, interval } = createEstimator(100)(tallyOf(halves.map((part) => part + 2)), {
    unit: "count",
  });
  expect(value).toBe(2.5);
  expect(width(interval)).toBeCloseTo(0.2, 1);
});
