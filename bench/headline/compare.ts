// Reads the test decisions: both tuned models, against the best prompt and the best control.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, formatSummary, type EvaluateOptions, type Summary } from "../../eval/index.js";
import { readResults, readRun, writeLines } from "../../eval/results/records.js";
import { ToolkitError } from "../../src/core/errors.js";
import { openDomain } from "../../src/domains/open.js";
import { writeAtomically } from "../../src/io/atomic.js";
import type { Measurement } from "../measure.js";
import type { Staged } from "../stages.js";
import { printTable } from "../table.js";
import { foldersOf, type Run } from "./run.js";

const BARS = { logs: 82, tools: 68 };
/** The prompts to choose from: the app's own request, or that with so many worked examples. */
const SHOTS = [0, 8, 16];
const CHOOSING_DECISIONS = 40;
const TIMED_DECISIONS = 10;

type Options = Partial<EvaluateOptions> & Pick<EvaluateOptions, "agents" | "tasks">;

export async function compare(run: Run, prompted: string, limit: number): Promise<void> {
  const tasks = run.inputs.decisions;
  const tuned = (["logs", "tools"] as const).map((one) => `tuned@${foldersOf(run, one).model}`);
  const prompt = await choosePrompt(run, prompted);
  const { result: whole } = await evaluated(run, "test", {
    tasks,
    agents: [...tuned, "ask-everything"],
  });
  // The tuned models' answers to these come from the cache.
  const agents = [...tuned, ...prompt.agents];
  const { result: sample } = await evaluated(run, "prompted", { ...prompt, tasks, agents, limit });
  await keepPredictions(run, "test", { logs: tuned[0], tools: tuned[1] });
  await keepPredictions(run, "prompted", { prompted: prompt.agents[0] });

  const costs: Measurement[] = [];
  for (const [name, options] of Object.entries({
    tuned: { agents: tuned.slice(0, 1) },
    prompted: prompt,
  })) {
    const alone = { limit: TIMED_DECISIONS, concurrency: 1, cache: false };
    const { result, megabytes } = await evaluated(run, `timed.${name}`, {
      ...options,
      ...alone,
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
    ...leadsOver(sample, prompt.agents[0] ?? ""),
  ]);
}

/** The prompted model gets its best prompt, judged on people's turns from the held-out logs. */
async function choosePrompt(run: Run, model: string): Promise<Omit<Options, "tasks">> {
  const tasks = join(run.out, "choosing.jsonl");
  const held = readFileSync(join(foldersOf(run, "logs").data, "decisions.test.jsonl"), "utf8");
  const due = held.split("\n").filter((line) => line && JSON.parse(line).expect.move !== "reply");
  writeAtomically(tasks, `${due.slice(0, CHOOSING_DECISIONS).join("\n")}\n`);
  const tried = [];
  for (const shots of SHOTS) {
    const prompt = shots ? { agents: [`icl@${model}`], shots } : { agents: [`native@${model}`] };
    const { result } = await evaluated(run, `prompt.${shots}`, { ...prompt, tasks });
    tried.push({ prompt, score: rightMoveOf(result, 0) });
  }
  return tried.reduce((best, one) => (one.score > best.score ? one : best)).prompt;
}

function evaluated(run: Run, name: string, options: Options): Promise<Staged<Summary>> {
  return run.stage(name, async () => {
    const domain = await openDomain({ domain: foldersOf(run, "logs").domain });
    const out = join(run.out, name);
    const summary = await evaluate({
      domain,
      subtask: "decision",
      out,
      reporter: run.reporter,
      ...options,
    });
    if (summary.results.every(({ errors }) => errors === 0)) return summary;
    throw new ToolkitError("Some decisions got no reply.", { place: out, fix: "Run it again." });
  });
}

function rightMoveOf({ results }: Summary, index: number): number {
  return 100 * (results[index]?.metrics.rightMove ?? NaN);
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
