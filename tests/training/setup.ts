import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { TestProject } from "vitest/node";
import { packagePath } from "../../src/io/folders.js";
import { ensurePython } from "../../src/io/python/environment.js";
import { workerPath } from "../../src/io/python/script.js";
import { terminalReporter } from "../../src/io/terminal.js";

/** Runs the pinned Python in this folder, with the worker's modules in reach. */
export async function python(...args: string[]) {
  const env = { ...process.env, PYTHONPATH: workerPath(), PYTHONDONTWRITEBYTECODE: "" };
  const cwd = packagePath("tests", "training");
  return promisify(execFile)(await ensurePython(terminalReporter()), args, { cwd, env });
}

/** Installs Python if need be, and saves the tiny models once for all the files. */
export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "tt-models-"));
  await python("tiny_model.py", folder);
  project.provide("tinyModels", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
