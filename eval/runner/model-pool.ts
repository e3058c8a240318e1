import pLimit from "p-limit";
import {
  HOST_DEFAULTS,
  openSource,
  type ModelOptions,
  type OpenModel,
} from "../../src/io/models/open.js";
import type { ModelSource } from "../../src/io/models/source.js";

/** The models of a run. Agents that name the same one share it. */
export interface ModelPool {
  open(source: ModelSource): OpenModel;
  closeAll(): Promise<void>;
}

export function createModelPool(options: ModelOptions): ModelPool {
  const models = new Map<string, OpenModel>();
  // Hosted models run together, and a rate limit is usually the account's, so they share slots.
  const hostedSlots = pLimit(options.concurrency ?? HOST_DEFAULTS.openai.concurrency);
  return {
    open(source) {
      const key = `${source.host}:${source.name}`;
      const limiter = source.host === "local" ? undefined : hostedSlots;
      const model = models.get(key) ?? openSource(source, { ...options, limiter });
      models.set(key, model);
      return model;
    },
    async closeAll() {
      await Promise.all([...models.values()].map((model) => model.close()));
    },
  };
}
