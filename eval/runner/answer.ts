import type { AgentView } from "../../src/agents/agent.js";
import { stringifyJson } from "../../src/core/json.js";
import type { Model, Reply } from "../../src/core/model.js";
import type { Task } from "../../src/core/task/task.js";
import { NoReplyError } from "../../src/io/models/failures.js";
import type { OpenModel } from "../../src/io/models/open.js";
import type { TestTurn } from "./test-set.js";
import { simulate, withModels } from "../dialogue/simulate.js";
import { chatKey, type Result } from "../results/records.js";
import type { Budget } from "./budget.js";
import type { PreparedAgent } from "./agents.js";
import type { EvaluateOptions } from "./options.js";
import { SUBTASKS } from "./subtasks.js";

export interface Question {
  entrant: PreparedAgent;
  task?: Task;
  turn: TestTurn;
  trial: number;
  recalled?: string[];
}

export interface RunContext {
  options: EvaluateOptions;
  budget: Budget;
  signal?: AbortSignal;
}

/** A reply, with the model that gave it. */
type Receipt = Reply & { model: OpenModel };

/** A hosted model is quick and charges only for what it writes, so it may be wordier. */
const HOSTED_ROOM = 2;
/** No common tokenizer needs a token for every two characters of a call or a question. */
const CHARACTERS_PER_TOKEN = 2;

/** Puts one turn to one agent. A request that gets no reply gives a result of the class "error". */
export async function answerTurn(question: Question, context: RunContext): Promise<Result> {
  const { entrant, task, turn, recalled } = question;
  const { domain, subtask: subtaskName } = context.options;
  const subtask = SUBTASKS[subtaskName];
  const view: AgentView = { ...subtask.view(turn, domain), recalled };
  if (entrant.method.readsGoldSlots) view.gold = { slots: turn.slots, goal: task?.goal };
  const replies: Receipt[] = [];
  try {
    if (entrant.players && task) {
      const players = withModels(entrant.players, ({ id }) => {
        const model = entrant.models?.find((one) => one.id === id);
        return { id, ...modelFor(model, question, context, replies) };
      });
      const held = await simulate(players, task, context.options);
      return { ...label(question), reply: "ok", ...held, ...spending(replies, context.budget) };
    }
    const model = modelFor(entrant.model, question, context, replies);
    const { outcome, heard: _, ...trace } = await entrant.agent.answer(view, model);
    return {
      ...label(question),
      reply: outcome.ok ? "ok" : outcome.failure,
      ...(outcome.ok && subtask.toPrediction(outcome.value, domain)),
      ...trace,
      recalled,
      ...spending(replies, context.budget),
    };
  } catch (error) {
    if (!(error instanceof NoReplyError)) throw error;
    return { ...noReply(question, error.message), ...spending(replies, context.budget) };
  }
}

export function identify(
  question: Question,
): Pick<Result, "agent" | "fingerprint" | "task" | "turn" | "trial"> {
  const { entrant, turn, trial } = question;
  const { spec: agent, fingerprint } = entrant.record;
  return { agent, fingerprint, task: turn.task, turn: turn.turn, trial };
}

/** All that a saved result says of its question. */
function label(question: Question): Omit<Result, "reply"> {
  return { ...identify(question), id: question.turn.decision?.id, chat: chatKey(question.turn) };
}

export function noReply(question: Question, error: string): Result {
  return { ...label(question), reply: "error", error };
}

/** A model under the run's settings. It adds each reply to `replies`. */
function modelFor(
  model: OpenModel | undefined,
  { turn, trial }: Question,
  { options, budget, signal }: RunContext,
  replies: Receipt[],
): Pick<Model, "complete"> {
  return {
    async complete(request) {
      if (!model) throw new Error("A rule-based agent asked for a model.");
      const room = model.source.host === "local" ? 1 : HOSTED_ROOM;
      const limit = room * Math.max(request.maxTokens, tokensOfTarget(turn, options));
      const { temperature, maxTokens = limit } = options;
      const settings = { maxTokens, temperature, trial, signal };
      const reply = await budget.complete(model, { ...request, ...settings });
      replies.push({ ...reply, model });
      return reply;
    },
  };
}

/** A domain may have longer answers than a method's limit foresees, and none may be cut. */
function tokensOfTarget(turn: TestTurn, { subtask: name, domain }: EvaluateOptions): number {
  const subtask = SUBTASKS[name];
  if (turn.decision)
    return Math.ceil(stringifyJson(turn.decision.expect).length / CHARACTERS_PER_TOKEN) * 2;
  if (!subtask.target) return 0;
  const { question, calls } = subtask.toPrediction(subtask.target(turn), domain);
  return Math.ceil((question ?? calls ?? "").length / CHARACTERS_PER_TOKEN);
}

function spending(replies: readonly Receipt[], budget: Budget): Partial<Result> {
  if (replies.length === 0) return {};
  const sum = (valueOf: (reply: Receipt) => number | undefined): number =>
    replies.reduce((total, reply) => total + (valueOf(reply) ?? 0), 0);
  const usage = {
    inputTokens: sum((reply) => reply.usage?.inputTokens),
    outputTokens: sum((reply) => reply.usage?.outputTokens),
  };
  const isCounted = replies.every((reply) => reply.usage);
  const costOf = (reply: Receipt): number | undefined =>
    reply.usage && budget.costOf(reply.model, reply.usage);
  const isPriced = replies.every((reply) => costOf(reply) !== undefined);
  return {
    ...(isCounted && { ...usage, cost: isPriced ? sum(costOf) : undefined }),
    seconds: sum((reply) => reply.milliseconds) / 1000,
    cached: replies.every((reply) => reply.cached),
  };
}
