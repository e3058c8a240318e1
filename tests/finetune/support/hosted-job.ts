import { join } from "node:path";
import { finetune, type FinetuneOptions } from "../../../finetune/index.js";
import { scratchFolder } from "../../support/files.js";
import { dataSet, recordingReporter } from "./data.js";

/** A confirmed job on a fresh data set, and the way to run it with other options. */
export function hostedJob(provider: FinetuneOptions["provider"], model: string) {
  const reporter = recordingReporter();
  const out = join(scratchFolder(), "tuned");
  const options: FinetuneOptions = {
    provider,
    model,
    data: dataSet(),
    out,
    confirm: true,
    reporter,
  };
  return { options, out, reporter, run: (more = {}) => finetune({ ...options, ...more }) };
}
