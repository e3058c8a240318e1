// Text files in UTF-8, UTF-16 or Windows-1252. The encoding follows from the bytes by rule, since
// statistical detectors misread a short file, or one whose first accent comes late.
import { isUtf8 } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import iconv from "iconv-lite";
import { InputError } from "../core/errors.js";
import { explainFileError, onFile } from "./file-errors.js";

/** For files that are read whole. JavaScript strings end at 537 million characters. */
const MAX_FILE_BYTES = 500_000_000;
export const MAX_LINE_BYTES = 16_000_000;

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** The line was not valid UTF-8, and was read as Windows-1252. */
  isLegacy: boolean;
}

/** A whole file as text with LF line ends. */
export function readText(path: string): string {
  if (onFile(path, () => statSync(path)).size > MAX_FILE_BYTES) {
    throw new InputError("The file is larger than 500 MB.", {
      place: path,
      fix: "Split it into smaller files.",
    });
  }
  const bytes = onFile(path, () => readFileSync(path));
  return decode(bytes, isUtf16(path, bytes)).replace(/\r+\n|\r/g, "\n");
}

/** Streams a file's lines, blank ones included. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  let number = 0;
  const input = Readable.from(readChunks(path));
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      const bytes = Buffer.from(line, "latin1");
      yield { number: ++number, text: decode(bytes), isLegacy: !isUtf8(bytes) };
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw explainFileError(error, path);
    throw new InputError("The line is longer than 16 MB.", {
      place: `${path}, line ${number + 1}`,
      fix: "Put one record on each line.",
    });
  } finally {
    input.destroy();
  }
}

/** One character a byte, so that each line can be decoded by itself. UTF-16 becomes UTF-8 first. */
async function* readChunks(path: string): AsyncGenerator<string> {
  let utf16: ReturnType<typeof iconv.getDecoder> | false | undefined;
  let sinceLineEnd = 0;
  for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
    utf16 ??= isUtf16(path, bytes) && iconv.getDecoder("utf-16");
    const chunk = (utf16 ? Buffer.from(utf16.write(bytes)) : bytes).toString("latin1");
    sinceLineEnd = /[\r\n]/.test(chunk) ? 0 : sinceLineEnd + chunk.length;
    if (sinceLineEnd > MAX_LINE_BYTES) throw new RangeError();
    // Text mode on Windows can double the carriage return, and that is still one line end.
    yield chunk.replace(/\r\r+\n/g, "\n");
  }
  if (utf16) yield Buffer.from(utf16.end() ?? "").toString("latin1");
}

function decode(bytes: Buffer, isWide = false): string {
  const encoding = isWide ? "utf-16" : isUtf8(bytes) ? "utf-8" : "windows-1252";
  return iconv.decode(bytes, encoding).replace(/^\uFEFF+/, "");
}

/** By a byte-order mark, or a zero byte in the first character. Refuses what is not text at all. */
function isUtf16(path: string, head: Buffer): boolean {
  const signature = head.toString("hex", 0, 4);
  if (/^(?:504b0304|d0cf11e0|1f8b|fffe0000|0000)/.test(signature)) {
    throw new InputError("This is a workbook, an archive or other data that is not plain text.", {
      place: path,
      fix: "Unpack it, or save it as UTF-8 text, such as CSV or JSONL.",
    });
  }
  return /^(?:fffe|feff|00|..00)/.test(signature);
}
