import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { InputError, openModel, ToolkitError } from "../../../src/index.js";
import { NoReplyError } from "../../../src/io/models/failures.js";
import { startChatServer } from "../../support/chat-server.js";
import { scratchFolder } from "../../support/files.js";

const say = (content, more = {}) => ({
  messages: [{ role: "user", content }],
  maxTokens: 9,
  ...more,
});
const busy = (seconds = "0") => ({ status: 429, headers: { "retry-after": seconds } });

async function serve(answer) {
  const server = await startChatServer(answer);
  server.use();
  return server;
}

afterEach(() => vi.unstubAllEnvs());

describe.each(["openai:small", "hf:owner/small"])("%s", (spec) => {
  test("gives text, usage, tool calls and whether it was cut off", async () => {
    const call = { id: "1", type: "function", function: { name: "Find", arguments: "{}" } };
    const answers = ["Hello", { content: "Hel", finish_reason: "length" }, { tool_calls: [call] }];
    const { requests } = await serve((_, index) => answers[index]);
    const model = openModel(spec);
    expect(await model.complete(say("a"))).toMatchObject({
      text: "Hello",
      usage: { inputTokens: 100, outputTokens: 10 },
    });
    expect(await model.complete(say("b"))).toMatchObject({ text: "Hel", cutOff: true });
    expect(await model.complete(say("c"))).toMatchObject({ text: "", toolCalls: [call] });
    expect(requests[0]).toEqual({
      model: spec.split(":")[1],
      messages: [{ role: "user", content: "a" }],
      max_tokens: 9,
      temperature: 0,
    });
  });

  test("retries a rate limit, a fault, a lost connection, a garbled body and a timeout", async () => {
    const answers = [
      busy(),
      { status: 503, headers: { "retry-after": "0" } },
      { connection: "drop" },
      "first",
      { raw: '{"choices": []}' },
      "second",
      { raw: "<html>" },
      "third",
      { connection: "hang" },
      "fourth",
    ];
    await serve((_, index) => answers[index]);
    for (const text of ["first", "second", "third"]) {
      expect(await openModel(spec).complete(say(text))).toMatchObject({ text });
    }
    const impatient = openModel(spec, { timeoutSeconds: 0.5 });
    expect(await impatient.complete(say("fourth"))).toMatchObject({ text: "fourth" });
  });

  test("stops retrying a server that is always busy", async () => {
    const { requests } = await serve(() => ({ ...busy(), status: 503 }));
    await expect(openModel(spec, { retries: 2 }).complete(say("a"))).rejects.toThrow(NoReplyError);
    expect(requests).toHaveLength(3);
  });

  test("a request that waits out Retry-After holds no slot", async () => {
    const times = [];
    const { requests } = await serve((_, index) => {
      times.push(performance.now());
      return index === 0 ? busy("0.3") : "fine";
    });
    const model = openModel(spec, { concurrency: 1 });
    await Promise.all([model.complete(say("refused")), model.complete(say("other"))]);
    expect(requests.map(({ messages }) => messages[0].content)).toEqual([
      "refused",
      "other",
      "refused",
    ]);
    expect(times[2] - times[0]).toBeGreaterThanOrEqual(300);
  });

  test("an unknown model is the user's to mend, and is not retried", async () => {
    const { requests } = await serve(() => ({ status: 404 }));
    const error = await openModel(spec)
      .complete(say("a"))
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/has no model ".*small"/);
    expect(requests).toHaveLength(1);
  });
});

test("no more requests are open than there are slots", async () => {
  const { load } = await serve(() => sleep(20, "fine"));
  const model = openModel("openai:small", { concurrency: 3 });
  await Promise.all(Array.from({ length: 12 }, (_, index) => model.complete(say(`${index}`))));
  expect(load.peak).toBeLessThanOrEqual(3);
  expect(load.peak).toBeGreaterThan(1);
});

