// What a job's container is given and runs, and what is brought back from its repository.
import { openAsBlob, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ListFileEntry } from "@huggingface/hub";
import { writeStream } from "../../../src/io/atomic.js";
import { sumOf } from "../../../src/core/collections.js";
import { InputError, ToolkitError } from "../../../src/core/errors.js";
import type { Reporter } from "../../../src/core/reporter.js";
import { workerPath } from "../../../src/io/python/script.js";
import { retry } from "../shared/hosted.js";
import { workerJobOf } from "../shared/worker-job.js";
import type { JobSpec, TuningSettings } from "../provider.js";
import { WORKER_OUTPUTS } from "../shared/worker-protocol.js";
import { fetchFromHub } from "./hub.js";

const DEFAULT_TIMEOUT_MINUTES = 120;
/** For installing, loading the base model, and saving and uploading the result. */
const OVERHEAD_MINUTES = 30;
const MEGABYTE = 1_000_000;

export const IMAGE = "python:3.12";

/** The repository's name comes in a variable, so no user text is interpolated into the shell. */
export const SCRIPT = `set -eu
cd "$(mktemp -d)"
pip install --quiet uv huggingface_hub
hf download "$TT_REPO" --local-dir .
uv pip install --quiet --system --no-deps -r job/requirements.txt
gpus=$(nvidia-smi -L 2>/dev/null | wc -l)
if [ "$gpus" -gt 1 ]; then
  python -m accelerate.commands.launch --multi_gpu --num_processes="$gpus" job/main.py train job/job.json &
else
  python job/main.py train job/job.json &
fi
trainer=$!
# The adapter goes up as soon as it is saved, so that a merge that fails cannot lose it.
while [ ! -d out/adapter ] && kill -0 "$trainer" 2>/dev/null; do sleep 1; done
if [ -d out/adapter ]; then hf upload "$TT_REPO" out/adapter adapter || true; fi
wait "$trainer"
hf upload "$TT_REPO" out .
`;

/** A job that meets its timeout loses everything, so training is given a budget that ends sooner. */
export function timeLimitsOf({ timeoutMinutes, maxMinutes }: TuningSettings): {
  timeoutMinutes: number;
  maxMinutes: number;
} {
  const timeout =
    timeoutMinutes ?? (maxMinutes ? maxMinutes + OVERHEAD_MINUTES : DEFAULT_TIMEOUT_MINUTES);
  const budget = maxMinutes ?? timeout - Math.min(OVERHEAD_MINUTES, timeout / 2);
  if (budget < timeout) return { timeoutMinutes: timeout, maxMinutes: budget };
  throw new InputError("The job would time out before it could save its model.", {
    fix: "Set --timeout-minutes well above --max-minutes, or leave it out.",
  });
}

/** The training script, its pinned packages, the examples and the job file. */
export async function inputsOf(spec: JobSpec): Promise<{ path: string; content: Blob }[]> {
  const scripts = ["common", "train"].flatMap((folder) =>
    readdirSync(workerPath(folder))
      .filter((name) => /\.(?:py|jinja)$/.test(name))
      .map((name) => `${folder}/${name}`),
  );
  const sources = [
    ...["main.py", "requirements.txt", ...scripts].map((name) => [name, workerPath(name)]),
    ["train.jsonl", spec.trainFile],
    ["validation.jsonl", spec.validationFile],
  ];
  const job = {
    ...workerJobOf(spec),
    trainFiles: ["job/train.jsonl"],
    validationFiles: spec.validationFile ? ["job/validation.jsonl"] : [],
    out: "out",
    // The default hardware has a GPU. A job that pays for one must fail if it can't use it.
    device: spec.settings.hardware?.startsWith("cpu") ? "cpu" : "cuda",
    maxMinutes: timeLimitsOf(spec.settings).maxMinutes,
  };
  const files = [{ path: "job/job.json", content: new Blob([JSON.stringify(job, null, 2)]) }];
  for (const [name, source] of sources) {
    if (source) files.push({ path: `job/${name}`, content: await openAsBlob(source) });
  }
  return files;
}

/** Downloads the trainer's outputs into the folder, apart from those that are already there. */
export async function downloadOutputs(
  repo: string,
  entries: ListFileEntry[],
  folder: string,
  reporter: Reporter,
): Promise<void> {
  const outputs = entries.filter(({ type, path }) => type === "file" && isOutput(path));
  if (!outputs.some(({ path }) => path === WORKER_OUTPUTS.summary)) {
    throw new ToolkitError(`The job ended, but left no model in ${repo}.`, {
      fix: "Read the job's log on the Hub.",
    });
  }
  const total = sumOf(outputs, ({ size }) => size);
  const progress = reporter.progress("Downloading the model, in MB", Math.ceil(total / MEGABYTE));
  let finished = 0;

  const download = ({ path, size }: ListFileEntry): Promise<void> =>
    writeStream(join(folder, path), async (write) => {
      let received = 0;
      for await (const chunk of (await fetchFromHub(repo, path)).body ?? []) {
        write(chunk);
        received += chunk.length;
        progress.update(Math.floor((finished + received) / MEGABYTE));
      }
      if (received !== size) throw new Error(`${path} came with ${received} of its ${size} bytes`);
    });

  for (const entry of outputs) {
    const present = statSync(join(folder, entry.path), { throwIfNoEntry: false });
    if (present?.size !== entry.size) await retry(() => download(entry));
    finished += entry.size;
  }
  progress.finish();
}

/** Names come from a server, and must not lead out of the folder. */
function isOutput(path: string): boolean {
  const parts = path.split("/");
  const isPlain = parts.every((part) => /^\w[\w.-]*$/.test(part));
  return isPlain && Object.values(WORKER_OUTPUTS).some((name) => name === parts[0]);
}
