import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "../../src/agents/agent.js";
import type { Member } from "../../src/agents/converse.js";
import { readSpec } from "../../src/agents/spec.js";
import { at, InputError, quote } from "../../src/core/errors.js";
import {
  CURVE_FILE,
  curvePointSchema,
  TRAINED_TASKS_FILE,
  type CurvePoint,
} from "../../src/core/artifacts.js";
import { fingerprintOf } from "../../src/core/hash.js";
import { appRequest } from "../../src/core/prompts/assistant.js";
import type { PromptOptions } from "../../src/core/prompts/prompt.js";
import { taskHash, type Task } from "../../src/core/task/task.js";
import { countOf } from "../../src/core/text/text.js";
import { readJsonRecords } from "../../src/io/jsonl.js";
import type { OpenModel } from "../../src/io/models/open.js";
import type { ModelSource } from "../../src/io/models/source.js";
import { readLines } from "../../src/io/text.js";
import type { TestSet } from "./test-set.js";
import { usesDomain } from "../decisions/app.js";
import { loadWorkedExamples } from "../decisions/examples.js";
import { prepareTeams } from "../dialogue/teams.js";
import type { Players } from "../dialogue/simulate.js";
import type { AgentRecord } from "../results/records.js";
import { examplesFor } from "./examples.js";
import type { ModelPool } from "./model-pool.js";
import type { EvaluateOptions } from "./options.js";
import { SUBTASKS } from "./subtasks.js";

/** One `--agent`, ready to run. */
export interface PreparedAgent {
  record: AgentRecord;
  method: Member<unknown>["method"];
  agent: Agent<unknown>;
  model?: OpenModel;
  /** Present when the model is taken to be tuned for this method. */
  tunedOn?: Partial<PromptOptions>;
  tuned?: ModelSource["tuned"];
  /** In the whole loop: the team that `agent` is the executor of, and every model that takes part. */
  players?: Players;
  models?: OpenModel[];
}

/** Checks every spec, and finds its model and its prompt. Nothing is sent or written. */
export async function prepareAgents(
  options: EvaluateOptions,
  models: ModelPool,
  testSet: TestSet,
): Promise<PreparedAgent[]> {
  const { domain, subtask, agents, seed = 0, compat, temperature = 0, maxTokens } = options;
  const repeated = agents.find((spec, index) => agents.indexOf(spec) !== index);
  if (repeated !== undefined) {
    throw new InputError("It is given twice.", {
      place: `--agent ${repeated}`,
      fix: "Give it once, and repeat with --trials.",
    });
  }
  const entrants =
    subtask === "dialogue"
      ? await prepareTeams(options, models, testSet.tasks)
      : await prepareSingleAgents(options, models, testSet);
  const chosen = testSet.cases.flatMap(({ task }) => task ?? []);
  // All the tasks, so that a saved result serves whatever --limit and --shard are.
  const gold = [
    subtask,
    domain.name,
    domain.version,
    domain.environment,
    seed,
    compat,
    testSet.tasks,
  ];
  const requests = subtask === "decision" ? [testSet.decisions, appRequest(domain, [])] : [];
  const setting = fingerprintOf([gold, domain.revision, temperature, maxTokens, ...requests]);

  for (const { record, model, tuned } of entrants) {
    record.fingerprint = fingerprintOf([setting, record.fingerprint, model?.id]);
    record.trainedOnTasks = tuned && (await countTrainedOn(tuned.folder, chosen));
    record.curve = tuned && (await readCurve(tuned.folder));
    const tunedDomain = tuned?.record.domain ?? domain.name;
    // The paper's agents refuse another domain. An assistant may be tried on any tools.
    if (
      subtask === "decision" &&
      usesDomain(testSet.decisions, domain) &&
      tunedDomain !== domain.name
    ) {
      options.reporter?.warn(
        `${record.spec} was tuned on the domain ${quote(tunedDomain)}, not ${quote(domain.name)}, ` +
          "so these tools may be new to it. Check --domain.",
      );
    }
    if (record.trainedOnTasks) {
      options.reporter?.warn(
        `${record.spec} was trained on ${record.trainedOnTasks} of these ` +
          `${countOf(chosen.length, "task")}, so its scores are too high. ` +
          "Evaluate it on held-out tasks.",
      );
    }
  }
  return entrants;
}

async function prepareSingleAgents(
  options: EvaluateOptions,
  models: ModelPool,
  testSet: TestSet,
): Promise<PreparedAgent[]> {
  const { domain, subtask } = options;
  const { methods, kinds } = SUBTASKS[subtask];
  const chosen = options.agents.map((spec) =>
    at(`--agent ${spec}`, () => {
      const choice = readSpec(spec, subtask, methods, options);
      return { ...choice, spec, model: choice.source && models.open(choice.source) };
    }),
  );
  const used = chosen.map(({ method }) => method);
  const isAssistant = subtask === "decision";
  const examples = isAssistant ? [] : await examplesFor(used, kinds, options, testSet.tasks);
  const workedExamples =
    isAssistant && used.some((method) => method.examples)
      ? await loadWorkedExamples(options, testSet)
      : [];
  return chosen.map(({ spec, method, model, source, tunedOn }) => {
    const agent = at(`--agent ${spec}`, () =>
      method.create({ domain, examples, workedExamples, tunedOn }),
    );
    const { readsGoldSlots, usesSolver } = method;
    const record = { spec, fingerprint: agent.fingerprint, readsGoldSlots, usesSolver };
    return { record, method, agent, model, tunedOn, tuned: source?.tuned };
  });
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
