import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf, ToolkitError, unlessThrown } from "../../../src/core/errors.js";
import { writeJson } from "../../../src/io/atomic.js";
import { readStored } from "../../../src/io/jsonl.js";
import { ensurePython } from "../../../src/io/python/environment.js";
import { startScript, type Script } from "../../../src/io/python/script.js";
import type { JobSpec, JobStatus, Provider, ProviderContext } from "../provider.js";
import { parseWorkerEvent, WORKER_OUTPUTS } from "../shared/worker-protocol.js";
import { shellCommand, trainingArguments } from "./launch.js";
import { jobEventOf, workerJobOf, workerResultIn } from "../shared/worker-job.js";

const RUN_VERSION = 1;
const CANCEL_POLL_MILLISECONDS = 500;

/** The state of the last run. It is on disk so that another `tt` can watch it, or cancel it. */
const runSchema = z.object({
  version: z.literal(RUN_VERSION),
  state: z.enum(["running", "interrupted", "succeeded", "failed", "cancelled"]),
  /** Of the `tt` that started the run. The run ends when that process does. */
  pid: z.int().positive(),
  error: z.object({ message: z.string(), badInput: z.boolean() }).optional(),
});

type Run = z.infer<typeof runSchema>;

const runFile = (spec: JobSpec): string => join(spec.folder, "inputs", "run.json");

function readRun(spec: JobSpec): Run | undefined {
  const path = runFile(spec);
  return existsSync(path) ? readStored(path, runSchema, RUN_VERSION) : undefined;
}

function saveRun(spec: JobSpec, run: Pick<Run, "state" | "error">): void {
  writeJson(runFile(spec), { version: RUN_VERSION, pid: process.pid, ...run });
}

/** Trains on this machine, in a Python process that ends when this one does. */
export function openLocalProvider({ reporter, emit }: ProviderContext): Provider {
  let current: { script: Script; ended: Promise<void> } | undefined;

  function start(spec: JobSpec, python: string, args: string[]): void {
    let outcome: Pick<Run, "state" | "error"> = { state: "interrupted" };
    saveRun(spec, { state: "running" });
    const script = startScript(python, args, (line) => {
      const event = parseWorkerEvent(line);
      if (event?.event === "done") outcome = { state: "succeeded" };
      const jobEvent = event && jobEventOf(event);
      if (jobEvent) emit(jobEvent);
    });
    // A folder that was deleted or damaged is as good as cancelled.
    const isWanted = (): boolean => unlessThrown(() => readRun(spec))?.state === "running";
    const watcher = setInterval(() => isWanted() || script.stop(), CANCEL_POLL_MILLISECONDS);
    const ended = script.finished
      .catch((error: unknown) => {
        const badInput = error instanceof InputError;
        outcome = { state: "failed", error: { message: messageOf(error), badInput } };
      })
      .then(() => {
        clearInterval(watcher);
        if (isWanted()) saveRun(spec, outcome);
      });
    // It can fail only to save the outcome, and `status` then reports that.
    ended.catch(() => {});
    current = { script, ended };
  }

  async function close(): Promise<void> {
    await current?.script.stop();
    await current?.ended;
  }

  return {
    async submit(spec) {
      const jobFile = join(spec.folder, "inputs", "worker-job.json");
      const args = await trainingArguments(jobFile, spec.settings);
      const python = await ensurePython(reporter);
      writeJson(jobFile, workerJobOf(spec));
      rmSync(join(spec.folder, WORKER_OUTPUTS.summary), { force: true });
      if ((spec.settings.machines ?? 1) > 1) {
        const theirs = await trainingArguments(jobFile, spec.settings, "RANK");
        reporter.info(
          "Run this on each other machine, with RANK counting from 1:\n" +
            shellCommand([python, ...theirs]),
        );
      }
      start(spec, python, args);
      return spec.id;
    },

    async status(spec): Promise<JobStatus> {
      // Rethrows a failure to save the outcome, without waiting for a run that is still going.
      await Promise.race([current?.ended, undefined]);
      const run = readRun(spec);
      if (!run || (run.state === "running" && !isAlive(run.pid))) return { state: "interrupted" };
      if (!run.error) return { state: run.state };
      const kind = run.error.badInput ? InputError : ToolkitError;
      return { state: run.state, error: new kind(run.error.message) };
    },

    async cancel(spec) {
      const state = readRun(spec)?.state ?? "interrupted";
      if (state === "running" || state === "interrupted") saveRun(spec, { state: "cancelled" });
      await close();
    },

    collect: async (spec) => workerResultIn(spec.folder),
    close,
  };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
