import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shellCommand, trainingArguments } from "../../../finetune/providers/local/launch.js";
import { jobEventOf, workerJobOf } from "../../../finetune/providers/shared/worker-job.js";
import { checkChoice } from "../../../finetune/providers/registry.js";
import {
  parseWorkerEvent,
  workerJobSchema,
} from "../../../finetune/providers/shared/worker-protocol.js";
import { workerPath } from "../../../src/io/python/script.js";

const SPEC = {
  id: "tt-1",
  folder: "/out",
  baseModel: "some/model",
  method: "sft",
  trainFile: "/out/train.jsonl",
  settings: {},
  prompts: { execution: { fingerprint: "abc" } },
};

test("the user's settings win over a preset's, and the launcher's stay out of the job", () => {
  const settings = { learningRate: 1e-4, batchSize: undefined, processes: 2 };
  const job = workerJobOf({ ...SPEC, baseModel: "Mistral-7B", settings });
  expect(workerJobSchema.parse(job)).toMatchObject({
    model: "mistralai/Mistral-7B-Instruct-v0.2",
    fourBit: true,
    batchSize: 8,
    learningRate: 1e-4,
    promptFingerprints: { execution: "abc" },
  });
  expect(workerJobOf(SPEC)).not.toHaveProperty("fourBit");
});

test("the script and the schema know the same fields of a job", () => {
  const declared = readFileSync(workerPath("train", "job.py"), "utf8").match(
    /(?<=^ {4})\w+(?=: )/gm,
  );
  const inCamelCase = declared.map((name) => name.replace(/_(.)/g, (_, c) => c.toUpperCase()));
  expect(new Set(["version", ...inCamelCase])).toEqual(new Set(Object.keys(workerJobSchema.shape)));
});

test("under a time budget, the number of steps follows from the pace", () => {
  const line = '{"event": "step", "step": 30, "loss": 0.5, "done": 0.25, "secondsLeft": 90}';
  expect(jobEventOf(parseWorkerEvent(line))).toMatchObject({ totalSteps: 120, secondsLeft: 90 });
  for (const noise of ["", "Warning: slow", "3", '{"event": "new"}']) {
    expect(parseWorkerEvent(noise)).toBeUndefined();
  }
});

test("several machines need an address, and count their processes together", async () => {
  const settings = { machines: 2, processes: 4 };
  expect(() => checkChoice({ settings })).toThrow("--main-address");
  const words = await trainingArguments("job.json", { ...settings, mainAddress: "first:29500" }, 1);
  const flags = ["--num_processes=8", "--machine_rank=1", "--main_process_ip=first"];
  expect(words).toEqual(expect.arrayContaining(flags));
});

test.skipIf(process.platform === "win32")("a printed command keeps odd paths whole", () => {
  const odd = "it's $HOME; `a b`";
  const command = shellCommand(["printf", "%s", odd]);
  expect(execFileSync("sh", ["-c", command], { encoding: "utf8" })).toBe(odd);
});
