import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { finetune, listJobs, planFinetune } from "../../../finetune/index.js";
import {
  readJsonFile,
  readJsonl,
  scratchFile,
  scratchFolder,
  toJsonl,
} from "../../support/files.js";
import { allText, providerContract } from "../support/contract.js";
import { dataSet, pairs, PROMPTS, rows, rowsFile } from "../support/data.js";
import { hostedJob } from "../support/hosted-job.js";
import {
  CREATE,
  LIST,
  OPENAI_KEY,
  refusal,
  RETRIEVE,
  startOpenAi,
} from "../support/openai-server.js";

const MODEL = "gpt-4o-mini-2024-07-18";

providerContract("openai", async (course) => {
  const { plan, jobs } = await startOpenAi();
  if (course !== "succeeds") plan.course = [course === "fails" ? "failed" : "running"];
  return {
    options: { provider: "openai" },
    release: () => jobs[0].course.push("succeeded"),
    jobsBought: () => jobs.length,
  };
});

async function setUp(host = {}) {
  const server = await startOpenAi(host);
  server.plan.course = ["running", "succeeded"];
  return { ...server, ...hostedJob("openai", MODEL) };
}

describe("what is sent", () => {
  test("both agents' rows, the validation file and the settings", async () => {
    const { run, files, jobs, out, reporter } = await setUp();
    const settings = {
      epochs: 2,
      batchSize: 4,
      learningRateMultiplier: 1.5,
      seed: 7,
      suffix: "asks",
    };
    const model = await run({ settings });

    expect(files.map(({ text }) => text)).toEqual([
      toJsonl([...rows(12), ...rows(10, "call")]),
      toJsonl(rows(2, "visit")),
    ]);
    expect(jobs[0].request).toMatchObject({
      model: MODEL,
      training_file: "file-0",
      validation_file: "file-1",
      seed: 7,
      suffix: "asks",
      method: {
        type: "supervised",
        supervised: {
          hyperparameters: { n_epochs: 2, batch_size: 4, learning_rate_multiplier: 1.5 },
        },
      },
    });
    expect(model.model).toBe(`openai:ft:${MODEL}:org::abc`);
    expect(model.checkpoints).toMatchObject([{ step: 1 }, { step: 2 }, { step: 3 }]);
    expect(readJsonl(out, "curve.jsonl")).toHaveLength(5);
    expect(readJsonl(out, "curve.jsonl").at(-1)).toEqual({
      step: 5,
      loss: 0.2,
      validationLoss: 0.5,
    });
    expect(reporter.said.filter((line) => line === "Created the job")).toHaveLength(1);
  });

  test("a BOM, CRLF and blank lines are cleaned away", async () => {
    const { run, files } = await setUp();
    const data = scratchFile(
      "saved.jsonl",
      `\uFEFF${toJsonl(rows(10)).replaceAll("\n", "\r\n \r\n")}`,
    );
    const model = await run({ data });
    expect(files.map(({ text }) => text)).toEqual([toJsonl(rows(10))]);
    expect(model.prompts).toEqual({});
  });

  test("one agent, named or as a file beside its manifest, keeps its own prompt", async () => {
    const { run, options, files, jobs } = await setUp();
    const named = await run({ agents: ["execution"] });
    const data = join(options.data, "execution.train.jsonl");
    const asFile = await run({ data, out: scratchFolder() });
    for (const { prompts } of [named, asFile])
      expect(prompts).toEqual({ execution: PROMPTS.execution });
    expect(files).toHaveLength(2);
    expect(jobs[0].request).not.toHaveProperty("validation_file");
  });

  test("DPO, from the folder's pairs or from a file, and on top of an earlier fine-tune", async () => {
    const { run, jobs, files, out } = await setUp();
    const first = await run({ method: "dpo", settings: { beta: 0.2 } });
    await run({ data: rowsFile(pairs(10)), model: out, out: scratchFolder() });
    expect(files[0]?.text).toBe(toJsonl(pairs(10)));
    expect(jobs[0].request.method).toEqual({
      type: "dpo",
      dpo: { hyperparameters: { n_epochs: 3, beta: 0.2 } },
    });
    expect(Object.keys(first.prompts)).toEqual(["clarification"]);
    expect(jobs[1].request).toMatchObject({
      model: `ft:${MODEL}:org::abc`,
      method: { type: "dpo" },
    });
  });

  test("Azure gets a BOM and a training type, once the file is processed", async () => {
    const { run, files, jobs, reporter } = await setUp({ azure: true });
    await expect(run({ settings: { suffix: "x".repeat(41) } })).rejects.toThrow(/at most 40/);
    await run();
    expect(files[0]?.text.startsWith("\uFEFF{")).toBe(true);
    expect(jobs[0].request.trainingType).toBe("Standard");
    expect(reporter.warned.join()).toMatch(/deploy/);
  });

  test("a host with only the main routes is enough", async () => {
    const { run, plan, out, reporter } = await setUp();
    plan.absentRoutes = /events|checkpoints|models|GET \/fine_tuning\/jobs$/;
    expect((await run({ model: "their/own-model" })).model).toMatch(/their\/own-model/);
    expect(existsSync(join(out, "curve.jsonl"))).toBe(false);
    expect(reporter.warned).toEqual([]);
  });
});

