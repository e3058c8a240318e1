import type { TuningSettings } from "../providers/provider.js";

export const DEFAULT_LOCAL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

export interface Preset {
  /** What `--model` may say in place of the repository. */
  name: string;
  repository: string;
  settings: TuningSettings;
}

const LARGE_MODEL: TuningSettings = { fourBit: true, learningRate: 2e-4, batchSize: 8 };

/** The paper's two model families, and the model of the demo. */
const PRESETS: readonly Preset[] = [
  { name: "smollm2-135m", repository: DEFAULT_LOCAL_MODEL, settings: {} },
  { name: "mistral-7b", repository: "mistralai/Mistral-7B-Instruct-v0.2", settings: LARGE_MODEL },
  { name: "llama-3-8b", repository: "meta-llama/Meta-Llama-3-8B-Instruct", settings: LARGE_MODEL },
];

/** By short name or by repository, in any case. */
export function findPreset(model: string): Preset | undefined {
  const wanted = model.toLowerCase();
  return PRESETS.find(({ name, repository }) => [name, repository.toLowerCase()].includes(wanted));
}
