import { setMaxListeners } from "node:events";
import { remember } from "../../src/agents/agent.js";
import { silentReporter } from "../../src/core/reporter.js";
import { countOf, listOf } from "../../src/core/text/text.js";
import { HOST_DEFAULTS } from "../../src/io/models/open.js";
import type { Case } from "./test-set.js";
import type { Result } from "../results/records.js";
import { answerTurn, identify, noReply, type Question, type RunContext } from "./answer.js";
import { OverBudgetError } from "./budget.js";
import type { PreparedAgent } from "./agents.js";
import { dealTurns } from "./examples.js";
import type { ModelPool } from "./model-pool.js";
import { checkProbes } from "./probe.js";
import type { Store } from "./store.js";
import { SUBTASKS } from "./subtasks.js";

/** More turns are under way than there are slots, so that those waiting to retry leave none idle. */
const TURNS_PER_SLOT = 4;

export interface Run extends RunContext {
  entrants: readonly PreparedAgent[];
  cases: readonly Case[];
  models: ModelPool;
  store: Store;
}

/** Questions to put in order. There is just one, unless the agent remembers. */
type Chain = Question[];

/** Gets every answer that the store lacks. Hosted models go first, as they show a mistake soonest. */
export async function runAgents(run: Run): Promise<void> {
  const { entrants } = run;
  const hosted = entrants.filter(({ model }) => model && model.source.host !== "local");
  await runGroup(hosted, run);
  for (const model of new Set(entrants.map((entrant) => entrant.model))) {
    if (model?.source.host !== "local") continue;
    const sharing = entrants.filter((entrant) => entrant.model === model);
    await runGroup(sharing, run);
    await model.close();
  }
  const ruleBased = entrants.filter(({ model }) => !model);
  await runGroup(ruleBased, run);
}

/** Runs entrants side by side: all the hosted ones, or those of one local model. */
async function runGroup(group: readonly PreparedAgent[], run: Run): Promise<void> {
  const { store, options } = run;
  const isMissing = (question: Question): boolean => !store.find(identify(question));
  const chains = chainsOf(group, run).filter((chain) => chain.some(isMissing));
  const missing = chains.flat().filter(isMissing);
  if (missing.length === 0) return;

  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const context = { ...run, signal: controller.signal };
  const tally = startTally(group, missing, run);

  async function ask(question: Question): Promise<Result> {
    return tally.save(await answerTurn(question, context));
  }

  async function follow(chain: Chain): Promise<void> {
    let recalled = chain[0]?.entrant.method.remembers ? ([] as string[]) : undefined;
    let isBroken = false;
    for (const question of chain) {
      // With a gap in its memory, the agent would answer otherwise than after a rerun.
      const result: Result = isBroken
        ? tally.save(noReply(question, "An earlier turn of the task got no reply."))
        : (store.find(identify(question)) ?? (await ask({ ...question, recalled })));
      isBroken = result.reply === "error";
      recalled &&= remember(recalled, result.steps);
    }
  }

  try {
    const probed = await probeTunedModels(missing, ask, context);
    const rest = chains.filter((chain) => !chain.some((question) => probed.has(question)));
    const slots = options.concurrency ?? HOST_DEFAULTS[hostOf(group)].concurrency;
    await inParallel(rest, slots * TURNS_PER_SLOT, follow, controller);
  } catch (error) {
    controller.abort(error);
    throw error;
  } finally {
    tally.finish();
  }
}

function hostOf(group: readonly PreparedAgent[]): keyof typeof HOST_DEFAULTS {
  return group[0]?.model?.source.host ?? "local";
}

function chainsOf(group: readonly PreparedAgent[], { cases, options }: Run): Chain[] {
  const trials = Array.from({ length: options.trials ?? 1 }, (_, trial) => trial);
  function chainsFor(entrant: PreparedAgent, { task, turns }: Case, trial: number): Chain[] {
    const questions = turns.map((turn) => ({ entrant, task, turn, trial }));
    return entrant.method.remembers ? [questions] : questions.map((question) => [question]);
  }
  // A local server reuses the prefix that one agent's prompts share. Hosted agents keep abreast
  // instead, so that a run which stops early has still compared them on the same turns.
  const pairs =
    hostOf(group) === "local"
      ? group.flatMap((entrant) => cases.map((one) => [entrant, one] as const))
      : cases.flatMap((one) => group.map((entrant) => [entrant, one] as const));
  return trials.flatMap((trial) =>
    pairs.flatMap(([entrant, one]) => chainsFor(entrant, one, trial)),
  );
}

/** Asks each tuned entrant two unlike turns of the run first, and gives the questions so used. */
async function probeTunedModels(
  missing: readonly Question[],
  ask: (question: Question) => Promise<Result>,
  run: Run,
): Promise<Set<Question>> {
  const entrants = new Set(missing.map(({ entrant }) => entrant).filter(({ tunedOn }) => tunedOn));
  const turns =
    entrants.size > 0 ? dealTurns(run.cases, SUBTASKS[run.options.subtask].kinds, 2) : [];
  const questions = missing.filter(
    ({ entrant, turn, trial }) => entrants.has(entrant) && trial === 0 && turns.includes(turn),
  );
  const probes = await Promise.all(
    questions.map(async (question) => ({ question, result: await ask(question) })),
  );
  for (const entrant of entrants) {
    const own = probes.filter(({ question }) => question.entrant === entrant);
    if (own.length > 0) await checkProbes(entrant, own, run, run.models);
  }
  return new Set(questions);
}

interface Tally {
  save(result: Result): Result;
  finish(): void;
}

/** Saves results and shows progress. The folder is begun with the first reply. */
function startTally(
  group: readonly PreparedAgent[],
  missing: readonly Question[],
  run: Run,
): Tally {
  const { reporter = silentReporter } = run.options;
  const label = listOf([...new Set(group.map(({ record }) => record.spec.split("@")[0] ?? ""))]);
  const progress = reporter.progress(`Turns for ${label}`, missing.length);
  const errors: Result[] = [];
  let done = 0;
  let cached = 0;
  return {
    save(result) {
      run.store.save(result);
      run.store.begin();
      if (result.reply === "error") errors.push(result);
      if (result.cached) cached++;
      progress.update(++done, { note: errors.length ? `${errors.length} unanswered` : undefined });
      return result;
    },
    finish() {
      progress.finish();
      if (cached > 0) reporter.info(`The cache answered ${cached} of ${countOf(done, "turn")}.`);
      if (errors.length === 0) return;
      reporter.warn(
        `${countOf(errors.length, "turn")} got no reply, and the same command will try them ` +
          `again. The first, for ${errors[0]?.agent}: ${errors[0]?.error}`,
      );
    },
  };
}

/** Works through `items`, `width` at a time. The first failure is thrown once all work has ended. */
async function inParallel<T>(
  items: readonly T[],
  width: number,
  work: (item: T) => Promise<void>,
  controller: AbortController,
): Promise<void> {
  const failures: unknown[] = [];
  const queue = items.values();
  async function worker(): Promise<void> {
    for (let next = queue.next(); !next.done && failures.length === 0; next = queue.next()) {
      await work(next.value).catch((error: unknown) => {
        failures.push(error);
        // Requests that the budget let through are paid for, so their replies are awaited.
        if (!(error instanceof OverBudgetError)) controller.abort(error);
      });
    }
  }
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, worker));
  if (failures.length > 0) throw failures[0];
}
