import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../src/core/errors.js";
import { MANIFEST_FILE, MANIFEST_VERSION, TRAINED_TASKS_FILE } from "../src/core/handover.js";
import { fingerprintOf } from "../src/core/hash.js";
import { sampleOrders } from "../src/core/task/order.js";
import type { PromptOptions } from "../src/core/prompts/prompt.js";
import { DEFAULT_AGENTS, type TrainableAgent } from "../src/core/prompts/trainable.js";
import { silentReporter } from "../src/core/reporter.js";
import { SPLITS, taskHash, type Task } from "../src/core/task/task.js";
import { unroll } from "../src/core/task/unroll.js";
import { writeJson } from "../src/io/atomic.js";
import { packageVersion } from "../src/io/folders.js";
import { toJsonLine } from "../src/io/jsonl.js";
import { openExporter } from "./export.js";
import { LAYOUTS, type Format } from "./formats.js";
import { countTask, emptyCounts, type Manifest } from "./manifest.js";
import { openOutput, type Output } from "./output.js";
import { episodesOf, generatedSource, givenSource } from "./source.js";
import type { Episode, Source, SourceOptions } from "./source.js";
import { chooseValidation, splitOfIndex } from "./splits.js";
import { turnLines } from "./turn-lines.js";
import { emptyTally } from "./writer.js";

export interface TrajectoryOptions extends SourceOptions, Partial<PromptOptions> {
  /** The folder to write to. */
  out: string;
  /** Your own tasks, for training and validation. Give these or `count`. */
  tasks?: readonly Task[];
  /** How many tasks to generate: eight in ten for training, and the rest for validation and testing. */
  count?: number;
  /** Of `tasks`. The default is 0.1. */
  validationShare?: number;
  /** How many topological orders to take of each task, at most. The default is 1. */
  orders?: number;
  /** The default is clarification and execution. */
  agents?: readonly TrainableAgent[];
  /** Layouts to write besides OpenAI's, each in its own subfolder. */
  formats?: readonly Format[];
}

/** Unrolls tasks into (C, E) turns, and writes those and each agent's training files. */
export async function generateTrajectories(options: TrajectoryOptions): Promise<Manifest> {
  const { domain, out, tasks, seed = 0, compat, orders = 1, shard, mix, writer } = options;
  const source = chooseSource(options);
  const output = openOutput(out);
  try {
    const tally = emptyTally();
    const contents = await writeEpisodes(output, episodesOf(source, options, tally), options);
    const manifest: Manifest = {
      version: MANIFEST_VERSION,
      toolkit: packageVersion(),
      domain: domain.name,
      domainVersion: domain.version,
      environment: domain.environment,
      seed,
      compat,
      orders,
      shard,
      ...(tasks
        ? { tasksHash: fingerprintOf(tasks.map(fingerprintOf)) }
        : { mix: { ...domain.mix, ...mix } }),
      writer: writer && { model: writer.id, ...tally },
      ...contents,
      files: output.commit(),
    };
    writeJson(join(out, MANIFEST_FILE), manifest);
    warnOfLeftovers(options, manifest);
    return manifest;
  } finally {
    output.discard();
  }
}

function chooseSource(options: TrajectoryOptions): Source {
  const { tasks, count, validationShare = 0.1, seed = 0 } = options;
  if (count !== undefined && !tasks) return generatedSource(options, count, splitOfIndex);
  if (!tasks || count !== undefined) {
    throw new InputError("Give either tasks to read or a count to generate.", {
      fix: "Use one of --tasks FILE and --count N.",
    });
  }
  const validation = chooseValidation(tasks, validationShare, seed);
  return givenSource(options, tasks, ({ id }) => (validation.has(id) ? "validation" : "train"));
}

async function writeEpisodes(
  output: Output,
  episodes: AsyncIterable<Episode>,
  options: TrajectoryOptions,
): Promise<Pick<Manifest, "prompts" | "counts" | "unproven">> {
  const { domain, style = "compact", calls = "text", orders = 1 } = options;
  const writeTurn = output.open("trajectories.jsonl");
  const writeHash = output.open(TRAINED_TASKS_FILE);
  const taskFiles = new Map(
    options.tasks ? [] : SPLITS.map((split) => [split, output.open(`tasks.${split}.jsonl`)]),
  );
  const agents = [...new Set(options.agents ?? DEFAULT_AGENTS)];
  const formats = [...new Set<Format>(["openai", ...(options.formats ?? [])])];
  const exporter = openExporter(output, { domain, agents, formats, style, calls });
  const counts: Manifest["counts"] = { all: emptyCounts() };
  const unproven: Manifest["unproven"] = [];

  for await (const { task, split = "train", turns, faults } of episodes) {
    const trajectories = [turns];
    for (const order of orders > 1 ? sampleOrders(task, orders, options).slice(1) : []) {
      trajectories.push(await unroll(domain, task, order));
    }
    for (const [order, trajectory] of trajectories.entries()) {
      for (const line of turnLines(trajectory, order, split)) writeTurn(line);
    }
    taskFiles.get(split)?.(toJsonLine(task));
    if (split === "train") writeHash(`${taskHash(task)}\n`);
    if (split !== "test") exporter.write(split, task, trajectories);
    countTask(counts.all, task);
    countTask((counts[split] ??= emptyCounts()), task);
    if (faults.length > 0) unproven.push({ task: task.id, faults });
  }
  return { prompts: exporter.prompts, counts, unproven };
}

/** An earlier run's test split may overlap this run's training, but it is not ours to delete. */
function warnOfLeftovers(
  { out, reporter = silentReporter }: TrajectoryOptions,
  { files }: Manifest,
): void {
  const leftovers = Object.values(LAYOUTS)
    .filter(({ folder }) => existsSync(join(out, folder)))
    .flatMap(({ folder }) => readdirSync(join(out, folder)).map((name) => posix.join(folder, name)))
    .filter((name) => /\.(?:train|validation|test)\.jsonl$/.test(name) && !(name in files));
  if (leftovers.length > 0) {
    reporter.warn(
      `${out} also holds files that are not part of this data set: ${leftovers.join(", ")}`,
    );
  }
}
