// An agent's answer on one turn, as every report shows it.
import type { MarkedLine, ScoredResult, Subtask } from "../metrics/subtask.js";
import type { GoldTurn, ReplyClass } from "../records.js";

export type AnswerState = "right" | "wrong" | Exclude<ReplyClass, "ok" | "error"> | "no reply";

export function stateOf(result: ScoredResult | undefined, { success }: Subtask): AnswerState {
  if (!result || result.reply === "error") return "no reply";
  if (result.reply !== "ok") return result.reply;
  return result.scores[success] === 1 ? "right" : "wrong";
}

/** A reply that could not be read is shown as it came. */
export function linesOf(
  result: ScoredResult | undefined,
  turn: GoldTurn,
  subtask: Subtask,
): MarkedLine[] {
  if (result?.reply === "ok") return subtask.showAnswer(result, turn);
  const text = result?.reply === "error" ? result.error : result?.text;
  return text?.trim() ? [["plain", text]] : [];
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
