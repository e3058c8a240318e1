import { fingerprintOf } from "../core/hash.js";
import type { Reply } from "../core/model.js";
import { renderWithExamples, type Prompt } from "../core/prompts/prompt.js";
import type { View } from "../core/task/unroll.js";
import type { Agent } from "./agent.js";

export interface OnceOptions<T> {
  maxTokens: number;
  examples?: readonly { view: View; target: T }[];
}

/** A small model that has answered often goes on to write the user's next line. */
const NEXT_SPEAKER = ["\nUser:"];

const EMPTY_VIEW: View = { conversation: [], interaction: [] };

/** One prompt, one reply. */
export function once<T>(prompt: Prompt<T>, { maxTokens, examples = [] }: OnceOptions<T>): Agent<T> {
  const wording = renderWithExamples(prompt, examples, EMPTY_VIEW);
  return {
    fingerprint: fingerprintOf([prompt.fingerprint, wording, maxTokens]),
    async answer(view, model) {
      const input = renderWithExamples(prompt, examples, view);
      const reply = await model.complete({ ...input, maxTokens, stop: NEXT_SPEAKER });
      return { outcome: prompt.parse(reply), text: asWritten(reply) };
    },
  };
}

function asWritten({ text, toolCalls = [] }: Reply): string {
  const calls = toolCalls.map((call) => `${call.function.name}(${call.function.arguments})`);
  return [text, ...calls].filter(Boolean).join("\n");
}
