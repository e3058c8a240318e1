// Converts a job to OpenAI's request, and OpenAI's events to ours.
import type { OpenAI } from "openai";
import { DEFAULT_EPOCHS, type JobEvent, type JobSpec } from "../provider.js";
import { TAG } from "../shared/hosted.js";
import type { Host } from "./host.js";
import type { Uploads } from "./uploads.js";

export type RemoteEvent = OpenAI.FineTuning.FineTuningJobEvent;

export function requestOf(
  spec: JobSpec,
  uploads: Uploads,
  kind: Host["kind"],
): OpenAI.FineTuning.JobCreateParams {
  const { epochs, batchSize, learningRateMultiplier, beta, seed, suffix } = spec.settings;
  // Epochs are never left to "auto", which may buy many more than were quoted.
  const hyperparameters = {
    n_epochs: epochs ?? DEFAULT_EPOCHS,
    batch_size: batchSize,
    learning_rate_multiplier: learningRateMultiplier,
    beta,
  };
  const type = spec.method === "dpo" ? "dpo" : "supervised";
  return {
    model: spec.baseModel,
    training_file: uploads.trainingFile,
    validation_file: uploads.validationFile,
    ...(kind === "nebius"
      ? { hyperparameters: { ...hyperparameters, ...loraSettingsOf(spec) } }
      : { method: { type, [type]: { hyperparameters } } }),
    ...(kind === "azure"
      ? { trainingType: process.env.AZURE_TRAINING_TYPE || "Standard" }
      : { metadata: { [TAG]: spec.id } }),
    seed,
    suffix,
  };
}

const DEFAULT_RANK = 16;

/** Without these, Nebius tunes all the weights. */
function loraSettingsOf({ settings: { rank = DEFAULT_RANK, learningRate } }: JobSpec): object {
  return { lora: true, lora_r: rank, lora_alpha: rank, learning_rate: learningRate };
}

export function jobEventOf({ data, level }: RemoteEvent, message: string): JobEvent {
  const numberAt = (key: string): number | undefined => {
    const value = (data as Record<string, unknown> | null | undefined)?.[key];
    return typeof value === "number" ? value : undefined;
  };
  const step = numberAt("step");
  if (step === undefined) return { type: /warn|error/.test(level) ? "warning" : "info", message };
  return {
    type: "step",
    step,
    totalSteps: numberAt("total_steps"),
    loss: numberAt("train_loss"),
    validationLoss: numberAt("full_valid_loss") ?? numberAt("valid_loss"),
  };
}
