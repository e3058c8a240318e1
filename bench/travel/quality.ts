// The first table: each test set, against the bars and the baselines.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { evaluate, type Summary } from "../../eval/index.js";
import { SCORERS } from "../../eval/metrics/scorers.js";
import { ToolkitError } from "../../src/core/errors.js";
import { writeLines } from "../../src/io/jsonl.js";
import { readTasks } from "../../src/io/tasks.js";
import { sharedPath, type Measurement } from "../measure.js";
import { keepPredictions, PREDICTIONS_FOLDER } from "./predictions.js";
import type { Run } from "./run.js";
import type { Staged } from "../stages.js";

/** These have 504 turns. */
const GENERATED_TASKS = 180;
const LOOP_BAR = 50;

const RULES = {
  clarification: ["evidence-rule", "environment-only", "always-ask", "never-ask"],
  execution: ["brute-force"],
};
type Subtask = keyof typeof RULES;

interface TestSet {
  name: string;
  tasks: string;
  bars: Partial<Record<Subtask, number>>;
}

export interface Quality {
  measurements: Measurement[];
  evaluations: Staged<Summary>[];
  /** The tuned agents on the generated set, for the speed table. */
  timed: Staged<Summary>[];
}

export async function measureQuality(run: Run): Promise<Quality> {
  const quality: Quality = { measurements: [], evaluations: [], timed: [] };
  const sets = await testSets(run);
  const tuned = `tuned@${join(run.out, "tuned")}`;

  async function evaluated(
    set: TestSet,
    subtask: Summary["subtask"],
    agents: string[],
    { limit = run.limit, cache = true } = {},
  ): Promise<Staged<Summary>> {
    const { domain, reporter } = run;
    const methods = agents.map((agent) => agent.replace(/@.*/s, "")).join("+");
    const name = [set.name, subtask, methods, limit ?? "all"].join(".");
    const out = join(run.out, name);
    const staged = await run.stage(name, async () => {
      const summary = await evaluate({
        domain,
        tasks: set.tasks,
        subtask,
        agents,
        limit,
        cache,
        out,
        reporter,
      });
      if (summary.results.every(({ errors }) => errors === 0)) return summary;
      throw new ToolkitError("Some turns got no reply.", { place: out, fix: "Run it again." });
    });
    await keepPredictions(out, join(run.out, PREDICTIONS_FOLDER, set.name), domain.tools);
    quality.evaluations.push(staged);
    return staged;
  }

  for (const set of sets) {
    for (const subtask of Object.keys(RULES) as Subtask[]) {
      const isTimed = set === sets[0];
      const whole = await evaluated(set, subtask, [tuned, ...RULES[subtask]], { cache: !isTimed });
      if (isTimed) quality.timed.push(whole);
      quality.measurements.push(
        scoreOf(set, whole.result, set.bars[subtask]),
        ...leadsOf(whole.result, tuned),
      );
      // A prompted model this small runs on to the limit of its reply, so these get a sample.
      const prompted = ["direct", "icl"].map((method) => `${method}@local:${run.model}`);
      const limit = Math.min(run.promptedTasks, run.limit ?? Infinity);
      const sample = await evaluated(set, subtask, [tuned, ...prompted], { limit });
      quality.measurements.push(...leadsOf(sample.result, tuned));
    }
    if (set.name === "natural") {
      const loop = await evaluated(set, "dialogue", [`state@${join(run.out, "state")}`]);
      quality.measurements.push(scoreOf(set, loop.result, LOOP_BAR));
    }
  }
  return quality;
}

async function testSets({ out, data, domain }: Run): Promise<TestSet[]> {
  const generated = join(out, PREDICTIONS_FOLDER, "generated", "tasks.jsonl");
  if (!existsSync(generated)) {
    const tasks = await readTasks(join(data, "tasks.test.jsonl"), domain);
    writeLines(generated, tasks.slice(0, GENERATED_TASKS));
  }
  const everyday = { natural: "natural-tasks.csv", real: "real-requests.csv" };
  return [
    { name: "generated", tasks: generated, bars: { clarification: 92 } },
    ...Object.entries(everyday).flatMap(([name, file]) => {
      const tasks = sharedPath("data", "language", file);
      return tasks ? [{ name, tasks, bars: { clarification: 85, execution: 85 } }] : [];
    }),
  ];
}

const inPoints = ([low, high]: readonly number[] = []): string =>
  `(${(100 * (low ?? NaN)).toFixed(1)} to ${(100 * (high ?? NaN)).toFixed(1)})`;

/** The first agent's score on the subtask's main metric. */
function scoreOf(
  set: TestSet,
  { subtask, results: [first], turns }: Summary,
  bar?: number,
): Measurement {
  const [metric] = SCORERS[subtask].compared;
  return {
    name: `${set.name}, ${metric} on ${turns} ${SCORERS[subtask].unit}s`,
    value: 100 * (first?.metrics[metric] ?? 0),
    unit: inPoints(first?.intervals[metric]),
    atLeast: bar,
  };
}

/** The low end of each paired interval, which must be clear of zero. */
function leadsOf(
  { subtask, results, comparisons, turns }: Summary,
  subject: string,
): Measurement[] {
  const [main] = SCORERS[subtask].compared;
  return comparisons
    .filter(({ metric, agents }) => metric === main && agents.includes(subject))
    .map(({ agents, interval }) => {
      const rival = results.find(({ agent }) => agent !== subject && agents.includes(agent));
      const [low = NaN, high = NaN] = interval ?? [];
      const score = (100 * (rival?.metrics[main] ?? 0)).toFixed(1);
      return {
        name: `  least lead over ${rival?.label} (${score} on ${turns} turns)`,
        value: 100 * (agents[0] === subject ? low : -high),
        unit: "points",
        atLeast: 0.01,
      };
    });
}
