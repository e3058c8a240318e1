import { join } from "node:path";
import { InputError } from "../../src/core/errors.js";
import type { Reporter } from "../../src/core/reporter.js";
import { sharedPath } from "../measure.js";
import type { Stage } from "../stages.js";

export type Inputs = Record<"tools" | "values" | "logs" | "decisions", string>;

/** What a model is tuned from: the tools and their values alone, or the logs too. */
export type Source = "tools" | "logs";

/** What every part of the benchmark works with. */
export interface Run {
  inputs: Inputs;
  out: string;
  model: string;
  examples?: number;
  seed: number;
  reporter: Reporter;
  stage: Stage;
}

export function findInputs(folder?: string): Inputs {
  const services = folder ?? sharedPath("data", "services");
  const dialogues = folder ?? sharedPath("data", "dialogues");
  if (!services || !dialogues)
    throw new InputError("There is no data.", { fix: "Add --data DIR." });
  return {
    tools: join(services, "tools.json"),
    values: join(services, "values.json"),
    logs: join(dialogues, "logs.jsonl"),
    decisions: join(dialogues, "decisions.jsonl"),
  };
}

export function foldersOf(
  { out }: Run,
  source: Source,
): Record<"domain" | "data" | "model", string> {
  const within = (name: string): string => join(out, source, name);
  return { domain: within("domain"), data: within("data"), model: within("model") };
}
