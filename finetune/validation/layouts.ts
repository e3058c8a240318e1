// The ways in which trainers lay out a row. What cannot be rewritten is left for the checks to report.
import { isObject, sameJson, type Json, type JsonObject } from "../../src/core/json.js";
import type { TuningMethod } from "../providers/provider.js";
import { inCurrentChatLayout, toolsIn, withTextArguments } from "./calls-and-tools.js";
import { fromShareGpt, messagesOfTurns } from "./sharegpt.js";

export type Layout =
  | "chat"
  | "preference"
  | "prompt-completion"
  | "prompt-chosen"
  | "sharegpt"
  | "sharegpt-chosen"
  | "alpaca";

export function layoutOf(row: unknown): Layout | undefined {
  if (!isObject(row)) return undefined;
  if ("messages" in row) return "chat";
  if ("preferred_output" in row || "non_preferred_output" in row) return "preference";
  if (Array.isArray(row.conversations)) return "chosen" in row ? "sharegpt-chosen" : "sharegpt";
  if ("prompt" in row && "completion" in row) return "prompt-completion";
  if ("chosen" in row && ("prompt" in row || Array.isArray(row.chosen))) return "prompt-chosen";
  return "instruction" in row && "output" in row ? "alpaca" : undefined;
}

export function methodOf(layout: Layout): TuningMethod {
  return layout === "preference" || layout.endsWith("-chosen") ? "dpo" : "sft";
}

/** Rewrites a row in OpenAI's layout, which every provider reads. One already in it is returned unchanged. */
export function inOpenAiLayout(row: JsonObject, layout: Layout): JsonObject {
  if (layout === "chat") return inCurrentChatLayout(row);
  if (layout === "sharegpt") return fromShareGpt(row);
  if (layout === "alpaca") return fromAlpaca(row);
  if (layout === "preference") {
    const input = isObject(row.input) ? inCurrentChatLayout(row.input) : undefined;
    return !input || input === row.input ? row : { ...row, input };
  }
  const { prompt, completion, chosen = null, rejected = null, tools, ...others } = row;
  if (layout === "sharegpt-chosen") {
    const { messages = [], ...rest } = fromShareGpt(others);
    return {
      input: { messages, ...toolsIn(tools) },
      preferred_output: messagesOfTurns([chosen]),
      non_preferred_output: messagesOfTurns([rejected]),
      ...rest,
    };
  }
  if (layout === "prompt-chosen") {
    const [better, worse] = [messagesOf(chosen, "assistant"), messagesOf(rejected, "assistant")];
    // Each side may repeat the whole conversation, with or without a prompt beside it.
    const shared = better.slice(0, -1);
    const isWhole = shared.length > 0 && sameJson(shared, worse.slice(0, -1));
    const hasUser =
      isWhole && shared.some((message) => isObject(message) && message.role === "user");
    return {
      input: { messages: hasUser ? shared : messagesOf(prompt, "user"), ...toolsIn(tools) },
      preferred_output: hasUser ? better.slice(-1) : better,
      non_preferred_output: hasUser ? worse.slice(-1) : worse,
      ...others,
    };
  }
  const untrained = messagesOf(prompt, "user").map((message) =>
    isObject(message) && message.role === "assistant" ? { ...message, weight: 0 } : message,
  );
  const messages = [...untrained, ...messagesOf(completion, "assistant")];
  return { messages, ...toolsIn(tools), ...others };
}

function messagesOf(value: Json | undefined, role: string): Json[] {
  return Array.isArray(value) ? value.map(withTextArguments) : [{ role, content: value ?? null }];
}

function fromAlpaca(row: JsonObject): JsonObject {
  const { instruction, input, output, system, history, ...others } = row;
  const request = input && typeof input === "string" ? `${instruction}\n${input}` : instruction;
  const earlier = Array.isArray(history) ? history.flat() : [];
  const messages = [...earlier, request, output].map((content = null, at) => ({
    role: at % 2 === 0 ? "user" : "assistant",
    content,
  }));
  return {
    messages: [...(system ? [{ role: "system", content: system }] : []), ...messages],
    ...others,
  };
}
