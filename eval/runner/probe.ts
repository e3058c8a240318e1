// A tuned model that is served wrongly still answers, so it is tried out before a whole run.
import { holdsCall } from "../../src/core/calls/find-calls.js";
import { showCall } from "../../src/core/calls/native-calls.js";
import { messageOf, quote, ToolkitError } from "../../src/core/errors.js";
import { splitNotes } from "../../src/core/prompts/notes.js";
import { findModel } from "../../src/io/models/source.js";
import type { OpenModel } from "../../src/io/models/open.js";
import type { Result } from "../results/records.js";
import { answerTurn, type Question, type RunContext } from "./answer.js";
import type { PreparedAgent } from "./agents.js";
import type { ModelPool } from "./model-pool.js";

export interface Probe {
  question: Question;
  result: Result;
}

/**
 * Warns if the probes' replies are not in the form that was trained. Only then, or on request, is
 * the base model asked too, since that may mean loading it.
 */
export async function checkProbes(
  entrant: PreparedAgent,
  probes: readonly Probe[],
  context: RunContext,
  models: ModelPool,
): Promise<void> {
  const { spec } = entrant.record;
  const warn = (message: string): void => context.options.reporter?.warn(message);
  const failed = probes.find(({ result }) => result.reply === "error");
  if (failed) return warn(`A probe of ${spec} got no reply: ${failed.result.error}`);
  const untrained = probes.find(({ result }) => !isInTrainedForm(result));
  if (untrained) {
    warn(
      `${spec} answered a probe with ${quote(wordsOf(untrained.result))}, which is not in the form ` +
        "that it was trained on. Check that its server uses the tuned weights and their template. " +
        "If it does, the model may need longer tuning.",
    );
  }
  const base = context.options.base ?? (untrained && recordedBase(entrant));
  if (!base) return;
  try {
    if (await answersAlike(models.open(findModel(base)), probes, context)) {
      warn(
        `${spec} answered its probes word for word as ${base} does. The tuning may not be applied.`,
      );
    }
  } catch (error) {
    if (!(error instanceof ToolkitError)) throw error;
    warn(`${spec} could not be compared with ${base}. ${messageOf(error)}`);
  }
}

/** Parsers are lenient, for the sake of prompted models. A tuned one should need none of that. */
function isInTrainedForm({ reply, text = "", question, message }: Result): boolean {
  if (message)
    return Boolean(message.tool_calls ?? (message.content && !holdsCall(message.content, [])));
  return reply === "ok" && (!question || !splitNotes(text).answer.trim().startsWith(question));
}

function wordsOf({ text, message }: Result): string | undefined {
  return message ? [message.content, ...(message.tool_calls ?? []).map(showCall)].join("") : text;
}

function recordedBase({ tuned, model }: PreparedAgent): string | undefined {
  return tuned && model && `${model.source.host}:${tuned.record.baseModel}`;
}

async function answersAlike(
  base: OpenModel,
  probes: readonly Probe[],
  context: RunContext,
): Promise<boolean> {
  const isLocal = base.source.host === "local";
  // Only one local server runs at a time. The tuned one starts again when it is next needed.
  if (isLocal) await probes[0]?.question.entrant.model?.close();
  try {
    const alike = probes.map(async ({ question, result }) => {
      const entrant = { ...question.entrant, model: base };
      return wordsOf(await answerTurn({ ...question, entrant }, context)) === wordsOf(result);
    });
    return (await Promise.all(alike)).every(Boolean);
  } finally {
    if (isLocal) await base.close();
  }
}
