import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Agent, Method } from "../../src/agents/agent.js";
import { tunedPrompt } from "../../src/agents/tuned-prompt.js";
import { at, InputError, quote } from "../../src/core/errors.js";
import {
  CURVE_FILE,
  curvePointSchema,
  TRAINED_TASKS_FILE,
  type CurvePoint,
} from "../../src/core/handover.js";
import { fingerprintOf } from "../../src/core/hash.js";
import type { PromptOptions } from "../../src/core/prompts/prompt.js";
import { taskHash, type Task } from "../../src/core/task.js";
import { countOf } from "../../src/core/text.js";
import type { Turn } from "../../src/core/unroll.js";
import { readJsonRecords } from "../../src/io/jsonl.js";
import type { OpenModel } from "../../src/io/models/open.js";
import { findModel, type ModelSource } from "../../src/io/models/source.js";
import { readLines } from "../../src/io/text.js";
import type { AgentRecord } from "../records.js";
import { loadExamples } from "./examples.js";
import type { ModelPool } from "./model-pool.js";
import type { EvaluateOptions } from "./options.js";
import { SUBTASKS } from "./subtasks.js";

/** One `--agent`, ready to run. */
export interface Entrant {
  record: AgentRecord;
  method: Method<unknown>;
  agent: Agent<unknown>;
  model?: OpenModel;
  /** Present when the model is taken to be tuned for this method. */
  tunedOn?: Partial<PromptOptions>;
  tuned?: ModelSource["tuned"];
}

/** Checks every spec, and finds its model and its prompt. Nothing is sent or written. */
export async function prepareEntrants(
  options: EvaluateOptions,
  models: ModelPool,
  tasks: { all: readonly Task[]; chosen: readonly Task[] },
): Promise<Entrant[]> {
  const { domain, agents: specs, seed = 0, compat, temperature = 0, maxTokens } = options;
  const parsed = specs.map((spec) => at(`--agent ${spec}`, () => parseSpec(spec, options, models)));
  const examples = await examplesFor(parsed, options, tasks.all);
  // All the tasks, so that a saved result serves whatever --limit and --shard are.
  const gold = [
    options.subtask,
    domain.name,
    domain.version,
    domain.environment,
    seed,
    compat,
    tasks.all,
  ];
  const setting = fingerprintOf([gold, temperature, maxTokens]);

  const entrants: Entrant[] = [];
  for (const entrant of parsed) {
    const { spec, method, model, tunedOn, tuned } = entrant;
    const agent = at(`--agent ${spec}`, () => method.create({ domain, examples, tunedOn }));
    const record: AgentRecord = {
      spec,
      fingerprint: fingerprintOf([setting, agent.fingerprint, model?.id]),
      readsGoldSlots: method.readsGoldSlots,
      trainedOnTasks: tuned && (await countTrainedOn(tuned.folder, tasks.chosen)),
      curve: tuned && (await readCurve(tuned.folder)),
    };
    if (record.trainedOnTasks) {
      options.reporter?.warn(
        `${spec} was trained on ${record.trainedOnTasks} of these ` +
          `${countOf(tasks.chosen.length, "task")}, so its scores are too high. ` +
          "Evaluate it on held-out tasks.",
      );
    }
    entrants.push({ ...entrant, agent, record });
  }
  return entrants;
}

type ParsedSpec = Omit<Entrant, "agent" | "record"> & { spec: string };

function parseSpec(spec: string, options: EvaluateOptions, models: ModelPool): ParsedSpec {
  const { domain, subtask, agents, prompt } = options;
  const { methods } = SUBTASKS[subtask];
  const [, name = "", modelSpec] = /^([^@]*)(?:@(.*))?$/s.exec(spec) ?? [];
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  if (!method) {
    throw new InputError(`There is no ${subtask} method ${quote(name)}.`, {
      fix: `Write METHOD or METHOD@MODEL, with one of: ${Object.keys(methods).join(", ")}.`,
    });
  }
  if (agents.indexOf(spec) !== agents.lastIndexOf(spec)) {
    throw new InputError("It is given twice.", { fix: "Give it once, and repeat with --trials." });
  }
  if (method.ruleBased) {
    if (modelSpec === undefined) return { spec, method };
    throw new InputError(`${name} takes no model.`, { fix: `Write --agent ${name}.` });
  }
  if (!modelSpec) {
    throw new InputError(`${name} needs a model.`, {
      fix: `Write ${name}@openai:NAME, ${name}@hf:REPO, ${name}@local:REPO_OR_DIR or ${name}@FOLDER.`,
    });
  }
  const source = findModel(modelSpec);
  const { tuned } = source;
  const tunedOn = method.lesson && tunedPrompt(domain, method.lesson, tuned?.record, prompt);
  if (tunedOn && tuned && Object.keys(tuned.record.prompts).length === 0) {
    options.reporter?.warn(
      `${spec} was tuned on data without a manifest, so its prompt cannot be checked.`,
    );
  }
  return { spec, method, model: models.open(source), tunedOn, tuned };
}

async function examplesFor(
  entrants: readonly ParsedSpec[],
  options: EvaluateOptions,
  evaluated: readonly Task[],
): Promise<Turn[]> {
  const needs = entrants.map(({ method }) => method.examples);
  if (!needs.some(Boolean)) return [];
  try {
    return await loadExamples(options, SUBTASKS[options.subtask].kinds, evaluated);
  } catch (error) {
    const isNeeded = needs.includes("required") || options.examples !== undefined;
    if (isNeeded || !(error instanceof InputError)) throw error;
    options.reporter?.warn(`The agents get no worked example. ${error.message}`);
    return [];
  }
}

async function countTrainedOn(folder: string, tasks: readonly Task[]): Promise<number | undefined> {
  const path = join(folder, TRAINED_TASKS_FILE);
  if (!existsSync(path)) return undefined;
  const trained = new Set<string>();
  for await (const { text } of readLines(path)) trained.add(text.trim());
  return tasks.filter((task) => trained.has(taskHash(task))).length;
}

async function readCurve(folder: string): Promise<CurvePoint[] | undefined> {
  const path = join(folder, CURVE_FILE);
  if (!existsSync(path)) return undefined;
  const points: CurvePoint[] = [];
  for await (const { value } of readJsonRecords(path)) {
    const { data } = curvePointSchema.safeParse(value);
    if (data) points.push(data);
  }
  return points;
}
