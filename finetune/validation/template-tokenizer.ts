// Follows worker/chat.py, so that what the trainer would refuse is refused before it is installed or paid for.
import { Template } from "@huggingface/jinja";
import { Tokenizer as Encoder } from "@huggingface/tokenizers";
import { InputError, messageOf } from "../../src/core/errors.js";
import { isObject, type Json, type JsonObject } from "../../src/core/json.js";
import { callsOf, isTrained, textOf, type Example } from "./example.js";
import { memoize } from "./memoize.js";
import { TokenizerUnavailable, type ModelFiles } from "./model-files.js";
import type { Measure, Segment, Tokenizer } from "./tokenizer.js";

const TOOLS_FIX =
  "Use a model whose template supports tools, such as Qwen2.5, or write them as text.";

/** Counts and shows examples through a Hugging Face model's own tokenizer and chat template. */
export function templateTokenizer(model: string, files: ModelFiles): Tokenizer {
  const { encoder, render } = compile(model, files);
  const stops = stopTokensOf(files, encoder);
  const count = (text: string): number =>
    encoder.encode(text, { add_special_tokens: false }).ids.length;
  const countAnswer = memoize(count);

  // Whether a template writes tools and calls doesn't depend on the row, so it is probed once.
  let toolsFault: InputError | null | undefined;
  let callsFault: InputError | null | undefined;
  function expectNothingDropped(messages: JsonObject[], tools: JsonObject[] | undefined): void {
    const dropped = (key: string, other: string): InputError | null =>
      render(messages, tools, false) === other
        ? new InputError(`The chat template of ${model} drops "${key}".`, { fix: TOOLS_FIX })
        : null;
    if (tools) {
      if (toolsFault === undefined)
        toolsFault = dropped("tools", render(messages, undefined, false));
      if (toolsFault) throw toolsFault;
    }
    if (messages.some((message) => message.tool_calls)) {
      const plain = messages.map(({ tool_calls: _calls, ...message }) => message);
      if (callsFault === undefined) callsFault = dropped("tool_calls", render(plain, tools, false));
      if (callsFault) throw callsFault;
    }
  }

  /** The prompt as it will be served, and the answer up to its stop token. */
  function exchange(messages: JsonObject[], tools: JsonObject[] | undefined): [string, string] {
    const prompt = render(messages.slice(0, -1), tools, true);
    const whole = render(messages, tools, false);
    if (!whole.startsWith(prompt)) {
      throw new InputError(
        "The chat template writes the prompt one way to serve, another to train.",
        {
          fix: "Use a model whose template only appends the answer.",
        },
      );
    }
    const written = JSON.stringify(messages.at(-1));
    if (stops.some((stop) => written.includes(stop))) {
      throw new InputError("The answer spells out the model's stop token.", { fix: "Remove it." });
    }
    const answer = whole.slice(prompt.length);
    const ends = stops.filter((stop) => answer.includes(stop));
    if (ends.length === 0) {
      throw new InputError("The answer ends without a stop token, so the model would never stop.", {
        fix: "Add the template's end-of-turn token to eos_token_id in generation_config.json.",
      });
    }
    const end = Math.min(...ends.map((stop) => answer.indexOf(stop) + stop.length));
    return [prompt, answer.slice(0, end)];
  }

  /** One for each conversation, unless the template rewrites earlier turns: then one an answer. */
  function sequencesOf(example: Example): Segment[][] {
    return example.conversations.flatMap((conversation) => {
      const messages = conversation.map(forTemplate);
      expectNothingDropped(messages, example.tools);
      const sequences: Segment[][] = [];
      let soFar = "";
      conversation.forEach((message, index) => {
        if (!isTrained(example, message, index)) return;
        const [prompt, answer] = exchange(messages.slice(0, index + 1), example.tools);
        const continues = soFar !== "" && prompt.startsWith(soFar);
        if (!continues) sequences.push([]);
        const context = { text: prompt.slice(continues ? soFar.length : 0), isTrained: false };
        sequences.at(-1)?.push(context, { text: answer, isTrained: true });
        soFar = prompt + answer;
      });
      return sequences;
    });
  }

  return {
    name: model,
    limit: contextOf(files),
    parameters: parametersOf(files.config),
    show: sequencesOf,
    measure(example) {
      const measure: Measure = { tokens: 0, trainedTokens: 0, longest: 0 };
      let sequences: Segment[][];
      try {
        sequences = sequencesOf(example);
      } catch (error) {
        if (!(error instanceof InputError)) return undefined;
        return { ...measure, fault: { problem: error.problem, fix: error.fix ?? "" } };
      }
      for (const segments of sequences) {
        let length = 0;
        for (const segment of segments) {
          const tokens = segment.isTrained ? countAnswer(segment.text) : count(segment.text);
          length += tokens;
          if (segment.isTrained) measure.trainedTokens += tokens;
        }
        measure.tokens += length;
        measure.longest = Math.max(measure.longest, length);
      }
      return measure;
    },
  };
}

