// Do the 95% intervals hold the truth 95% of the time? Simulated agents have a known truth.
import {
  createEstimator,
  differenceInterval,
  type Interval,
} from "../eval/statistics/intervals.js";
import type { Tally } from "../eval/statistics/tally.js";
import { createRandom } from "../src/core/random.js";
import type { Measurement } from "./measure.js";

export interface Scenario {
  tasks: number;
  /** Each agent's true chance of getting a turn right. */
  rates: [number, number];
  runs: number;
}

/** The chance that a turn shares the luck of its task, which both agents share too. */
const SHARED_LUCK = 0.7;

const SCENARIOS: Scenario[] = [
  { tasks: 20, rates: [0.7, 0.6], runs: 4000 },
  { tasks: 20, rates: [0.95, 0.7], runs: 4000 },
  { tasks: 100, rates: [0.7, 0.6], runs: 4000 },
  { tasks: 100, rates: [0.98, 0.7], runs: 4000 },
  { tasks: 400, rates: [0.9, 0.9], runs: 2000 },
];

export async function run(): Promise<Measurement[]> {
  return SCENARIOS.flatMap((scenario) =>
    Object.entries(simulateCoverage(scenario)).map(([what, share]) => ({
      name: `${scenario.tasks} tasks at ${scenario.rates.join(" and ")}: the ${what}`,
      value: share * 100,
      unit: "%",
      atLeast: 93,
    })),
  );
}

/** The share of runs whose interval holds the first agent's rate, and its lead over the second. */
export function simulateCoverage({ tasks, rates, runs }: Scenario): { rate: number; lead: number } {
  const random = createRandom("coverage", tasks, ...rates);
  const estimate = createEstimator(tasks);
  const holds = ([low, high]: Interval, truth: number): number => +(low <= truth && truth <= high);
  const hits = { rate: 0, lead: 0 };
  for (let run = 0; run < runs; run++) {
    const wholes = Float64Array.from({ length: tasks }, () => random.integer(1, 4));
    const luck = wholes.map(() => random.next());
    const [first, second] = rates.map((rate) => {
      const tally: Tally = { parts: new Float64Array(tasks), wholes };
      for (const [task, turns] of wholes.entries()) {
        const draws = Array.from({ length: turns }, () =>
          random.chance(SHARED_LUCK) ? (luck[task] ?? 0) : random.next(),
        );
        tally.parts[task] = draws.filter((draw) => draw < rate).length;
      }
      return estimate(tally, {});
    });
    if (!first || !second) throw new RangeError("A scenario needs at least one task.");
    hits.rate += holds(first.interval, rates[0]);
    hits.lead += holds(differenceInterval(first, second), rates[0] - rates[1]);
  }
  return { rate: hits.rate / runs, lead: hits.lead / runs };
}