describe("money", () => {
  test.each([
    ["no confirmation", { confirm: undefined }, /not confirmed[^]*--yes/],
    ["a no", { confirm: async () => false }, /No job was started/],
    ["a cost over the ceiling", { maxCost: 0.001 }, /--max-cost is \$0\.0010/],
    ["a ceiling on an unknown price", { maxCost: 9, model: "other" }, /cost is unknown/],
    ["too few examples", () => ({ data: rowsFile(rows(9)) }), /at least 10/],
    ["a setting that it would ignore", { settings: { rank: 8 } }, /--rank does not apply/],
    ["a setting out of its range", { settings: { epochs: 1.5 } }, /--epochs takes a whole/],
    ["an agent that the data lacks", { agents: ["planner"] }, /no agent "planner"/],
    [
      "a method that the file is not for",
      () => ({ data: rowsFile(rows(10)), method: "dpo" }),
      /for SFT/,
    ],
  ])("%s sends and writes nothing", async (_name, change, message) => {
    const { run, callsTo, out } = await setUp();
    await expect(run(typeof change === "function" ? change() : change)).rejects.toThrow(message);
    expect(callsTo(/^POST/)).toEqual([]);
    expect(existsSync(out)).toBe(false);
  });

  test("a plan needs no key, and takes the user's prices", async () => {
    const { options, calls } = await setUp();
    vi.stubEnv("OPENAI_API_KEY", "");
    const prices = { asOf: "2027-01-01", models: { [MODEL]: { train: 1e6 } } };
    const pricesFile = scratchFile("prices.json", JSON.stringify(prices));
    const { quote, validation } = await planFinetune({
      ...options,
      pricesFile,
      settings: { epochs: 2 },
    });
    const [first, second] = validation.files.map(({ tokens }) => tokens.total);
    expect(quote).toEqual({
      dollars: 2 * (first! + second!),
      basis: expect.stringContaining("2027-01-01"),
    });
    await expect(finetune(options)).rejects.toThrow(/OPENAI_API_KEY is not set/);
    expect(calls).toEqual([]);
  });

  test("a model near its shutdown gets a warning before the question", async () => {
    const { run, plan, reporter } = await setUp();
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-01-01") });
    onTestFinished(() => void vi.useRealTimers());
    plan.shutdownDate = "2027-02-03";
    for (const model of [MODEL, "unlisted"])
      await run({ model, confirm: async () => false }).catch(() => {});
    expect(reporter.warned).toEqual([
      expect.stringContaining("2027-01-14"),
      expect.stringContaining("2027-02-03"),
    ]);
  });

  test("a failed job is not bought again without --retry", async () => {
    const { run, plan, jobs } = await setUp();
    plan.course = ["failed"];
    await expect(run()).rejects.toThrow(/The loss diverged[^]*--retry/);
    plan.course = ["succeeded"];
    await expect(run()).rejects.toThrow(/The loss diverged/);
    expect(jobs).toHaveLength(1);
    await run({ retry: true });
    expect(jobs).toHaveLength(2);
  });

  test("a folder with somebody's files, or a newer record, is left alone", async () => {
    const { run, jobs } = await setUp();
    const out = scratchFolder();
    writeFileSync(join(out, "model.json"), "mine");
    await expect(run({ out })).rejects.toThrow(/would overwrite model\.json/);
    writeFileSync(join(out, "job.json"), '{"version": 2}');
    await expect(run({ out })).rejects.toThrow(/Upgrade/);
    expect(readFileSync(join(out, "model.json"), "utf8")).toBe("mine");
    expect(jobs).toEqual([]);
  });
});

