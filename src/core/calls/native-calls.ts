import type { Execution } from "./call-text.js";
import type { Call, Tool } from "./call.js";
import { InputError, quote } from "../errors.js";
import { checkNesting, isObject, type JsonObject } from "../json.js";
import type { NativeCall, NativeTool } from "../model.js";

/** OpenAI allows a function name at most 64 letters, digits, underscores and dashes. */
export function nativeName(name: string): string {
  return name.replace(/[^\w-]/g, "_").slice(0, 64);
}

export function toNativeTools(tools: readonly Tool[]): NativeTool[] {
  return tools.map(({ name, description, parameters, given }) => {
    const twin = tools.find(
      (tool) => tool.name !== name && nativeName(tool.name) === nativeName(name),
    );
    if (twin) {
      throw new InputError(`${quote(name)} and ${quote(twin.name)} get the same native name.`, {
        fix: "Rename one of the tools, or write calls as text.",
      });
    }
    const definition = { name: nativeName(name), description, parameters, ...given };
    return { type: "function", function: definition };
  });
}

export function toNativeCalls(calls: readonly Call[]): NativeCall[] {
  return calls.map((call, index) => ({
    // Nine letters and digits, the only form that Mistral's chat template takes.
    id: `call${String(index + 1).padStart(5, "0")}`,
    type: "function",
    function: { name: nativeName(call.tool), arguments: JSON.stringify(call.args) },
  }));
}

export function fromNativeCalls(calls: readonly NativeCall[], tools: readonly Tool[]): Execution {
  const execution: Execution = { calls: [], unparsed: [] };
  for (const { name, arguments: text } of calls.map((call) => call.function)) {
    const tool = tools.find((candidate) => nativeName(candidate.name) === name)?.name ?? name;
    const args = readArguments(text);
    if (args) execution.calls.push({ tool, args });
    else execution.unparsed.push(`${name}(${text}`);
  }
  return execution;
}

function readArguments(text: string): JsonObject | undefined {
  try {
    const args: unknown = JSON.parse(text.trim() || "{}");
    checkNesting(args);
    return isObject(args) ? args : undefined;
  } catch {
    return undefined;
  }
}
