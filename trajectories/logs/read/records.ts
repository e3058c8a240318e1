// The records of a log file. A line that is not JSON is skipped, since logs get cut short.
import { InputError, orUndefined } from "../../../src/core/errors.js";
import { parseJsonLine, readJson } from "../../../src/io/jsonl.js";
import { readLines } from "../../../src/io/text.js";

export interface LogRecord {
  line: number;
  /** Parses the line. Throws an `InputError` whose problem names what is skipped. */
  read(): unknown;
}

export async function* readRecords(path: string): AsyncGenerator<LogRecord> {
  let isFirst = true;
  for await (const { number, text } of readLines(path)) {
    if (text.trim() === "") continue;
    if (isFirst && opensDocument(text)) {
      const document = readJson(path);
      const items = Array.isArray(document) && !isMessage(document[0]) ? document : [document];
      yield* items.map((item, index) => ({ line: index + 1, read: () => item }));
      return;
    }
    isFirst = false;
    yield { line: number, read: () => parseLine(text) };
  }
}

/** A JSON array or an indented object. A list of messages on one line is a line like any other. */
function opensDocument(text: string): boolean {
  if (/^\s*\{\s*$/.test(text)) return true;
  return /^\s*\[\s*(?:$|[[{])/.test(text) && !/^\s*\[\s*\{\s*"(?:role|from|content)"/.test(text);
}

function isMessage(value: unknown): boolean {
  return typeof value === "object" && value !== null && ("role" in value || "from" in value);
}

function parseLine(text: string): unknown {
  // Lines that were cut from an array keep their commas.
  const value = orUndefined(() => parseJsonLine(text.trimEnd().replace(/,$/, "")));
  if (value !== undefined) return value;
  throw new InputError("a line that is cut short, nests too deep or is not JSON");
}
