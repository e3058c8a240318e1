import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { planFinetune, validate } from "../../../finetune/index.js";
import { workerJobSchema } from "../../../finetune/providers/shared/worker-protocol.js";
import { readJsonl, toJsonl } from "../../support/files.js";
import { allText, providerContract } from "../support/contract.js";
import { modelFolder, rows, rowsFile } from "../support/data.js";
import { hostedJob } from "../support/hosted-job.js";
import { HUB_MODEL, HUB_TOKEN, INSPECT, RUN, startHub } from "../support/hub-server.js";

providerContract("huggingface", async (course) => {
  const { plan, jobs } = await startHub();
  if (course !== "succeeds") plan.course = [course === "fails" ? "ERROR" : "RUNNING"];
  if (course === "fails") {
    plan.log.push(
      JSON.stringify({ event: "error", message: "The loss is not finite.", badInput: false }),
    );
  }
  return {
    options: { provider: "huggingface", model: HUB_MODEL },
    release: () => jobs[0].course.push("COMPLETED"),
    jobsBought: () => jobs.length,
  };
});

async function setUp() {
  const server = await startHub();
  server.plan.course = ["COMPLETED"];
  return { ...server, ...hostedJob("huggingface", HUB_MODEL) };
}

const trouble = (status: number) => ({
  status,
  body: { error: "Trouble" },
  headers: { "retry-after": "0" },
});

test("the job runs our script from a private repository, with a timeout and a secret token", async () => {
  const { run, jobs, repos, out, env, reporter } = await setUp();
  const model = await run({
    settings: { hardware: "a100-large", timeoutMinutes: 90, rank: 4, namespace: "team" },
  });

  const { secrets, ...request } = jobs[0].request;
  expect(request).toMatchObject({ flavor: "a100-large", timeoutSeconds: 5400 });
  expect(secrets).toEqual({ HF_TOKEN: HUB_TOKEN });
  expect(model.repository).toMatch(/^team\/tt-/);
  const { visibility, files } = repos.get(model.repository as string)!;
  expect(visibility).toBe("private");
  expect(files.get("job/train/main.py")).toBe(
    readFileSync("finetune/worker/train/main.py", "utf8"),
  );
  expect(files.get("job/train.jsonl")).toBe(toJsonl([...rows(12), ...rows(10, "call")]));
  const job = workerJobSchema.parse(JSON.parse(files.get("job/job.json") as string));
  expect(job).toMatchObject({ model: HUB_MODEL, rank: 4, maxMinutes: 60 });

  expect(readFileSync(join(out, "adapter", "adapter_model.safetensors"), "utf8")).toBe(
    "adapter weights",
  );
  const visible = [
    JSON.stringify([request, reporter, ...files.values()]),
    allText(out, env.XDG_CACHE_HOME),
  ];
  expect(visible.join()).not.toContain(HUB_TOKEN);
});

test("a log that keeps breaking off is reconnected, and each line is heard once", async () => {
  const { run, plan, jobs, out, reporter } = await setUp();
  plan.course = ["RUNNING"];
  const running = run();
  await vi.waitUntil(() => jobs[0]?.streams >= 2, { timeout: 30_000 });
  jobs[0].course.push("COMPLETED");
  await running;
  expect(reporter.said.filter((line) => line === "Loading the model")).toHaveLength(1);
  expect(readJsonl(out, "curve.jsonl").map(({ step }) => step)).toEqual([1, 2, 3]);
});

test.each([
  ["a rate limit", trouble(429)],
  ["a 500 before it acts", trouble(500)],
  ["a 500 after it acts", { ...trouble(500), afterActing: true }],
  ["a dropped reply", { connection: "drop", afterActing: true } as const],
])("%s on every route still buys one job", async (_name, mishap) => {
  const { run, inject, jobs, out } = await setUp();
  for (const route of [RUN, INSPECT, /repos\/create/, /commit/, /tree/]) inject(route, mishap);
  inject(/merged/, { ...mishap, afterActing: false });
  await run();
  expect(jobs).toHaveLength(1);
  expect(readFileSync(join(out, "merged", "model.safetensors"), "utf8")).toBe("merged weights");
});

test("a download that fails or is deleted is finished by a rerun, and stays inside the folder", async () => {
  const { run, inject, plan, jobs, out, callsTo } = await setUp();
  plan.outputs["merged/../../outside"] = "text";
  inject(/merged/, { body: "short" });
  await expect(run()).rejects.toThrow(/5 of its 14 bytes/);
  expect(existsSync(join(out, "model.json"))).toBe(false);
  await run();
  rmSync(join(out, "merged"), { recursive: true });
  await run();
  expect(existsSync(join(out, "merged"))).toBe(true);
  expect(jobs).toHaveLength(1);
  expect(callsTo(/adapter_model/)).toHaveLength(1);
  expect(existsSync(join(out, "..", "outside"))).toBe(false);
});

test("the quote is the price of the whole timeout", async () => {
  const { options } = await setUp();
  const quoteFor = async (settings = {}) =>
    (await planFinetune({ ...options, settings })).quote?.dollars;
  expect(await quoteFor()).toBeCloseTo(1.2);
  expect(await quoteFor({ hardware: "a100-large", maxMinutes: 10 })).toBeCloseTo(2);
});

test("what a job could not do is refused before anything is made", async () => {
  const { run, callsTo } = await setUp();
  await expect(run({ settings: { hardware: "abacus" } })).rejects.toThrow(/l4x1 or a100-large/);
  await expect(run({ settings: { maxMinutes: 60, timeoutMinutes: 60 } })).rejects.toThrow(
    /time out/,
  );
  await expect(run({ settings: { maxLength: 20 } })).rejects.toThrow(/would be cut/);
  await expect(run({ model: modelFolder() })).rejects.toThrow(/cannot read a folder/);
  await expect(run({ model: "tests/absent" })).rejects.toThrow(/no model "tests\/absent"/);
  await expect(run({ model: "gpt-4o" })).rejects.toThrow(/--provider openai/);
  vi.stubEnv("HF_TOKEN", "");
  await expect(run()).rejects.toThrow(/HF_TOKEN is not set/);
  expect(callsTo(/^POST/)).toEqual([]);
});

test("a refused token, spent credit and a crash are told apart, without the token", async () => {
  const { run, inject, plan, callsTo, out } = await setUp();
  const fail = async () => inspect(await run().catch((error) => error), { depth: 9 });
  vi.stubEnv("HF_TOKEN", "hf_wrong0123456789");
  expect(await fail()).toMatch(/token may not.*Bearer \[key\]/);
  vi.stubEnv("HF_TOKEN", HUB_TOKEN);
  inject(RUN, trouble(402));
  expect(await fail()).toMatch(/out of credit/);
  expect(callsTo(RUN)).toHaveLength(1);
  plan.course = ["ERROR"];
  plan.log = [`CUDA is out of memory, ${HUB_TOKEN}`];
  expect(await fail()).toMatch(/CUDA is out of memory, \[key\]/);
  expect(allText(out)).not.toContain(HUB_TOKEN);
});

test("a tokenizer is downloaded once", async () => {
  const { calls } = await setUp();
  const check = () => validate(rowsFile(rows(2)), { model: HUB_MODEL });
  const first = await check();
  const requests = calls.length;
  expect((await check()).files[0]?.tokens).toEqual(first.files[0]?.tokens);
  expect(calls).toHaveLength(requests);
});
