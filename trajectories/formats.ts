// One model call, laid out as each trainer wants it.
import { FORMAT_FOLDERS } from "../src/core/handover.js";
import type { AssistantMessage, ChatInput, NativeCall } from "../src/core/model.js";

export interface Example extends ChatInput {
  answer: AssistantMessage;
  /** Worked out only if a format asks for it. */
  rejected(): AssistantMessage | undefined;
}

export interface Layout {
  /** Within the output folder. */
  folder: string;
  /** Undefined when the example has no row in this format. */
  toRow(example: Example): object | undefined;
}

export const LAYOUTS = {
  openai: {
    folder: "",
    toRow: ({ messages, answer, tools }) => ({ messages: [...messages, answer], tools }),
  },
  dpo: {
    folder: FORMAT_FOLDERS.dpo,
    toRow({ messages, answer, tools, rejected }) {
      const worse = rejected();
      return (
        worse && {
          input: { messages, tools },
          preferred_output: [answer],
          non_preferred_output: [worse],
        }
      );
    },
  },
  trl: {
    folder: FORMAT_FOLDERS.trl,
    toRow: ({ messages, answer, tools }) => ({
      prompt: messages,
      completion: [forTrl(answer)],
      tools,
    }),
  },
  "trl-dpo": {
    folder: FORMAT_FOLDERS["trl-dpo"],
    toRow({ messages, answer, tools, rejected }) {
      const worse = rejected();
      return (
        worse && { prompt: messages, chosen: [forTrl(answer)], rejected: [forTrl(worse)], tools }
      );
    },
  },
  sharegpt: { folder: FORMAT_FOLDERS.sharegpt, toRow: toShareGpt },
} satisfies Record<string, Layout>;

export type Format = keyof typeof LAYOUTS;
export const FORMATS = Object.keys(LAYOUTS) as Format[];

/** Chat templates take a call's arguments as an object, where OpenAI takes JSON text. */
function parsedCall(call: NativeCall): { name: string; arguments: unknown } {
  return { name: call.function.name, arguments: JSON.parse(call.function.arguments) };
}

function forTrl({ content = "", tool_calls: calls }: AssistantMessage): object {
  const toolCalls = calls?.map((call) => ({ ...call, function: parsedCall(call) }));
  return { role: "assistant", content, tool_calls: toolCalls };
}

function toShareGpt({ messages, answer, tools }: Example): object {
  const spoken = messages.filter(({ role }) => role !== "system");
  const reply = answer.tool_calls
    ? { from: "function_call", value: JSON.stringify(answer.tool_calls.map(parsedCall)) }
    : { from: "gpt", value: answer.content };
  return {
    conversations: [
      ...spoken.map(({ role, content }) => ({
        from: role === "user" ? "human" : "gpt",
        value: content,
      })),
      reply,
    ],
    system: messages.find(({ role }) => role === "system")?.content ?? "",
    tools: tools ? JSON.stringify(tools.map((tool) => tool.function)) : "",
  };
}

/** LLaMA-Factory finds a ShareGPT file through its entry in dataset_info.json. */
export function datasetInfo(fileNames: readonly string[]): object {
  const entries = fileNames.map((name) => [
    name.replace(/\.jsonl$/, "").replace(/\W/g, "_"),
    {
      file_name: name,
      formatting: "sharegpt",
      columns: { messages: "conversations", system: "system", tools: "tools" },
    },
  ]);
  return Object.fromEntries(entries);
}
