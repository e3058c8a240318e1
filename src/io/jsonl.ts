import { createRequire } from "node:module";
import type { z } from "zod";
import { at, InputError, messageOf } from "../core/errors.js";
import { checkNesting, keepIntegers, parseJson, restoreIntegers, type Json } from "../core/json.js";
import { checkVersion, parseWith } from "../core/schema.js";
import { writeAtomically } from "./atomic.js";
import { readLines, readText } from "./text.js";

// Node and bundlers disagree on this CommonJS package's default export; `require` is the same in all.
const { default: jsonl } = createRequire(import.meta.url)("jsonl-parse-stringify") as {
  default: { parse(text: string): Json[]; stringify(values: unknown[]): string };
};

export interface JsonRecord {
  /** Such as "tasks.jsonl, line 3". */
  place: string;
  value: unknown;
}

/** One line, with its line end. */
export function toJsonLine(value: unknown): string {
  return `${keepIntegers(value, () => jsonl.stringify([value]))}\n`;
}

/** Writes a line for each value, atomically, without holding the whole text in memory. */
export function writeLines<T>(
  path: string,
  values: Iterable<T>,
  toLine: (value: T) => string = toJsonLine,
): void {
  writeAtomically(path, (write) => {
    for (const value of values) write(toLine(value));
  });
}

export function parseJsonLine(text: string): unknown {
  const parse = (): Json => restoreIntegers(text, jsonl.parse(text.trim())[0] as Json);
  return parseChecked(parse, "Put one whole JSON value on each line.");
}

/** Streams the records of a JSONL file. A JSON array or one indented object is read whole. */
export async function* readJsonRecords(path: string): AsyncGenerator<JsonRecord> {
  let isFirst = true;
  for await (const { number, text } of readLines(path)) {
    if (text.trim() === "") continue;
    if (isFirst && /^\s*(?:\[|\{\s*$)/.test(text)) {
      const values = [readJson(path)].flat();
      yield* values.map((value, index) => ({ place: `${path}, item ${index + 1}`, value }));
      return;
    }
    isFirst = false;
    const place = `${path}, line ${number}`;
    yield { place, value: at(place, () => parseJsonLine(text)) };
  }
}

export function readJson(path: string): unknown {
  const text = readText(path);
  const place = (): string => `${path}${lineOfSyntaxError(text)}`;
  return at(place, () => parseChecked(() => parseJson(text), "Correct the JSON."));
}

/** Reads a JSON file of one of `tt`'s formats, refusing one from a later release. */
export function readStored<T>(
  path: string,
  schema: z.ZodType<T>,
  newestVersion: number,
  fix = "Restore the file, or run the command that wrote it again.",
): T {
  const value = readJson(path);
  return at(path, () => {
    checkVersion(value, newestVersion);
    return parseWith(schema, value, fix);
  });
}

function parseChecked(parse: () => unknown, fix: string): unknown {
  let value: unknown;
  try {
    value = parse();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`This is not valid JSON (${messageOf(error)}).`, { fix, cause: error });
  }
  checkNesting(value);
  return value;
}

function lineOfSyntaxError(text: string): string {
  try {
    JSON.parse(text);
    return "";
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    return position ? `, line ${text.slice(0, Number(position)).split("\n").length}` : "";
  }
}
