import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tt-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name: string, contents: string | Uint8Array) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return path;
}

export const toJsonl = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const readJsonFile = (...parts: string[]) =>
  JSON.parse(readFileSync(join(...parts), "utf8"));

export const readJsonl = (...parts: string[]) =>
  readFileSync(join(...parts), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
