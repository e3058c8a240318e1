// Turns a tool list into a domain folder that works at once.
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Tool } from "../../core/calls/call.js";
import { InputError } from "../../core/errors.js";
import type { Json } from "../../core/json.js";
import type { Model } from "../../core/model.js";
import { silentReporter, type Reporter } from "../../core/reporter.js";
import { draftFile, writeAtomically, writeJson } from "../../io/atomic.js";
import { DOMAIN_FILE, entryOf, type GoalEntry, type SampleValues } from "./domain-file.js";
import { readText } from "../../io/text.js";
import { isSayable } from "./fit.js";
import { loggedTurnLine, type LoggedTurn } from "./logged-turns.js";
import { choicesOf } from "./schema.js";
import { findSource } from "./script/links.js";
import { buildGoal, type Goal } from "./goals.js";
import { scaffold } from "./scaffold.js";
import { distinct, speaksForItself } from "./schema-values.js";
import { readToolList, type Skipped, type ToolList } from "./tool-list.js";
import { fitSamples } from "./toolbox.js";
import { readIntents, type Intent } from "./wording/intent.js";
import { writeValues } from "./writer.js";

const FILE_NAMES = {
  tools: "tools.json",
  values: "values.json",
  system: "system.md",
  turns: "turns.jsonl",
};

export interface InitOptions {
  /** An OpenAI tools array, an MCP `tools/list` reply, or function definitions one a line. */
  tools?: string;
  /** A text file with the app's system prompt. */
  system?: string;
  /** What the user's logs taught. Files that are named here come before it. */
  learned?: Learned;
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

export interface Learned {
  /** The file of logs, for messages. */
  source: string;
  /** Tool definitions as the logs hold them. */
  tools?: Json[];
  system?: string;
  values: SampleValues;
  /** Entries for the domain file, by tool. */
  goals: Record<string, GoalEntry>;
  turns: Iterable<LoggedTurn> | AsyncIterable<LoggedTurn>;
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
  const { out, writer, learned, reporter = silentReporter } = options;
  const { tools, skipped } = await toolsOf(options);
  const system = options.system === undefined ? learned?.system : readSystem(options.system);
  const samples = options.values
    ? fitSamples(options.values, tools, ({ place, problem }) =>
        reporter.warn(`${place}: ${problem} Its values are left out.`),
      )
    : {};
  if (learned) addLearnedValues(learned.values, tools, samples);
  const names = freeNames(options);
  if (writer) await addWrittenValues(writer, tools, samples, reporter);

  const goals = goalsOf(tools, samples).filter((goal) => {
    const reason = obstacleTo(goal);
    if (reason) skipped.push({ tool: goal.tool.name, reason });
    return !reason;
  });
  if (goals.length === 0) {
    const reasons = skipped.map(({ tool, reason }) => `${tool} is skipped, since ${reason}`);
    throw new InputError(`No tool can be a goal: ${reasons.slice(0, 3).join("; ")}.`, {
      place: options.tools ?? learned?.source,
      fix: "Give sample values with --values, or write a TypeScript domain.",
    });
  }
  const needsValues = goals.flatMap((goal) => standIns(goal, samples));
  const file = join(out, DOMAIN_FILE);
  const listed = tools.map(({ name, description, parameters, given }) => ({
    type: "function",
    function: { name, description, parameters, ...given },
  }));
  writeJson(join(out, names.tools), listed);
  writeJson(join(out, names.values), samples);
  if (system) writeAtomically(join(out, names.system), `${system}\n`);
  if (learned) await writeTurns(join(out, names.turns), learned.turns);
  // The domain file comes last, so that a folder which has one is whole.
  writeAtomically(
    file,
    scaffold({
      name: basename(resolve(out)) || "tools",
      files: { ...names, system: system && names.system, turns: learned && names.turns },
      entries: entriesOf(goals, learned),
      goals,
      skipped,
      needsValues,
    }),
  );
  return { file, goals: goals.map(({ tool }) => tool.name), skipped, needsValues };
}

async function toolsOf({ tools, learned }: InitOptions): Promise<ToolList> {
  if (tools !== undefined) return readToolList(tools);
  throw new InputError(learned ? "The logs don't list their tools." : "No tools are given.", {
    place: learned?.source,
    fix: "Add --tools FILE.",
  });
}

function readSystem(path: string): string {
  const system = readText(path).trim();
  if (system) return system;
  throw new InputError("The system prompt is empty.", {
    place: path,
    fix: "Write it in this file, or leave out --system.",
  });
}

/** A logged value may break its schema, and is then no sample. */
function addLearnedValues(
  values: SampleValues,
  tools: readonly Tool[],
  samples: SampleValues,
): void {
  for (const { name: tool, parameters } of tools) {
    for (const [name, schema] of Object.entries(parameters.properties)) {
      const logged = entryOf(entryOf(values, tool), name)?.filter((one) => isSayable(one, schema));
      if (!logged?.length || choicesOf(schema)) continue;
      const own = entryOf(samples, tool) ?? {};
      samples[tool] = { ...own, [name]: distinct([...(entryOf(own, name) ?? []), ...logged]) };
    }
  }
}

async function writeTurns(path: string, turns: Learned["turns"]): Promise<void> {
  const file = draftFile(path);
  try {
    for await (const turn of turns) file.write(loggedTurnLine(turn));
    file.commit();
  } finally {
    file.discard();
  }
}

/** What the logs taught, with the marks and links that the tool list shows. */
function entriesOf(goals: readonly Goal[], learned?: Learned): Record<string, GoalEntry> {
  const tools = [...new Set(goals.map(({ tool }) => tool))];
  const entries: Record<string, GoalEntry> = {};
  for (const { tool, parameters } of goals) {
    const entry = entryOf(entries, tool.name) ??
      structuredClone(entryOf(learned?.goals, tool.name)) ?? { parameters: {} };
    entries[tool.name] = { ...entry, ...(tool.confirm && { confirm: true }) };
    for (const { name, schema } of parameters.filter(({ isRequired }) => isRequired)) {
      const from = findSource(tool, { name, description: String(schema.description) }, tools);
      if (from) entry.parameters[name] = { from, ...entryOf(entry.parameters, name) };
    }
  }
  return entries;
}

/** Names for the copies, such that none of the user's files is lost. */
function freeNames(options: InitOptions): typeof FILE_NAMES {
  const { out, force, tools, values, system, learned } = options;
  const file = join(out, DOMAIN_FILE);
  if (existsSync(file) && !force) {
    throw new InputError("A domain is here already, and it may hold your edits.", {
      place: file,
      fix: "Choose another --out, or add --force to replace it.",
    });
  }
  const inputs = [tools, values, system, learned?.source].flatMap((path) =>
    path ? resolve(path) : [],
  );
  const free = (name: string): string => {
    const path = resolve(out, name);
    const isTaken = inputs.includes(path) || (existsSync(path) && !existsSync(file));
    return isTaken ? free(`domain.${name}`) : name;
  };
  return {
    tools: free(FILE_NAMES.tools),
    values: free(FILE_NAMES.values),
    system: free(FILE_NAMES.system),
    turns: free(FILE_NAMES.turns),
  };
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

/** Why no task can have this goal, if none can. */
function obstacleTo({ parameters }: Goal): string | undefined {
  const lacking = parameters.find(({ isRequired, values }) => isRequired && values().length === 0);
  return lacking && `no value could be made for ${lacking.name}, which needs sample values`;
}
