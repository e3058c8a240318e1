// The assistant on people's own dialogues: tuned with and without logs, against a larger prompted
// model. Usage: npm run bench:headline [-- FLAGS]. Run it on an idle machine.
import { cpus } from "node:os";
import { join } from "node:path";
import yargs from "yargs";
import { DOMAIN_FLAGS, textFlag, wholeNumberFlag } from "../../cli/flags.js";
import { DEFAULT_LOCAL_MODEL } from "../../finetune/inputs/presets.js";
import { terminalReporter } from "../../src/io/terminal.js";
import { runBenchmark } from "../measure.js";
import { stagesIn } from "../stages.js";
import { compare } from "./compare.js";
import { DEFAULT_PROMPTED } from "./prompt.js";
import { findInputs, type Run } from "./run.js";
import { tune } from "./tune.js";

const flags = yargs(process.argv.slice(2))
  .scriptName("npm run bench:headline --")
  .options({
    data: textFlag(
      "A folder with tools.json, values.json, logs.jsonl and decisions.jsonl [default: those in ../shared/data]",
    ),
    out: {
      ...textFlag("The folder to write to; a rerun resumes"),
      default: join("runs", "headline"),
    },
    model: { ...textFlag("The model to tune"), default: DEFAULT_LOCAL_MODEL },
    examples: wholeNumberFlag("examples", "To train on [default: that of tt finetune]"),
    prompted: {
      ...textFlag("The model to prompt"),
      default: DEFAULT_PROMPTED,
    },
    "prompted-decisions": {
      ...wholeNumberFlag("prompted-decisions", "How many test decisions it answers"),
      default: 200,
    },
    seed: DOMAIN_FLAGS.seed,
    "tune-only": {
      choices: ["logs", "tools"] as const,
      describe: "Only tune this model, and read no test decision",
    },
  })
  .version(false)
  .strict()
  .parseSync();

await runBenchmark(async () => {
  const { out, model, examples, seed, prompted, promptedDecisions } = flags;
  const inputs = findInputs(flags.data);
  const stage = stagesIn(out, { inputs, model, examples, seed });
  const run: Run = { inputs, out, model, examples, seed, stage, reporter: terminalReporter() };
  for (const source of flags.tuneOnly ? [flags.tuneOnly] : (["logs", "tools"] as const)) {
    await tune(run, source);
  }
  if (flags.tuneOnly) return;
  console.log(`${cpus().length} cores, ${cpus()[0]?.model}, seed ${seed}`);
  await compare(run, prompted, promptedDecisions);
  console.log(`\nThe models, the reports and the predictions are in ${out}.`);
});
