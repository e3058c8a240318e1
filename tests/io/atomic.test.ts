import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { draftFile } from "../../src/io/atomic.js";
import { printable } from "../../src/io/terminal.js";
import { scratchFile, scratchFolder } from "../support/files.js";

test("a file keeps its old contents until the draft is committed", () => {
  const path = scratchFile("file.txt", "old");
  const draft = draftFile(path);
  draft.write("x".repeat(100_000));
  expect(readFileSync(path, "utf8")).toBe("old");
  draft.commit();
  draft.discard();
  expect(readFileSync(path, "utf8")).toHaveLength(100_000);
});

test("a discarded draft takes the folders that it made with it", () => {
  const folder = scratchFolder();
  draftFile(join(folder, "a", "b", "file.txt")).discard();
  expect(readdirSync(folder)).toEqual([]);
});

test("escape codes don't reach a terminal", () => {
  expect(printable("a\u001B[2Jb\n")).toBe("a\uFFFD[2Jb\n");
});
