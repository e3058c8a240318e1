// Reads the test decisions: both tuned models, against the best prompt and the best control.
import { join } from "node:path";
import { formatSummary, type Summary } from "../../eval/index.js";
import { readResults, readRun, writeLines } from "../../eval/results/records.js";
import type { Measurement } from "../measure.js";
import { printTable } from "../table.js";
import { evaluated, rightMoveOf } from "./evaluated.js";
import { choosePrompt } from "./prompt.js";
import { foldersOf, type Run } from "./run.js";

const BARS = { logs: 82, tools: 68 };
const TIMED_DECISIONS = 5;

export async function compare(run: Run, model: string, limit: number): Promise<void> {
  const tasks = run.inputs.decisions;
  const tuned = (["logs", "tools"] as const).map((one) => `tuned@${foldersOf(run, one).model}`);
  const prompted = await choosePrompt(run, model);
  const { result: whole } = await evaluated(run, "test", {
    tasks,
    agents: [...tuned, "ask-everything"],
  });
  // The tuned models' answers to these come from the cache.
  const { result: sample } = await evaluated(run, "prompted", {
    tasks,
    agents: [...tuned, prompted],
    limit,
  });
  await keepPredictions(run, "test", { logs: tuned[0], tools: tuned[1] });
  await keepPredictions(run, "prompted", { prompted });

  const costs: Measurement[] = [];
  for (const [name, agents] of Object.entries({ tuned: tuned.slice(0, 1), prompted: [prompted] })) {
    const alone = { limit: TIMED_DECISIONS, concurrency: 1, cache: false };
    const { result, megabytes } = await evaluated(run, `timed.${name}`, {
      ...alone,
      agents,
      tasks,
    });
    const seconds = result.results[0]?.usage.latency?.median ?? NaN;
    costs.push({ name: `${name}, median time`, value: seconds, unit: "s" });
    costs.push({ name: `${name}, peak memory`, value: megabytes / 1000, unit: "GB" });
  }

  console.log([whole, sample].map(formatSummary).join("\n\n"));
  printTable("one decision", costs);
  printTable("bars", [
    ...Object.entries(BARS).map(([source, atLeast], index) => ({
      name: `Right move, tuned from ${source}`,
      value: rightMoveOf(whole, index),
      unit: "%",
      atLeast,
    })),
    ...leadsOver(sample, prompted),
  ]);
}

/** The low end of each paired interval, which must be clear of zero. */
function leadsOver({ comparisons }: Summary, rival: string): Measurement[] {
  return comparisons
    .filter(({ metric, agents }) => metric.startsWith("right") && agents.includes(rival))
    .map(({ metric, agents, interval }) => {
      const [low = NaN, high = NaN] = interval ?? [];
      const name = `Least lead in ${metric} of ${agents.find((agent) => agent !== rival)}`;
      return {
        name,
        value: 100 * (agents[0] === rival ? -high : low),
        unit: "points",
        atLeast: 0.01,
      };
    });
}

/** Writes each named agent's answers as `tt score` takes them. */
async function keepPredictions(
  run: Run,
  stage: string,
  agents: Record<string, string | undefined>,
): Promise<void> {
  const folder = join(run.out, stage);
  const results = [...(await readResults(folder, readRun(folder))).values()];
  for (const [name, spec] of Object.entries(agents)) {
    const rows = results
      .filter(({ agent }) => agent === spec)
      .map(({ id, message = {} }) => ({ id, message }));
    writeLines(join(run.out, "predictions", `${name}.jsonl`), rows);
  }
}
