import { converse, ROLES, type Team } from "../../src/agents/converse.js";
import { splitSpec } from "../../src/agents/spec.js";
import { formatCall } from "../../src/core/calls/call-text.js";
import { InputError, quote } from "../../src/core/errors.js";
import type { Model } from "../../src/core/model.js";
import type { State } from "../../src/core/prompts/state.js";
import { orderDetails } from "../../src/core/task/order.js";
import { settle, type Task } from "../../src/core/task/task.js";
import { findModel, type ModelSource } from "../../src/io/models/source.js";
import type { DialogueRecord, Result } from "../results/records.js";
import type { EvaluateOptions } from "../runner/options.js";
import { modelUser } from "./model-user.js";
import { replayUser, responsiveUser, type Situation, type User } from "./users.js";

const SCRIPTED_USERS = new Map<string, User>([
  ["responsive", responsiveUser],
  ["replay", replayUser],
]);

export const DEFAULT_USER = "responsive";

/** The model of a `--user`, if it has one. */
export function userSource(spec = DEFAULT_USER): ModelSource | undefined {
  if (SCRIPTED_USERS.has(spec)) return undefined;
  const { name, model } = splitSpec(spec);
  if (name === "model" && model) return findModel(model);
  throw new InputError(`There is no user ${quote(spec)}.`, {
    fix: "Use responsive, replay or model@MODEL.",
  });
}

/** Everyone in a simulated dialogue. */
export interface Players {
  team: Team;
  userModel?: Model;
}

/** The same players, with each model behind `wrap`. */
export function withModels({ team, userModel }: Players, wrap: (model: Model) => Model): Players {
  const members = ROLES.map((role) => {
    const member = team[role];
    return [role, member && { ...member, model: member.model && wrap(member.model) }];
  });
  return {
    team: { ...team, ...Object.fromEntries(members) },
    userModel: userModel && wrap(userModel),
  };
}

/** Holds one task's dialogue with a simulated user, and gives what is stored of it. */
export async function simulate(
  { team, userModel }: Players,
  task: Task,
  options: EvaluateOptions,
): Promise<Pick<Result, "dialogue" | "calls" | "reasons" | "plan" | "unmet">> {
  const { domain, maxQuestions } = options;
  const scripted = SCRIPTED_USERS.get(options.user ?? DEFAULT_USER) ?? responsiveUser;
  const user = userModel ? modelUser(userModel) : scripted;
  const exchanges: DialogueRecord["exchanges"] = [];
  const situation: Situation = {
    domain,
    goal: task.goal,
    conversation: [{ role: "user", content: task.request }],
    slots: task.slots,
    pending: orderDetails(task, options),
  };

  async function ask(question: string): Promise<string> {
    const { answer, reveals, fault } = await user(question, situation);
    exchanges.push({ question, answer, revealed: reveals?.id, userFault: fault });
    situation.conversation = [
      ...situation.conversation,
      { role: "assistant", content: question },
      { role: "user", content: answer },
    ];
    if (reveals) {
      situation.slots = settle(situation.slots, reveals);
      situation.pending = situation.pending.filter((detail) => detail !== reveals);
    }
    return answer;
  }

  const gold = (): State => ({ slots: situation.slots, goal: task.goal });
  const dialogue = await converse(team, task.request, { ask, maxQuestions, gold });
  const { ending, failures, heard, interaction, proposal, reasons } = dialogue;
  return {
    dialogue: { exchanges, ending, failures, heard: heard?.slots },
    calls: interaction.map((step) => formatCall(step, domain.tools)).join("\n"),
    reasons,
    ...proposal,
  };
}
