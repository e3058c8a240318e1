// Look-ups are the only tools that ever run. An empty result makes a detail infeasible.
import { resolve } from "node:path";
import type { Call, Tool, ToolResult } from "../../core/calls/call.js";
import { at, InputError, messageOf, quote, ToolkitError } from "../../core/errors.js";
import { fingerprintOf } from "../../core/hash.js";
import { canonicalJson, isObject, type Json, type JsonObject } from "../../core/json.js";
import type { Slots } from "../../core/task/task.js";
import { importModule } from "../../io/modules.js";
import { readText } from "../../io/text.js";
import { entryOf, unknownName, type LookupEntry } from "./domain-file.js";
import { fixedArgumentsOf, type Goal } from "./goals.js";
import { readRows } from "./rows.js";
import { fieldsIn } from "../../wording/template.js";

const HANDLER_SECONDS = 30;

/** The default export of a handler module: the rows that match a call's arguments. */
export type LookupHandler = (args: JsonObject) => JsonObject[] | Promise<JsonObject[]>;

export interface Lookup {
  tool: Tool;
  /** The slot that an empty result makes infeasible. */
  blames: string;
  question?: string;
  /** The names of the goals that it serves. */
  goals: readonly string[];
  /** The slot that fills each parameter. */
  slotOf: ReadonlyMap<string, string>;
  /** All of the rows, unless a handler holds them. */
  rows?: readonly JsonObject[];
  /** Changes with the rows or the handler's source. */
  fingerprint: string;
  find: LookupHandler;
}

export async function openLookup(
  tool: Tool,
  entry: LookupEntry,
  goals: readonly Goal[],
  { folder, place }: { folder: string; place: string },
): Promise<Lookup> {
  const links = at(place, () => linkToGoals(tool, entry, goals));
  const path = resolve(folder, entry.rows ?? entry.handler ?? "");
  const common = { tool, blames: entry.blames, question: entry.question, ...links };
  if (!entry.rows)
    return { ...common, fingerprint: fingerprintOf(readText(path)), find: await openHandler(path) };
  const rows = await readRows(path, tool);
  return { ...common, rows, fingerprint: fingerprintOf(rows), find: indexRows(rows, tool) };
}

function linkToGoals(
  tool: Tool,
  entry: LookupEntry,
  goals: readonly Goal[],
): Pick<Lookup, "goals" | "slotOf"> {
  const names = Object.keys(tool.parameters.properties);
  for (const name of Object.keys(entry.arguments ?? {})) {
    if (!names.includes(name)) throw unknownName("parameter", name, names);
  }
  const slotOf = new Map(names.map((name) => [name, entryOf(entry.arguments, name) ?? name]));
  const slots = [...slotOf.values()];
  for (const slot of [entry.blames, ...fieldsIn(entry.question ?? "")]) {
    if (!slots.includes(slot)) throw unknownName("argument of the look-up", slot, slots);
  }
  const needed = neededSlots({ tool, slotOf });
  const lackOf = (goal: Goal): string | undefined =>
    [...needed, entry.blames].find((slot) => !goal.parameters.some(({ name }) => name === slot));
  const served =
    entry.for?.map((name) => {
      const goal = goals.find((candidate) => candidate.tool.name === name);
      if (!goal)
        throw unknownName(
          "goal",
          name,
          goals.map((known) => known.tool.name),
        );
      return goal;
    }) ?? goals.filter((goal) => lackOf(goal) === undefined);
  const unfit = (served.length > 0 ? served : goals).find(lackOf);
  if (unfit) {
    throw new InputError(
      `${tool.name} needs ${lackOf(unfit)}, which the user never gives for ${unfit.tool.name}.`,
      {
        fix: 'Map it to one of the goal\'s parameters under "arguments". An argument that only another tool can supply needs a TypeScript domain.',
      },
    );
  }
  return { goals: served.map((goal) => goal.tool.name), slotOf };
}

function neededSlots({ tool, slotOf }: Pick<Lookup, "tool" | "slotOf">): string[] {
  const fixed = fixedArgumentsOf(tool);
  return (tool.parameters.required ?? []).flatMap((name) =>
    Object.hasOwn(fixed, name) ? [] : (slotOf.get(name) ?? []),
  );
}

/** The look-up's call, once the slots hold all that it requires. */
export function lookupCall(lookup: Lookup, slots: Slots): Call | undefined {
  if (!neededSlots(lookup).every((slot) => Object.hasOwn(slots, slot))) return undefined;
  const args = fixedArgumentsOf(lookup.tool);
  for (const [name, slot] of lookup.slotOf) {
    const value = entryOf(slots, slot);
    if (value !== undefined) args[name] = value;
  }
  return { tool: lookup.tool.name, args };
}

export async function runLookup(lookup: Lookup, args: JsonObject): Promise<ToolResult> {
  const rows = await lookup.find(args);
  return { status: rows.length > 0 ? "ok" : "empty", data: { count: rows.length }, rows };
}

/** A row matches when each argument that has a column equals its cell, whatever the case. */
function indexRows(rows: readonly JsonObject[], tool: Tool): LookupHandler {
  const keyOf = (value: Json): string =>
    (typeof value === "object" ? canonicalJson(value) : String(value))
      .normalize("NFKC")
      .trim()
      .toLowerCase();
  const indexes = new Map<string, Map<string, Set<JsonObject>>>();
  for (const row of rows) {
    for (const name of Object.keys(tool.parameters.properties)) {
      const cell = entryOf(row, name);
      if (cell === undefined) continue;
      const index = indexes.get(name) ?? new Map<string, Set<JsonObject>>();
      indexes.set(name, index);
      for (const key of [cell].flat().map(keyOf))
        index.set(key, (index.get(key) ?? new Set()).add(row));
    }
  }
  return (args) => {
    const [smallest, ...others] = Object.entries(args)
      .filter(([name, value]) => value !== null && indexes.has(name))
      .flatMap(([name, value]) =>
        [value].flat().map((item) => indexes.get(name)?.get(keyOf(item)) ?? new Set<JsonObject>()),
      )
      .sort((first, second) => first.size - second.size);
    return [...(smallest ?? rows)].filter((row) => others.every((matches) => matches.has(row)));
  };
}

async function openHandler(path: string): Promise<LookupHandler> {
  const handler = await importModule(path);
  const fix = "Export a default function that takes the arguments and returns a list of rows.";
  if (typeof handler !== "function")
    throw new InputError("The default export is not a function.", { place: path, fix });
  return async (args) => {
    let timer: NodeJS.Timeout | undefined;
    const tooLate = new Promise((_, reject) => {
      timer = setTimeout(
        reject,
        HANDLER_SECONDS * 1000,
        new Error(`no reply in ${HANDLER_SECONDS} s`),
      );
    });
    let rows: unknown;
    try {
      rows = await Promise.race([handler(structuredClone(args)), tooLate]);
    } catch (error) {
      throw new ToolkitError(`The handler failed on ${quote(args)}: ${messageOf(error)}.`, {
        place: path,
        fix: "Return an empty list where nothing matches.",
        cause: error,
      });
    } finally {
      clearTimeout(timer);
    }
    if (Array.isArray(rows) && rows.every(isObject)) return rows;
    throw new InputError(`The handler returned ${quote(rows)} for ${quote(args)}.`, {
      place: path,
      fix,
    });
  };
}
