// The ways in which trainers lay out a row. What cannot be rewritten is left for the checks to name.
import { isObject, type Json, type JsonObject } from "../../src/core/json.js";
import type { TuningMethod } from "../provider.js";

const SHAREGPT_ROLES = new Map([
  ["human", "user"],
  ["gpt", "assistant"],
]);

export type Layout = "chat" | "preference" | "prompt-completion" | "prompt-chosen" | "sharegpt";

export function layoutOf(row: unknown): Layout | undefined {
  if (!isObject(row)) return undefined;
  if ("messages" in row) return "chat";
  if ("preferred_output" in row || "non_preferred_output" in row) return "preference";
  if (Array.isArray(row.conversations)) return "sharegpt";
  if ("prompt" in row && "completion" in row) return "prompt-completion";
  return "prompt" in row && "chosen" in row ? "prompt-chosen" : undefined;
}

export function methodOf(layout: Layout): TuningMethod {
  return layout === "preference" || layout === "prompt-chosen" ? "dpo" : "sft";
}

/** Rewrites a row in OpenAI's layout, which every provider reads. */
export function inOpenAiLayout(row: JsonObject, layout: Layout): JsonObject {
  if (layout === "chat" || layout === "preference") return row;
  if (layout === "sharegpt") return fromShareGpt(row);
  const { prompt, completion, chosen, rejected, tools, ...others } = row;
  const shared: JsonObject = tools === undefined ? {} : { tools };
  const context = messagesOf(prompt, "user");
  if (layout === "prompt-chosen") {
    return {
      input: { messages: context, ...shared },
      preferred_output: messagesOf(chosen, "assistant"),
      non_preferred_output: messagesOf(rejected, "assistant"),
      ...others,
    };
  }
  const untrained = context.map((message) =>
    isObject(message) && message.role === "assistant" ? { ...message, weight: 0 } : message,
  );
  return { messages: [...untrained, ...messagesOf(completion, "assistant")], ...shared, ...others };
}

function messagesOf(value: Json | undefined, role: string): Json[] {
  return Array.isArray(value) ? value.map(withTextArguments) : [{ role, content: value ?? null }];
}

/** TRL keeps a call's arguments as an object, and OpenAI as JSON text. */
function withTextArguments(message: Json): Json {
  if (!isObject(message) || !Array.isArray(message.tool_calls)) return message;
  const calls = message.tool_calls.map((call) =>
    isObject(call) && isObject(call.function) && isObject(call.function.arguments)
      ? {
          ...call,
          function: { ...call.function, arguments: JSON.stringify(call.function.arguments) },
        }
      : call,
  );
  return { ...message, tool_calls: calls };
}

function fromShareGpt({ conversations, system, tools, ...others }: JsonObject): JsonObject {
  const messages: Json[] = system ? [{ role: "system", content: system }] : [];
  let callIds: string[] = [];
  for (const [position, turn] of (conversations as Json[]).entries()) {
    const { from = null, value: content = null } = isObject(turn) ? turn : {};
    if (from === "function_call") {
      const calls = listIn(content).map((call, at) => ({
        id: `call_${position}_${at}`,
        type: "function",
        function: call,
      }));
      callIds = calls.map(({ id }) => id);
      messages.push(withTextArguments({ role: "assistant", tool_calls: calls }));
    } else if (from === "observation" && callIds.length > 0) {
      // One observation answers all the calls before it.
      messages.push(
        ...callIds.splice(0).map((id) => ({ role: "tool", tool_call_id: id, content })),
      );
    } else messages.push({ role: SHAREGPT_ROLES.get(String(from)) ?? from, content });
  }
  const declared = (tools ? listIn(tools) : []).map((tool) =>
    isObject(tool) && !tool.function ? { type: "function", function: tool } : tool,
  );
  return { messages, ...(declared.length > 0 && { tools: declared }), ...others };
}

/** ShareGPT holds calls and tools as JSON text. */
function listIn(value: Json): Json[] {
  try {
    const parsed = typeof value === "string" ? (JSON.parse(value) as Json) : value;
    return Array.isArray(parsed) ? parsed : [parsed];
  } catch {
    return [value];
  }
}
