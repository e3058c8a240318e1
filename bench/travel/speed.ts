// The second table: our training and serving against the plain ways, timed on the same machine.
import { join } from "node:path";
import { z } from "zod";
import type { Summary } from "../../eval/index.js";
import { packagePath } from "../../src/io/folders.js";
import { ensurePython } from "../../src/io/python/environment.js";
import { parseEvent, startScript } from "../../src/io/python/script.js";
import { generateTrajectories } from "../../trajectories/index.js";
import type { Measurement } from "../measure.js";
import type { Run } from "./run.js";
import type { Staged } from "../stages.js";
import type { Tuning } from "./tune.js";

/** Enough to pick examples of typical lengths from. */
const PAPER_STYLE_TASKS = 100;

const baselinesSchema = z.object({
  paperExamplesPerHour: z.number(),
  stockTokensPerSecond: z.number(),
  plainTurnsPerSecond: z.number(),
  /** Floating-point operations a second, in the type that training used. */
  ceiling: z.number(),
  /** The weights that every token meets, and those that only a trained token does. */
  bodyWeights: z.number(),
  headWeights: z.number(),
});
type Baselines = z.infer<typeof baselinesSchema>;

async function timeBaselines({ domain, out, data, model, reporter }: Run): Promise<Baselines> {
  const paperData = join(out, "paper-style-data");
  await generateTrajectories({ domain, count: PAPER_STYLE_TASKS, style: "paper", out: paperData });
  const script = packagePath("bench", "travel", "baselines.py");
  const args = [script, model, paperData, data, join(out, "tuned", "merged")];
  let found: Baselines | undefined;
  await startScript(await ensurePython(reporter), args, (line) => {
    found ??= parseEvent(baselinesSchema, line);
  }).finished;
  return baselinesSchema.parse(found);
}

export async function measureSpeed(
  run: Run,
  { tuned }: Tuning,
  timed: Staged<Summary>[],
): Promise<Measurement[]> {
  const { result: baselines } = await run.stage("baselines", () => timeBaselines(run));
  const { examplesSeen, examples, tokens, answerTokens, seconds } = tuned.result;
  const examplesPerSecond = examplesSeen / seconds;
  // A frozen weight costs two operations on the way there, and two on the way back.
  const operations =
    (4 * (baselines.bodyWeights * tokens + baselines.headWeights * answerTokens)) / examples;
  const turns = timed.reduce((sum, { result }) => sum + result.turns, 0);
  const evaluationSeconds = timed.reduce((sum, stage) => sum + (stage.seconds ?? NaN), 0);
  if (Number.isNaN(evaluationSeconds)) {
    run.reporter.warn("The evaluation was resumed, so its speed is unknown. Use a new --out.");
  }
  return [
    ratio("Examples trained an hour", 3600 * examplesPerSecond, baselines.paperExamplesPerHour, 12),
    ratio(
      "Training tokens a second (TRL in fp32)",
      (examplesPerSecond * tokens) / examples,
      baselines.stockTokensPerSecond,
      1.2,
    ),
    {
      name: `Share of the ceiling of ${Math.round(baselines.ceiling / 1e9)} GFLOP/s`,
      value: (100 * operations * examplesPerSecond) / baselines.ceiling,
      unit: "%",
    },
    ratio("Evaluated turns a second", turns / evaluationSeconds, baselines.plainTurnsPerSecond, 5),
  ];
}

function ratio(name: string, ours: number, theirs: number, bar: number): Measurement {
  const [first, second] = [ours, theirs].map((figure) => Number(figure.toPrecision(3)));
  return {
    name: `${name}, ${first} against ${second}`,
    value: ours / theirs,
    unit: "times",
    atLeast: bar,
  };
}
