// Usage: npm run bench:headline [-- FLAGS]. Run it on an idle machine.
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import yargs from "yargs";
import { positiveNumberFlag, textFlag, wholeNumberFlag } from "../../cli/flags.js";
import { DEFAULT_LOCAL_MODEL, findPreset } from "../../finetune/inputs/presets.js";
import { InputError, ToolkitError } from "../../src/core/errors.js";
import { TRAINING_PROMPTS } from "../../src/core/prompts/trainable.js";
import { travelDomain } from "../../src/domains/travel/index.js";
import { writeAtomically } from "../../src/io/atomic.js";
import { terminalReporter } from "../../src/io/terminal.js";
import { sharedPath, type Measurement } from "../measure.js";
import { printTable } from "../table.js";
import { measureQuality } from "./quality.js";
import type { Run } from "./run.js";
import { measureSpeed } from "./speed.js";
import { stagesIn, type Staged } from "./stages.js";
import { tune } from "./tune.js";

const flags = yargs(process.argv.slice(2))
  .scriptName("npm run bench:headline --")
  .options({
    env: textFlag("A TravelPlanner database [default: ../shared/data/travelplanner]"),
    out: {
      ...textFlag("The folder to write to; a rerun resumes"),
      default: join("runs", "headline"),
    },
    model: { ...textFlag("The model to tune, and to prompt"), default: DEFAULT_LOCAL_MODEL },
    minutes: { ...positiveNumberFlag("minutes", "To train both tuned agents for"), default: 55 },
    "state-minutes": { ...positiveNumberFlag("state-minutes", "To train state for"), default: 22 },
    "prompted-tasks": {
      ...wholeNumberFlag("prompted-tasks", "Of each set, for direct and icl"),
      default: 8,
    },
    limit: wholeNumberFlag("limit", "Only the first N tasks of each set"),
    "tune-only": { type: "boolean", describe: "Stop before any test set is read" },
  })
  .version(false)
  .strict()
  .parseSync();

function minutesOf(name: string, stage: Staged<{ seconds: number }>, bar: number): Measurement {
  // With the checks, the loading and the saving, unless the stage was resumed.
  return { name, value: (stage.seconds ?? stage.result.seconds) / 60, unit: "min", atMost: bar };
}

async function main(): Promise<void> {
  const { out, promptedTasks, limit } = flags;
  const env = flags.env ?? sharedPath("data", "travelplanner");
  if (!env) {
    throw new InputError("There is no database.", {
      fix: "Run tt pull --out DIR, and add --env DIR.",
    });
  }
  const run: Run = {
    domain: travelDomain({ env }),
    model: findPreset(flags.model)?.repository ?? flags.model,
    out,
    data: join(out, "data"),
    minutes: { tuned: flags.minutes, state: flags.stateMinutes },
    promptedTasks,
    limit,
    reporter: terminalReporter(),
    stage: stagesIn(out),
  };
  keepToOneRun(run);
  const tuning = await tune(run);
  if (flags.tuneOnly) return;
  const { measurements, evaluations, timed } = await measureQuality(run);
  const speed = await measureSpeed(run, tuning, timed);
  const peak = Math.max(
    ...[tuning.tuned, tuning.state, ...evaluations].map((one) => one.megabytes),
  );

  console.log(`${cpus().length} cores, ${cpus()[0]?.model}, ${run.model}, seed 0`);
  printTable("quality", measurements);
  printTable("speed", [
    ...speed,
    minutesOf("Tuning both tuned agents", tuning.tuned, 60),
    minutesOf("Tuning state", tuning.state, 30),
    { name: "Peak memory", value: peak / 1000 || NaN, unit: "GB", atMost: 6 },
  ]);
  console.log(`\nThe fine-tunes, the reports and the predictions are in ${out}.`);
}

/** Finished stages are not run again, so they must not pass for those of other settings. */
function keepToOneRun({ domain, model, minutes, out }: Run): void {
  const path = join(out, "settings.json");
  const { environment, version } = domain;
  const options = { style: "compact", calls: "text" } as const;
  const prompts = Object.values(TRAINING_PROMPTS).map(
    (prompt) => prompt(domain, options).fingerprint,
  );
  const settings = JSON.stringify({ environment, version, prompts, model, minutes });
  if (!existsSync(path)) writeAtomically(path, settings);
  if (readFileSync(path, "utf8") === settings) return;
  throw new InputError("It holds a run with other settings.", {
    place: out,
    fix: "Use another --out.",
  });
}

await main().catch((error: unknown) => {
  if (!(error instanceof ToolkitError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = error instanceof InputError ? 2 : 1;
});
