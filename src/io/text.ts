import { isUtf8 } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { InputError } from "../core/errors.js";
import { explainFileError, onFile } from "./file-errors.js";

const MEGABYTE = 1_000_000;
/** For files that are read whole. JavaScript strings end at 537 million characters. */
const MAX_FILE_BYTES = 500 * MEGABYTE;
export const MAX_LINE_BYTES = 16 * MEGABYTE;

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** The line was not valid UTF-8, and was read as Windows-1252. */
  isLegacy: boolean;
}

/** A whole file as text with LF line ends, from UTF-8, UTF-16 or Windows-1252. */
export function readText(path: string): string {
  if (onFile(path, () => statSync(path)).size > MAX_FILE_BYTES) {
    throw new InputError(`The file is larger than ${MAX_FILE_BYTES / MEGABYTE} MB.`, {
      place: path,
      fix: "Split it into smaller files.",
    });
  }
  const bytes = onFile(path, () => readFileSync(path));
  const wide = wideEncoding(path, bytes);
  const text = wide ? new TextDecoder(wide).decode(bytes) : decodeNarrow(bytes).text;
  return text.replace(/\r+\n|\r/g, "\n");
}

/** Streams a file's lines, in the same encodings as `readText`. Blank lines are included. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  let number = 0;
  let pieces: Buffer[] = [];
  let size = 0;
  let lineEnd: number | undefined;

  function hold(piece: Buffer): void {
    pieces.push(piece);
    size += piece.length;
    if (size <= MAX_LINE_BYTES) return;
    throw new InputError(`The line is longer than ${MAX_LINE_BYTES / MEGABYTE} MB.`, {
      place: `${path}, line ${number + 1}`,
      fix: "Put one record on each line.",
    });
  }

  function takeLine(): Line {
    let bytes = pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
    while (bytes.at(-1) === CARRIAGE_RETURN) bytes = bytes.subarray(0, -1);
    [pieces, size] = [[], 0];
    return { number: ++number, ...decodeNarrow(bytes) };
  }

  for await (const chunk of readNarrowChunks(path)) {
    // Classic Mac files end their lines with a carriage return alone.
    const isMac = lineEnd === undefined && !chunk.includes(LINE_FEED) && hasInnerReturn(chunk);
    lineEnd ??= isMac ? CARRIAGE_RETURN : LINE_FEED;
    let start = 0;
    for (let end = chunk.indexOf(lineEnd); end >= 0; end = chunk.indexOf(lineEnd, start)) {
      hold(chunk.subarray(start, end));
      yield takeLine();
      start = end + 1;
    }
    if (start < chunk.length) hold(chunk.subarray(start));
  }
  if (size > 0) yield takeLine();
}

function hasInnerReturn(chunk: Buffer): boolean {
  return chunk.subarray(0, -1).includes(CARRIAGE_RETURN);
}

/** The file's bytes, with UTF-16 turned into UTF-8. */
async function* readNarrowChunks(path: string): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isFirst = true;
  try {
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      const wide = isFirst && wideEncoding(path, chunk);
      if (wide) decoder = new TextDecoder(wide);
      isFirst = false;
      yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
    }
  } catch (error) {
    throw explainFileError(error, path);
  }
}

/** Tells UTF-16 by its byte-order mark, or by the zero byte of its first character. */
function wideEncoding(path: string, head: Buffer): "utf-16le" | "utf-16be" | undefined {
  const signature = head.toString("hex", 0, 4);
  if (/^(?:504b0304|d0cf11e0|1f8b|fffe0000|0000)/.test(signature)) {
    throw new InputError("This is a workbook, an archive or other data that is not plain text.", {
      place: path,
      fix: "Unpack it, or save it as UTF-8 text, such as CSV or JSONL.",
    });
  }
  if (signature.startsWith("fffe") || head[1] === 0) return "utf-16le";
  return signature.startsWith("feff") || head[0] === 0 ? "utf-16be" : undefined;
}

function decodeNarrow(bytes: Buffer): { text: string; isLegacy: boolean } {
  if (isUtf8(bytes)) return { text: bytes.toString().replace(/^\uFEFF+/, ""), isLegacy: false };
  // Without `stream`, some Node releases decode this as Latin-1, which lacks curly quotes.
  return { text: new TextDecoder("windows-1252").decode(bytes, { stream: true }), isLegacy: true };
}
