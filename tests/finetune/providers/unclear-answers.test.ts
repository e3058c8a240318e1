import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { hostedJob } from "../support/hosted-job.js";
import { HUB_MODEL, RUN, startHub } from "../support/hub-server.js";
import { CREATE, LIST, startOpenAi } from "../support/openai-server.js";

const PAGE = { body: "<html>Welcome</html>", headers: { "content-type": "text/html" } };

describe.each([
  ["a page", PAGE],
  ["an empty object", { body: {} }],
])("a job that is created, but answered with %s", (_, answer) => {
  test("is found at OpenAI", async () => {
    const { inject, jobs, plan } = await startOpenAi();
    plan.course = ["succeeded"];
    inject(CREATE, { ...answer, afterActing: true });
    inject(LIST, answer);
    expect(await hostedJob("openai", "gpt-4o-mini").run()).toMatchObject({ job: "ftjob-0" });
    expect(jobs).toHaveLength(1);
  });

  test("is found at Hugging Face", async () => {
    const { inject, jobs } = await startHub();
    inject(RUN, { ...answer, afterActing: true });
    const { job } = await hostedJob("huggingface", HUB_MODEL).run();
    expect([jobs.length, job]).toEqual([1, expect.not.stringContaining("undefined")]);
  });
});

test("a job that is not listed yet is not sent again, and a rerun attaches to it", async () => {
  const { inject, jobs, plan } = await startOpenAi();
  plan.course = ["succeeded"];
  const { run } = hostedJob("openai", "gpt-4o-mini");
  inject(CREATE, { body: {}, afterActing: true });
  inject(LIST, { body: { data: [] } }, { body: { data: [] } });
  await expect(run()).rejects.toThrow("not clear whether the job was created");
  await run();
  expect(jobs).toHaveLength(1);
});

test("Nebius is sent LoRA settings, and its last checkpoint's adapter is fetched", async () => {
  const { inject, callsTo, env } = await startOpenAi();
  // Nebius is known by its address, so every request is turned to the loopback server.
  const { fetch } = globalThis;
  const address = "https://api.tokenfactory.nebius.com/v1";
  vi.stubGlobal("fetch", (url, init) =>
    fetch(String(url).replace(address, env.OPENAI_BASE_URL), init),
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubEnv("OPENAI_BASE_URL", address);
  const job = { body: { id: "j", status: "succeeded" } };
  inject(/\/jobs(?:\/j)?$/, job, job, job);
  const checkpoint = (step) => ({ id: `c${step}`, step_number: step, result_files: [`f${step}`] });
  inject(/checkpoints$/, { body: { data: [checkpoint(20), checkpoint(10)] } });
  inject(/files\/f20$/, { body: { filename: "c20/adapter_model.safetensors" } });
  inject(/files\/f20\/content$/, { body: "weights" });

  const { run, out } = hostedJob("openai", "acme/tiny");
  const tuned = await run({ settings: { rank: 8, learningRate: 0.0002 } });
  expect(JSON.parse(callsTo(CREATE)[0].body.toString()).hyperparameters).toMatchObject({
    lora: true,
    lora_r: 8,
    learning_rate: 0.0002,
  });
  expect(tuned.model).toBe("local:adapter");
  expect(readFileSync(join(out, "adapter", "adapter_model.safetensors"), "utf8")).toBe("weights");
});