type Render = (
  messages: JsonObject[],
  tools: JsonObject[] | undefined,
  isPrompt: boolean,
) => string;

function compile(model: string, files: ModelFiles): { encoder: Encoder; render: Render } {
  const { tokenizer, tokenizerConfig, template: source } = files;
  const specialTokens = Object.entries(tokenizerConfig)
    .filter(([key]) => key.endsWith("_token"))
    .map(([key, token]) => [key, contentOf(token)]);
  const variables = {
    ...Object.fromEntries(specialTokens),
    refuse(reason: string): never {
      throw new InputError(`The chat template refuses these messages: ${reason}`, {
        fix: "Change the row as it asks, or use another model.",
      });
    },
  };
  try {
    // Renamed, so that a template's own complaint can be told from a gap in the engine.
    const template = new Template(source.replaceAll("raise_exception(", "refuse("));
    const render: Render = (messages, tools, isPrompt) => {
      const all = { ...variables, tools: tools ?? null, add_generation_prompt: isPrompt };
      try {
        return template.render({ ...all, messages });
      } catch (error) {
        if (error instanceof InputError) throw error;
        // Python's Jinja loops over an absent list as over an empty one, and this engine does not.
        const padded = messages.map((message) => ({ tool_calls: [], ...message }));
        return template.render({ ...all, messages: padded });
      }
    };
    render([{ role: "user", content: "Hello" }], undefined, true);
    return { encoder: new Encoder(tokenizer, tokenizerConfig), render };
  } catch (error) {
    throw new TokenizerUnavailable(
      `The tokenizer of ${model} cannot be run (${messageOf(error)}).`,
    );
  }
}

/** From OpenAI's layout to the one that templates expect: plain text, and arguments as objects. */
function forTemplate(message: JsonObject): JsonObject {
  const role = message.role === "developer" ? "system" : String(message.role);
  const converted: JsonObject = { role, content: textOf(message) };
  for (const key of ["name", "tool_call_id"]) if (message[key]) converted[key] = message[key];
  const calls = callsOf(message).map((call) => {
    const { name = "", arguments: args = {} } = call.function as JsonObject;
    const parsed: Json = typeof args === "string" ? JSON.parse(args) : args;
    return { ...call, function: { name, arguments: parsed } };
  });
  return calls.length > 0 ? { ...converted, tool_calls: calls } : converted;
}

function contentOf(token: Json | undefined): Json | undefined {
  return isObject(token) ? token.content : token;
}

function stopTokensOf(files: ModelFiles, encoder: Encoder): string[] {
  const ids = [files.generationConfig.eos_token_id, files.config.eos_token_id].flat();
  const named = ids.map((id) => (typeof id === "number" ? encoder.id_to_token(id) : undefined));
  const tokens = new Set([contentOf(files.tokenizerConfig.eos_token), ...named]);
  return [...tokens].filter((token) => typeof token === "string");
}

function contextOf({ config }: ModelFiles): number | undefined {
  const text = isObject(config.text_config) ? config.text_config : config;
  const context = text.max_position_embeddings ?? text.n_positions;
  return typeof context === "number" ? context : undefined;
}

/** Close enough for a time estimate, for a dense model shaped like Llama. */
function parametersOf(config: JsonObject): number | undefined {
  const width = Number(config.hidden_size);
  const layer = 3 * width * (width + Number(config.intermediate_size));
  return layer * Number(config.num_hidden_layers) + width * Number(config.vocab_size) || undefined;
}
