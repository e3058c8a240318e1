import { statSync } from "node:fs";
import { attempt, InputError, orUndefined } from "../../src/core/errors.js";
import { leavesOf, stringifyJson, type Json } from "../../src/core/json.js";
import { parseJsonLine, readJson } from "../../src/io/jsonl.js";
import { readLines, type Line } from "../../src/io/text.js";
import type { Finding } from "./example.js";
import { layoutOf, type Layout } from "./layouts.js";

/** A JSON array cannot be streamed, and is read whole up to this size. */
const MAX_ARRAY_BYTES = 20_000_000;
const ROWS_THAT_DECIDE_LAYOUT = 15;

export interface Row {
  /** From 1. In a file that is one JSON array, the position in it. */
  line: number;
  text: string;
  value?: Json;
  unreadable?: Finding;
}

/** A file's rows, and the commonest layout of the first few, so that one odd row can't decide it. */
export async function openRows(
  path: string,
): Promise<{ layout: Layout; head: Row[]; rest: AsyncIterable<Row> | Row[] }> {
  const rest = readRows(path);
  let head: Row[] = [];
  while (head.length < ROWS_THAT_DECIDE_LAYOUT) {
    const next = await rest.next();
    if (next.done) break;
    head.push(next.value);
  }
  const items = /^(?:\[|\{$)/.test(head[0]?.text ?? "") ? readArray(path) : undefined;
  if (items) {
    await rest.return(undefined);
    head = items.map((item, at) => parseRow({ number: at + 1, text: stringifyJson(item) }));
  }
  const layouts = head
    .slice(0, ROWS_THAT_DECIDE_LAYOUT)
    .flatMap((row) => layoutOf(row.value) ?? []);
  const votes = (layout: Layout): number => layouts.filter((each) => each === layout).length;
  const [layout = "chat"] = layouts.toSorted((a, b) => votes(b) - votes(a));
  return { layout, head, rest: items ? [] : rest };
}

async function* readRows(path: string): AsyncGenerator<Row> {
  for await (const line of readLines(path)) {
    if (line.text.trim() !== "") yield parseRow(line);
  }
}

function parseRow(source: Omit<Line, "isLegacy"> & Partial<Line>): Row {
  const { number: line, isLegacy } = source;
  const text = source.text.trim();
  const refuse = (problem: string, fix = ""): Row => ({ line, text, unreadable: { problem, fix } });
  // Elsewhere we guess the encoding. Here a wrong guess would be trained into a model.
  if (isLegacy) return refuse("The line is not valid UTF-8.", "Save the file as UTF-8.");
  const value = attempt(() => parseJsonLine(text) as Json);
  if (value instanceof InputError) return refuse(value.problem, value.fix);
  if (/\\ud[89a-f]/i.test(text) && leavesOf(value).some((leaf) => /\p{Cs}/u.test(String(leaf)))) {
    return refuse(
      "The line holds half of a surrogate pair, which UTF-8 cannot encode.",
      "Remove the lone \\ud… escape, which is usually an emoji cut in two.",
    );
  }
  return { line, text, value };
}

function readArray(path: string): unknown[] | undefined {
  const file = statSync(path);
  if (!file.isFile() || file.size > MAX_ARRAY_BYTES) return undefined;
  return orUndefined(() => [readJson(path)].flat());
}
