// Turns a tuned model into the files that llama.cpp and Ollama load.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { findWeights } from "../src/io/models/source.js";
import { InputError } from "../src/core/errors.js";
import { silentReporter, type Reporter } from "../src/core/reporter.js";
import { cachePath } from "../src/io/folders.js";
import { withFolderLock } from "../src/io/lock.js";
import { ensurePython } from "../src/io/python/environment.js";
import { parseEvent, startScript, workerPath } from "../src/io/python/script.js";
import { statusEventSchema, warningEventSchema } from "../src/io/python/script.js";

export const PRECISIONS = ["q8_0", "f16", "bf16", "f32"] as const;

const eventSchema = z.union([statusEventSchema, warningEventSchema]);

export interface ExportOptions {
  /** A fine-tune's folder, or `local:REPO_OR_DIR`. */
  model: string;
  out: string;
  /** Of the weights. The default, "q8_0", is 8 bits. */
  precision?: (typeof PRECISIONS)[number];
  reporter?: Reporter;
}

export interface ExportedModel {
  gguf: string;
  modelfile: string;
  bytes: number;
}

/** Writes model.gguf, with the chat template inside, and a Modelfile for Ollama. */
export async function exportGguf(options: ExportOptions): Promise<ExportedModel> {
  const { model, out, precision = "q8_0", reporter = silentReporter } = options;
  const name = findWeights(model, "export");
  const gguf = join(out, "model.gguf");
  const modelfile = join(out, "Modelfile");
  refuseToOverwrite(gguf, modelfile);
  await withFolderLock(out, async () => {
    const cache = cachePath("converter");
    const args = [workerPath("main.py"), "export", name, resolve(out), precision, cache];
    await startScript(await ensurePython(reporter), args, (line) => {
      const event = parseEvent(eventSchema, line);
      if (event) reporter[event.event === "warning" ? "warn" : "info"](event.message);
    }).finished;
  });
  return { gguf, modelfile, bytes: statSync(gguf).size };
}

/** An earlier export may be replaced, but not files that came from elsewhere. */
function refuseToOverwrite(gguf: string, modelfile: string): void {
  const taken = [modelfile, gguf].find((file) => existsSync(file));
  if (taken === undefined) return;
  if (taken === modelfile && readFileSync(taken, "utf8").startsWith("# Written by tt export"))
    return;
  throw new InputError("The export would overwrite this file, which tt did not write.", {
    place: taken,
    fix: "Choose another --out.",
  });
}
