import { join } from "node:path";
import { REPORT_FILE } from "../eval/results/finish.js";
import { evaluate, type Summary } from "../eval/index.js";
import { finetune } from "../finetune/index.js";
import { DEFAULT_LOCAL_MODEL, findPreset } from "../finetune/inputs/presets.js";
import type { Domain } from "../src/core/task/domain.js";
import type { Reporter } from "../src/core/reporter.js";
import { openDomain } from "../src/domains/open.js";
import { readTasks } from "../src/io/tasks.js";
import { generateTrajectories } from "../trajectories/index.js";
import { defineCommand, print, printResult } from "./command.js";
import { describeComparison, describeSample } from "./demo-text.js";
import { DOMAIN_FLAGS, positiveNumberFlag, textFlag, wholeNumberFlag } from "./flags.js";
import { describeCounts } from "./generation.js";

const TASK_COUNT = 1000;

export const command = defineCommand(
  (parser) =>
    parser.options({
      out: {
        ...textFlag("The folder to write to; a rerun resumes"),
        default: join("runs", "demo"),
      },
      model: { ...textFlag("The model to tune, and to prompt"), default: DEFAULT_LOCAL_MODEL },
      "max-minutes": { ...positiveNumberFlag("max-minutes", "The time to train for"), default: 7 },
      limit: { ...wholeNumberFlag("limit", "How many test tasks to evaluate on"), default: 10 },
      ...DOMAIN_FLAGS,
    }),
  async (flags, reporter) => {
    const { out, seed, compat, limit, maxMinutes } = flags;
    const model = findPreset(flags.model)?.repository ?? flags.model;
    const [data, tuned] = [join(out, "data"), join(out, "model")];
    const domain = await openDomain(flags);

    reporter.info("Step 1 of 3: building trajectories");
    const options = { domain, seed, compat, reporter };
    const { counts } = await generateTrajectories({ ...options, count: TASK_COUNT, out: data });
    reporter.info(`Wrote ${data}: ${describeCounts(counts.all)}.`);
    await showSample(domain, join(data, "tasks.train.jsonl"), flags.json ? reporter : undefined);

    reporter.info(`\nStep 2 of 3: tuning ${model} for ${maxMinutes} min`);
    await finetune({ data, out: tuned, model, settings: { maxMinutes, seed }, reporter });

    reporter.info("\nStep 3 of 3: tuned against prompted, on tasks that neither has seen");
    const agents = [`tuned@${tuned}`, `icl@local:${model}`];
    const tasks = join(data, "tasks.test.jsonl");
    const summaries: Summary[] = [];
    for (const subtask of ["clarification", "execution"] as const) {
      const folder = join(out, subtask);
      summaries.push(await evaluate({ ...options, tasks, subtask, agents, limit, out: folder }));
      reporter.info(`Wrote ${join(folder, REPORT_FILE)}`);
    }
    const [clarification, execution] = summaries;
    printResult(flags, { clarification, execution }, () => describeComparison(summaries));
  },
);

/** With `--json`, standard output is kept for the result. */
async function showSample(domain: Domain, path: string, reporter?: Reporter): Promise<void> {
  (reporter?.info ?? print)(await describeSample(domain, await readTasks(path, domain)));
}