describe("a request that goes wrong never buys a second job", () => {
  const tooFast = refusal(429, { code: "rate_limit_exceeded" }, { "retry-after": "0" });
  const broken = refusal(500, {}, { "retry-after": "0" });

  test.each([
    ["a rate limit", tooFast, 2],
    ["a 500 before the job is made", broken, 2],
    ["a 500 after the job is made", { ...broken, afterActing: true }, 1],
    ["a dropped reply", { connection: "drop", afterActing: true } as const, 1],
    ["a reply cut short", { body: '{"id": "ftj', afterActing: true }, 1],
  ])("%s", async (_name, mishap, sends) => {
    const { run, inject, jobs, callsTo } = await setUp();
    inject(CREATE, mishap);
    await run();
    expect(jobs).toHaveLength(1);
    expect(callsTo(CREATE)).toHaveLength(sends);
  });

  test.each([true, false])(
    "a rerun finds the job on a later page (metadata kept: %s)",
    async (keeps) => {
      const { run, inject, jobs, plan, out, files } = await setUp();
      plan.keepsMetadata = keeps;
      inject(CREATE, { ...broken, afterActing: true });
      inject(LIST, refusal(404));
      await expect(run()).rejects.toThrow(/not clear whether the job was created/);
      expect(readJsonFile(out, "job.json").state).toBe("submitting");

      for (const id of ["a", "b", "c"]) jobs.push({ id, training_file: "theirs", metadata: null });
      await expect(run({ settings: { seed: 1 } })).rejects.toThrow(/other data or settings/);
      expect((await run({ confirm: false })).job).toBe("ftjob-0");
      expect(jobs).toHaveLength(4);
      expect(files).toHaveLength(2);
    },
  );

  test("trouble with uploads, polls and events is ridden out", async () => {
    const { run, inject, jobs, out, reporter } = await setUp();
    inject(/POST .*files/, tooFast, broken);
    inject(RETRIEVE, { connection: "drop" }, broken, tooFast);
    inject(/events/, broken, broken, broken);
    await run();
    expect(jobs).toHaveLength(1);
    expect(readJsonl(out, "curve.jsonl")).toHaveLength(5);
    expect(reporter.warned.join()).toMatch(/job is not affected/);
  });

  test("a long outage is not taken for a failure", async () => {
    const { run, inject, jobs, reporter } = await setUp();
    inject(RETRIEVE, ...Array(13).fill(broken));
    await expect(run()).rejects.toThrow(/The job carries on/);
    expect(await listJobs({ reporter })).toMatchObject([{ state: "queued" }]);
    expect(reporter.warned.at(-1)).toMatch(/last one known/);
    await run();
    expect(jobs).toHaveLength(1);
  });
});

describe("refusals", () => {
  test.each([{ type: "insufficient_quota" }, { code: "credit_balance_exhausted" }])(
    "spent quota is not retried, and a later run goes ahead: %j",
    async (error) => {
      const { run, inject, callsTo, jobs } = await setUp();
      inject(CREATE, refusal(429, error));
      await expect(run()).rejects.toThrow(/out of quota/);
      expect(callsTo(CREATE)).toHaveLength(1);
      await run();
      expect(jobs).toHaveLength(1);
    },
  );

  test("a locked-out account is given the local command for the same data", async () => {
    const { run, inject, callsTo } = await setUp();
    inject(CREATE, refusal(403, { code: "training_not_available" }));
    const data = dataSet(join(scratchFolder(), "my data"));
    const { message } = await run({ data, agents: ["execution"] }).catch((error) => error);
    expect(message).toMatch(/winding down/);
    expect(message).toContain(`tt finetune --provider local --data '${data}' --out `);
    expect(message).toContain("--agent execution");
    expect(callsTo(CREATE)).toHaveLength(1);
  });

  test("a key that the server echoes reaches no file, log or error", async () => {
    const { run, inject, out, env, reporter } = await setUp();
    const echo = { message: `Bad request from ${OPENAI_KEY}` };
    inject(CREATE, refusal(400, echo), refusal(401, echo));
    const errors = [await run().catch((error) => error), await run().catch((error) => error)];
    const written = allText(out, env.XDG_CACHE_HOME);
    inject(/events/, { body: { data: [{ id: "echo", level: "info", ...echo }] } });
    await run();
    const everything = inspect([errors, reporter, written, allText(out)], {
      depth: 9,
      maxStringLength: null,
    });
    expect(everything).not.toContain(OPENAI_KEY);
    expect(errors[1].message).toMatch(/refused the key.*Bad request from \[key\]/);
    expect(reporter.said).toContain("Bad request from [key]");
  });
});
