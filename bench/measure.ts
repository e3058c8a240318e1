import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError, ToolkitError } from "../src/core/errors.js";
import { packagePath } from "../src/io/folders.js";

export interface Measurement {
  name: string;
  value: number;
  unit: string;
  /** The bar, where there is one. */
  atMost?: number;
  atLeast?: number;
}

export interface Cost {
  seconds: number;
  /** The peak resident set. */
  megabytes: number;
}

/** Real data is read in place, beside the checkout. Undefined where it is absent. */
export function sharedPath(...parts: string[]): string | undefined {
  const path = packagePath("..", "shared", ...parts);
  if (existsSync(path)) return path;
  console.warn(`../shared/${parts.join("/")} is absent, so what needs it is skipped.`);
  return undefined;
}

/** Reports an expected failure as the command does, with no stack trace. */
export async function runBenchmark(main: () => Promise<void>): Promise<void> {
  await main().catch((error: unknown) => {
    if (!(error instanceof ToolkitError)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  });
}

export async function inScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "tt-bench-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Times a fresh Node process from start to exit. It must succeed. */
export function measureNode(args: string[], env: NodeJS.ProcessEnv = {}): Promise<Cost> {
  return inScratchFolder(async (folder) => {
    const peakFile = join(folder, "peak");
    const probe = packagePath("bench", "peak-memory.cjs");
    const start = performance.now();
    const child = spawn(process.execPath, ["--require", probe, ...args], {
      env: { ...process.env, ...env, PEAK_MEMORY_FILE: peakFile },
      stdio: ["ignore", "ignore", "pipe"],
    });
    let errors = "";
    child.stderr.on("data", (text: Buffer) => (errors += String(text)));
    const [status] = await once(child, "close");
    const seconds = (performance.now() - start) / 1000;
    if (status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${errors}`);
    return { seconds, megabytes: (Number(readFileSync(peakFile, "utf8")) * 1024) / 1e6 };
  });
}

/** Times the built command. */
export function measureCommand(args: string[], env: NodeJS.ProcessEnv = {}): Promise<Cost> {
  return measureNode([packagePath("dist", "cli", "main.js"), ...args], env);
}

/** The run of middle duration, of `count`. */
export async function medianOf(count: number, measure: () => Promise<Cost>): Promise<Cost> {
  const costs: Cost[] = [];
  while (costs.length < count) costs.push(await measure());
  return median(costs);
}

export function median(costs: readonly Cost[]): Cost {
  return costs.toSorted((a, b) => a.seconds - b.seconds)[costs.length >> 1] as Cost;
}
