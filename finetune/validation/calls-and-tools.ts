// The ways in which rows hold calls and tools, rewritten as OpenAI's.
import {
  isObject,
  objectOr,
  stringifyJson,
  tryParseJson,
  type Json,
  type JsonObject,
} from "../../src/core/json.js";

/** A list, or its JSON text. Tables can't hold lists of varied shape, so data sets store the text. */
export function listIn(value: Json): Json[] {
  const parsed = typeof value === "string" ? tryParseJson(value) : value;
  return Array.isArray(parsed) ? parsed : [parsed === undefined ? value : parsed];
}

/** The `tools` key of a row, which is left out if there are none. */
export function toolsIn(value: Json | undefined): JsonObject {
  const tools = (value ? listIn(value) : []).map((tool) =>
    isObject(tool) && !tool.function ? { type: "function", function: tool } : tool,
  );
  return tools.length > 0 ? { tools } : {};
}

/** TRL keeps a call's arguments as an object, and OpenAI as JSON text. */
export function withTextArguments(message: Json): Json {
  if (!isObject(message) || !Array.isArray(message.tool_calls)) return message;
  const calls = message.tool_calls.map((call) => {
    const called = objectOr(objectOr(call).function);
    if (!isObject(call) || !isObject(called.arguments)) return call;
    return { ...call, function: { ...called, arguments: stringifyJson(called.arguments) } };
  });
  return { ...message, tool_calls: calls };
}

/** Reads `functions`, `function_call` and lists stored as text. Any other chat is returned unchanged. */
export function inCurrentChatLayout(chat: JsonObject): JsonObject {
  const isDated = (message: Json): boolean =>
    isObject(message) &&
    (message.role === "function" ||
      "function_call" in message ||
      typeof message.tool_calls === "string");
  const isStored = typeof chat.tools === "string" || typeof chat.messages === "string";
  const hasDated = Array.isArray(chat.messages) && chat.messages.some(isDated);
  if (!isStored && !hasDated && !("functions" in chat)) return chat;

  const { messages = [], tools, functions, ...others } = chat;
  let callId: string | undefined;
  const rewritten = listIn(messages).map((message, position): Json => {
    if (!isObject(message)) return message;
    const { function_call: call, tool_calls: calls, ...rest } = message;
    if (rest.role === "function" && callId) {
      return { role: "tool", tool_call_id: callId, content: rest.content ?? null };
    }
    if (!call) return withTextArguments(calls ? { ...rest, tool_calls: listIn(calls) } : rest);
    callId = `call_${position}`;
    const [written = null] = listIn(call);
    return withTextArguments({
      ...rest,
      tool_calls: [{ id: callId, type: "function", function: written }],
    });
  });
  return { messages: rewritten, ...toolsIn(tools || functions), ...others };
}
