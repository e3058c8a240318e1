// Scores predictions that were made anywhere.
import { z } from "zod";
import type { Domain } from "../src/core/task/domain.js";
import { at, InputError, quote } from "../src/core/errors.js";
import { isObject } from "../src/core/json.js";
import { orderDetails, type OrderOptions } from "../src/core/task/order.js";
import { parseWith } from "../src/core/schema.js";
import type { Task } from "../src/core/task/task.js";
import { countOf, withCommas } from "../src/core/text/text.js";
import { unroll } from "../src/core/task/unroll.js";
import { readJsonRecords } from "../src/io/jsonl.js";
import { SUBTASKS } from "./metrics/subtasks.js";
import * as records from "./records.js";
import type { GoldTurn, Result, RunRecord, SubtaskName } from "./records.js";
import { expectedAnswers, scoreRun, type ScoredRun } from "./scores.js";

/** What reports call the agent behind a file of plain predictions. */
const UNNAMED = "predictions";

export interface PredictionOptions extends OrderOptions {
  domain: Domain;
  tasks: readonly Task[];
  subtask: SubtaskName;
  /** Picks one agent out of a run's results.jsonl. */
  agent?: string;
  /** Reports turns without a prediction as unanswered. They are refused otherwise. */
  allowMissing?: boolean;
}

const placeSchema = z.object({
  task: z.union([z.string(), z.number().transform(String)], { error: "Expected a task's id" }),
  turn: z.union([z.int().nonnegative(), z.string().regex(/^\d+$/).transform(Number)], {
    error: "Expected a whole number, from 0",
  }),
});

export async function scorePredictionFile(
  path: string,
  options: PredictionOptions,
): Promise<ScoredRun> {
  const { domain, subtask, seed = 0, compat = null } = options;
  const turns = await goldTurnsOf(options);
  const results = await readPredictions(path, turns, options);
  const agents = new Set([...results.values()].map(({ agent }) => agent));
  const [spec] = agents;
  if (spec === undefined) {
    throw new InputError(`The file holds no predictions${forAgent(options)}.`, {
      place: path,
      fix: `Write one a line, such as ${SUBTASKS[subtask].prediction.example}.`,
    });
  }
  if (agents.size > 1) {
    throw new InputError(`The file holds the results of ${agents.size} agents.`, {
      place: path,
      fix: `Choose one with --agent: ${[...agents].join(", ")}.`,
    });
  }
  if (new Set([...results.values()].map(({ fingerprint }) => fingerprint)).size > 1) {
    throw new InputError(`The file mixes results of ${spec} from different models or settings.`, {
      place: path,
      fix: `Give the run's ${records.SCORES_FILE}, which holds only its latest.`,
    });
  }
  const run: RunRecord = {
    version: records.RUN_VERSION,
    subtask,
    domain: domain.name,
    environment: domain.environment,
    trials: new Set([...results.values()].map(({ trial }) => trial)).size,
    settings: { predictions: path, seed, compat },
    agents: [{ spec }],
  };
  if (!options.allowMissing) at(path, () => refuseMissing(run, turns, results));
  return scoreRun(run, turns, results, domain);
}

function forAgent({ agent }: PredictionOptions): string {
  return agent === undefined ? "" : ` of the agent ${quote(agent)}`;
}

/** A subtask with one result a task is scored on the task's last turn. */
async function goldTurnsOf(options: PredictionOptions): Promise<GoldTurn[]> {
  const { domain, tasks, subtask } = options;
  const gold: GoldTurn[] = [];
  for (const task of tasks) {
    const turns = await unroll(domain, task, orderDetails(task, options));
    const scored = SUBTASKS[subtask].unit === "task" ? turns.slice(-1) : turns;
    for (const turn of scored) {
      gold.push(records.shareParts(records.toGoldTurn(domain, task, turn), gold.at(-1)));
    }
  }
  return gold;
}

async function readPredictions(
  path: string,
  turns: readonly GoldTurn[],
  { subtask, agent }: PredictionOptions,
): Promise<Map<string, Result>> {
  const { unit, prediction } = SUBTASKS[subtask];
  const lastTurns = new Map(turns.map(({ task, turn }) => [task, turn]));
  const fix = `A prediction for ${subtask} reads ${prediction.example}.`;
  const results = new Map<string, Result>();

  function readPlain(value: unknown): Result {
    const schema = unit === "task" ? placeSchema.pick({ task: true }) : placeSchema;
    const place = parseWith(schema, value, fix);
    const answer = parseWith(prediction.schema, value, fix);
    const turn = lastTurns.get(place.task) ?? 0;
    const result = { agent: agent ?? UNNAMED, turn, trial: 0, ...place, ...answer };
    if (!results.has(records.resultKey(result))) return result;
    throw new InputError(`An earlier line also predicts ${describeTurn(result)}.`, {
      fix: `Keep one prediction for each ${unit}.`,
    });
  }

  for await (const { place, value } of readJsonRecords(path)) {
    at(place, () => {
      // In a run's own results, a later line is a retry, and replaces the earlier one.
      const result = isSavedResult(value) ? records.parseResult(value) : readPlain(value);
      if (agent !== undefined && result.agent !== agent) return;
      if (result.reply === "ok") parseWith(prediction.schema, value, fix);
      refuseUnknown(result, lastTurns.get(result.task));
      results.set(records.resultKey(result), result);
    });
  }
  return results;
}

function isSavedResult(value: unknown): boolean {
  if (!isObject(value) || typeof value.agent !== "string" || !("trial" in value)) return false;
  return records.REPLY_CLASSES.some((reply) => reply === value.reply);
}

function refuseUnknown({ task, turn }: Result, lastTurn: number | undefined): void {
  if (lastTurn === undefined) {
    throw new InputError(`The tasks have no id ${quote(task)}.`, {
      fix: "Give --tasks the file that the predictions were made for. A CSV row's id is its index, from 0.",
    });
  }
  if (turn <= lastTurn) return;
  throw new InputError(`Task ${quote(task)} has no turn ${turn}.`, {
    fix: `Turns count from 0, and its last is ${lastTurn}.`,
  });
}

function refuseMissing(run: RunRecord, turns: GoldTurn[], results: Map<string, Result>): void {
  const missing = [...expectedAnswers({ run, turns })].filter(({ key }) => !results.has(key));
  if (!missing[0]) return;
  const total = countOf(turns.length * run.trials, SUBTASKS[run.subtask].unit);
  throw new InputError(
    `There is no prediction for ${withCommas(missing.length)} of ${total}. The first is ${describeTurn(missing[0].turn)}.`,
    { fix: "Add them, or pass --allow-missing to report them apart, with bounds." },
  );
}

function describeTurn({ task, turn }: Pick<Result, "task" | "turn">): string {
  return `task ${quote(task)}, turn ${turn}`;
}
