// A run's answers as `tt score` takes them, without the data's own sentences.
import { readFileSync } from "node:fs";
import { readResults, readRun } from "../../eval/results/records.js";
import { writeLines } from "../../src/io/jsonl.js";
import type { Run } from "./run.js";

/** A reply that shares this many words in a row with the data is reciting it. */
const RECITED_WORDS = 8;
/** These words seldom decide a score. Rescore the masked answers before you publish them. */
const FILLER = /\b(you|the|a)\b/g;

export async function keepPredictions(
  { logs, decisions }: Run["inputs"],
  runFolder: string,
  agent: string,
  path: string,
): Promise<void> {
  const data = new Set([logs, decisions].flatMap((file) => phrasesOf(readFileSync(file, "utf8"))));
  const masked = (text: string): string =>
    phrasesOf(text).some((phrase) => data.has(phrase)) ? text.replaceAll(FILLER, "_") : text;
  const results = await readResults(runFolder, readRun(runFolder));
  const rows = [...results.values()]
    .filter((result) => result.agent === agent)
    .map(({ id, message }) => ({
      id,
      message: { ...message, content: masked(message?.content ?? "") },
    }));
  writeLines(path, rows);
}

function phrasesOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\w']+/g) ?? [];
  return words.slice(RECITED_WORDS - 1).map((_, at) => words.slice(at, at + RECITED_WORDS).join());
}