describe("failures that end the work", () => {
  test("an absent key is refused before anything is sent", () => {
    for (const name of ["OPENAI_API_KEY", "OPENAI_BASE_URL", "HF_TOKEN", "HF_INFERENCE_ENDPOINT"]) {
      vi.stubEnv(name, "");
    }
    expect(() => openModel("openai:small")).toThrow(/OPENAI_API_KEY is not set/);
    expect(() => openModel("hf:owner/small")).toThrow(/HF_TOKEN is not set/);
  });

  test("a refused key is named, and never shown", async () => {
    await serve(() => ({ status: 401, error: { message: "Incorrect key: sk-test-key" } }));
    const error = await openModel("openai:small")
      .complete(say("a"))
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain("OPENAI_API_KEY");
    expect(error.message).not.toContain("sk-test-key");
    expect(error.cause).toBeUndefined();
  });

  test("spent credit is not retried", async () => {
    const { requests } = await serve(() => ({
      status: 429,
      error: { type: "insufficient_quota" },
    }));
    await expect(openModel("openai:small").complete(say("a"))).rejects.toThrow(/out of credit/);
    expect(requests).toHaveLength(1);
  });

  test("a server that is not there", async () => {
    (await serve(() => "unused")).stop();
    const model = openModel("openai:small", { retries: 0 });
    const error = await model.complete(say("a")).catch((thrown) => thrown);
    expect(error.constructor).toBe(ToolkitError);
    expect(error.message).toMatch(/cannot be reached \(ECONNREFUSED\)/);
  });

  test.each([
    ["gpt-4o", /neither a model nor a folder/],
    ["openai:", /names no model/],
    ["local:./absent/weights", /no such folder of weights/],
    [".", /no finished fine-tune/],
  ])("the spec %j", (spec, message) => {
    expect(() => openModel(spec)).toThrow(message);
  });
});

describe("parameters", () => {
  test("a reasoning model gets none that it refuses, and text is cut here instead", async () => {
    const { requests } = await serve(() => ({ content: "one\nSTOP two", finish_reason: "length" }));
    const reply = await openModel("openai:gpt-6-luna").complete(say("a", { stop: ["\nSTOP"] }));
    expect(Object.keys(requests[0])).toEqual(["model", "messages", "max_completion_tokens"]);
    expect(reply.text).toBe("one");
    expect(reply.cutOff).toBeUndefined();
  });

  test("those that a server refuses are dropped, and stay dropped", async () => {
    const { requests } = await serve((body) => {
      const param = ["max_tokens", "temperature", "stop"].find((name) => name in body);
      return param ? { status: 400, error: { message: "Unsupported parameter.", param } } : "fine";
    });
    const model = openModel("openai:my-deployment");
    await model.complete(say("a", { stop: ["x"] }));
    await model.complete(say("b", { stop: ["x"] }));
    expect(requests).toHaveLength(5);
    expect(requests[4]).toHaveProperty("max_completion_tokens");
  });

  test("a prompt that is too long fails alone, at the first try", async () => {
    const message = "max_tokens is too large for the context length.";
    const { requests } = await serve(() => ({ status: 400, error: { message } }));
    await expect(openModel("openai:small").complete(say("a"))).rejects.toThrow(NoReplyError);
    expect(requests).toHaveLength(1);
  });
});

describe("the cache", () => {
  test("is keyed on the model, the prompt, the parameters and the trial", async () => {
    const { requests } = await serve((_, index) => `reply ${index}`);
    await openModel("openai:small").complete(say("a"));
    const again = await openModel("openai:small").complete(say("a"));
    expect(again).toMatchObject({ text: "reply 0", cached: true });

    const changes = [{ trial: 1 }, { maxTokens: 5 }, { temperature: 1 }, { stop: ["x"] }, say("b")];
    for (const change of changes) await openModel("openai:small").complete(say("a", change));
    await openModel("openai:large").complete(say("a"));
    await openModel("openai:small", { cache: false }).complete(say("a"));
    expect(requests).toHaveLength(8);
  });

  test("a damaged entry is a miss", async () => {
    const { env } = await serve((_, index) => `reply ${index}`);
    await openModel("openai:small").complete(say("a"));
    const files = readdirSync(env.XDG_CACHE_HOME, { recursive: true });
    writeFileSync(
      join(
        env.XDG_CACHE_HOME,
        files.find((file) => file.endsWith(".json")),
      ),
      '{"te',
    );
    expect(await openModel("openai:small").complete(say("a"))).toMatchObject({ text: "reply 1" });
  });

  test("weights that are tuned again into the same folder are another model", () => {
    const folder = scratchFolder();
    const record = { version: 1, provider: "local", baseModel: "b", model: "local:w", prompts: {} };
    writeFileSync(join(folder, "model.json"), JSON.stringify(record));
    expect(() => openModel(folder)).toThrow(/weights, "w", are gone/);
    mkdirSync(join(folder, "w"));
    writeFileSync(join(folder, "w", "model.safetensors"), "first");
    const first = openModel(folder).id;
    expect(openModel(`local:${folder}`).id).toBe(first);
    writeFileSync(join(folder, "w", "model.safetensors"), "second");
    expect(openModel(folder).id).not.toBe(first);
  });
});
