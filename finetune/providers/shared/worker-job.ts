// Between a provider's terms and the training script's, wherever the script runs.
import { countOf } from "../../../src/core/text/text.js";
import type { JobEvent, JobSpec } from "../provider.js";
import { assistantStyleOf, withDefaultLength } from "./recipe.js";
import { WORKER_JOB_VERSION, workerJobSchema } from "./worker-protocol.js";
import type { WorkerEvent, WorkerJob } from "./worker-protocol.js";
import { findPreset } from "../../inputs/presets.js";

export function workerJobOf(spec: JobSpec): WorkerJob {
  const preset = findPreset(spec.baseModel);
  const chosen = Object.entries(withDefaultLength(spec.settings, spec.prompts)).filter(
    ([name, value]) => value !== undefined && name in workerJobSchema.shape,
  );
  const prompts = Object.entries(spec.prompts);
  return {
    version: WORKER_JOB_VERSION,
    model: preset?.repository ?? spec.baseModel,
    method: spec.method,
    trainFiles: [spec.trainFile],
    validationFiles: spec.validationFile ? [spec.validationFile] : [],
    out: spec.folder,
    promptFingerprints: Object.fromEntries(
      prompts.map(([agent, { fingerprint }]) => [agent, fingerprint]),
    ),
    assistantStyle: assistantStyleOf(spec.prompts),
    ...preset?.settings,
    ...Object.fromEntries(chosen),
  };
}

/** Undefined for what the user need not hear of. */
export function jobEventOf(event: WorkerEvent): JobEvent | undefined {
  const info = (message: string): JobEvent => ({ type: "info", message });
  switch (event.event) {
    case "status":
      return info(event.message);
    case "warning":
      return { type: "warning", message: event.message };
    case "start": {
      const processes = event.processes > 1 ? ` in ${event.processes} processes` : "";
      const examples = countOf(event.examples, "example");
      return info(
        `Training on ${event.device}${processes}: ${examples}, ${event.batchSize} a step`,
      );
    }
    case "resumed":
      return info(`Resuming from step ${event.step}`);
    case "step": {
      const { step, loss, secondsLeft, done } = event;
      // Under a time budget, the number of steps is known only by the pace.
      return { type: "step", step, loss, secondsLeft, totalSteps: Math.round(step / done) };
    }
    case "validation":
      return { type: "step", step: event.step, validationLoss: event.validationLoss };
    default:
      return undefined;
  }
}
