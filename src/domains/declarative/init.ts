// Turns a tool list into a domain folder that works at once.
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Tool } from "../../core/calls/call.js";
import { InputError } from "../../core/errors.js";
import type { Json } from "../../core/json.js";
import type { Model } from "../../core/model.js";
import { silentReporter, type Reporter } from "../../core/reporter.js";
import { writeAtomically, writeJson } from "../../io/atomic.js";
import { DOMAIN_FILE, entryOf, type SampleValues } from "./domain-file.js";
import { buildGoal, type Goal } from "./goals.js";
import { scaffold, TOOLS_FILE, VALUES_FILE } from "./scaffold.js";
import { speaksForItself } from "./schema-values.js";
import { readToolList, type Skipped } from "./tool-list.js";
import { fitSamples } from "./toolbox.js";
import { readIntents, type Intent } from "./wording/intent.js";
import { writeValues } from "./writer.js";

export interface InitOptions {
  /** An OpenAI tools array, an MCP `tools/list` reply, or function definitions one a line. */
  tools: string;
  /** A JSON file of sample values, by tool and parameter. */
  values?: string;
  /** The folder to write. */
  out: string;
  /** Writes values for the parameters that lack good ones. */
  writer?: Model;
  /** Replaces a domain that the folder already holds. */
  force?: boolean;
  reporter?: Reporter;
}

export interface InitResult {
  /** The path of the domain file. */
  file: string;
  goals: string[];
  skipped: Skipped[];
  /** The parameters whose values are only stand-ins. */
  needsValues: { tool: string; parameter: string; required: boolean }[];
}

export async function initDomain(options: InitOptions): Promise<InitResult> {
  const { out, writer, reporter = silentReporter } = options;
  const { tools, skipped } = await readToolList(options.tools);
  const samples = options.values
    ? fitSamples(options.values, tools, ({ place, problem }) =>
        reporter.warn(`${place}: ${problem} Its values are left out.`),
      )
    : {};
  const names = freeNames(options);
  if (writer) await addWrittenValues(writer, tools, samples, reporter);

  const goals = goalsOf(tools, samples).filter((goal) => {
    const reason = obstacleTo(goal, tools);
    if (reason) skipped.push({ tool: goal.tool.name, reason });
    return !reason;
  });
  if (goals.length === 0) {
    const reasons = skipped.map(({ tool, reason }) => `${tool} is skipped, since ${reason}`);
    throw new InputError(`No tool can be a goal: ${reasons.slice(0, 3).join("; ")}.`, {
      place: options.tools,
      fix: "Give sample values with --values, or write a TypeScript domain.",
    });
  }
  const needsValues = goals.flatMap((goal) => standIns(goal, samples));
  const file = join(out, DOMAIN_FILE);
  const listed = tools.map(({ name, description, parameters }) => ({
    type: "function",
    function: { name, description, parameters },
  }));
  writeJson(join(out, names.tools), listed);
  writeJson(join(out, names.values), samples);
  // The domain file comes last, so that a folder which has one is whole.
  writeAtomically(
    file,
    scaffold({
      name: basename(resolve(out)) || "tools",
      files: names,
      goals,
      skipped,
      needsValues,
    }),
  );
  return { file, goals: goals.map(({ tool }) => tool.name), skipped, needsValues };
}

/** Names for the copies, such that none of the user's files is lost. */
function freeNames({ out, force, tools, values }: InitOptions): { tools: string; values: string } {
  const file = join(out, DOMAIN_FILE);
  if (existsSync(file) && !force) {
    throw new InputError("A domain is here already, and it may hold your edits.", {
      place: file,
      fix: "Choose another --out, or add --force to replace it.",
    });
  }
  const inputs = [tools, values].flatMap((path) => (path ? resolve(path) : []));
  const free = (name: string): string => {
    const path = resolve(out, name);
    const isTaken = inputs.includes(path) || (existsSync(path) && !existsSync(file));
    return isTaken ? free(`domain.${name}`) : name;
  };
  return { tools: free(TOOLS_FILE), values: free(VALUES_FILE) };
}

function goalsOf(tools: readonly Tool[], samples: SampleValues): Goal[] {
  const intents = readIntents(tools);
  return tools.map((tool, index) =>
    buildGoal(tool, intents[index] as Intent, undefined, entryOf(samples, tool.name)),
  );
}

function standIns({ tool, parameters }: Goal, samples: SampleValues): InitResult["needsValues"] {
  return parameters
    .filter(({ name }) => !entryOf(entryOf(samples, tool.name), name)?.length)
    .filter(
      ({ schema, traits, values }) => !speaksForItself(schema, traits) || values().length === 0,
    )
    .map(({ name, isRequired }) => ({ tool: tool.name, parameter: name, required: isRequired }));
}

async function addWrittenValues(
  writer: Model,
  tools: readonly Tool[],
  samples: SampleValues,
  reporter: Reporter,
): Promise<void> {
  const progress = reporter.progress("Writing values", tools.length);
  let done = 0;
  async function write(goal: Goal): Promise<Record<string, Json[]>> {
    const wanted = standIns(goal, samples).map(({ parameter }) => parameter);
    const written = wanted.length > 0 ? await writeValues(writer, goal.tool, wanted) : {};
    const failed = wanted.filter((parameter) => !Object.hasOwn(written, parameter));
    if (failed.length > 0)
      reporter.warn(
        `The writer gave no usable values for ${goal.tool.name}: ${failed.join(", ")}.`,
      );
    progress.update(++done);
    return written;
  }
  const results = await Promise.all(goalsOf(tools, samples).map(write)).finally(() =>
    progress.finish(),
  );
  for (const [index, { name }] of tools.entries()) {
    const values = { ...entryOf(samples, name), ...results[index] };
    if (Object.keys(values).length > 0) samples[name] = values;
  }
}

const FROM_A_RESULT =
  /\b(?:returned|obtained|retrieved|received|provided) (?:by|from)\b(?: \S+){1,4}|\bfrom (?:a previous |the )?\S+ (?:call|result|response|output)/i;

/** Why no task can have this goal, if none can. */
function obstacleTo({ tool, parameters }: Goal, tools: readonly Tool[]): string | undefined {
  for (const { name, schema, values } of parameters.filter(({ isRequired }) => isRequired)) {
    if (values().length === 0)
      return `no value could be made for ${name}, which needs sample values`;
    const words: string[] =
      FROM_A_RESULT.exec(String(schema.description))?.[0].match(/[\w.-]*\w/g) ?? [];
    const source = tools.find((other) => other !== tool && words.includes(other.name));
    if (source) return `only ${source.name} can supply its ${name}`;
  }
  return undefined;
}
