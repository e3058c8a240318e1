// How long our training script trains, and how it shows the rows.
import type { PromptRecords } from "../../../src/core/artifacts.js";
import { ASSISTANT } from "../../../src/core/prompts/assistant.js";
import { DEFAULT_EPOCHS } from "../../validation/estimate.js";
import type { TuningSettings } from "../provider.js";
import type { AssistantStyle } from "./worker-protocol.js";

export const DEFAULT_ASSISTANT_EXAMPLES = 5000;

/** Undefined unless the data is an assistant's. */
export function assistantStyleOf(prompts: PromptRecords): AssistantStyle | undefined {
  const style = prompts[ASSISTANT]?.style;
  return style && (style === "compact" ? "compact" : "full");
}

/** An assistant's default is a number of examples, so that it is the same on every machine. */
export function withDefaultLength(
  settings: TuningSettings,
  prompts: PromptRecords,
): TuningSettings {
  const { epochs, maxSteps, maxExamples, maxMinutes } = settings;
  if (!prompts[ASSISTANT] || epochs || maxSteps || maxExamples || maxMinutes) return settings;
  return { ...settings, epochs: DEFAULT_EPOCHS, maxExamples: DEFAULT_ASSISTANT_EXAMPLES };
}

/** The passes over a set of this size that the limits on epochs and on examples come to. */
export function epochsOf({ epochs, maxExamples }: TuningSettings, examples: number): number {
  if (!maxExamples) return epochs ?? DEFAULT_EPOCHS;
  return Math.min(epochs ?? Infinity, Number((maxExamples / examples).toPrecision(2)));
}
