import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ASK_DATE, callOf, rowOf } from "../eval/decisions/support.js";
import { startChatServer } from "../support/chat-server.js";
import { tt } from "../support/command.js";
import { scratchFile, scratchFolder, toJsonl } from "../support/files.js";

const rows = ["a", "b", "c"].map((id) => rowOf(id, ASK_DATE));

function setUp(given = rows) {
  const [tasks, out] = [scratchFile("decisions.jsonl", toJsonl(given)), scratchFolder()];
  const common = ["--subtask", "decision", "--json"];
  return {
    out,
    tasks,
    run: ({ env }, ...flags) =>
      tt(
        ["eval", "--tasks", tasks, ...common, "--agent", "native@openai:m", "--out", out, ...flags],
        env,
      ),
    score: (predictions, ...flags) =>
      tt(["score", "--tasks", tasks, ...common, "--predictions", predictions, ...flags]),
  };
}

test("rows with their own tools need no domain, and --fail-under is on the right move", async () => {
  const server = await startChatServer(() => "What is your favourite colour?");
  const { status, stdout, stderr } = await setUp().run(server, "--fail-under", "0.5");
  expect(JSON.parse(stdout)).toMatchObject({
    domain: "own tools",
    results: [{ metrics: { rightMove: 0, rightAction: 1, guessed: 0 }, unplaced: 3 }],
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("rightMove 0.0%, under 50.0%")]);
});

test("after hosts A, B and A, the run's results score as A, and a copy is refused", async () => {
  const [good, bad] = [await startChatServer(() => "When?"), await startChatServer(() => "Hm.")];
  const { run, score, out } = setUp();
  for (const server of [good, bad, good]) await run(server);
  const results = join(out, "results.jsonl");
  expect(JSON.parse((await score(results)).stdout).metrics.rightMove).toBe(1);
  const copy = scratchFile("copy.jsonl", readFileSync(results));
  expect(await score(copy)).toMatchObject({ status: 2, stderr: expect.stringContaining("mixes") });
});

test("results are refused against other chats with the same ids", async () => {
  const { run, out } = setUp();
  await run(await startChatServer(() => "When?"));
  const other = setUp(rows.map((row) => ({ ...row, messages: [{ role: "user", content: "Hi" }] })));
  const copy = scratchFile("copy.jsonl", readFileSync(join(out, "results.jsonl")));
  expect(await other.score(copy)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another chat"),
  });
});

test("so are those of release 1, which are known by the turns beside them", async () => {
  const stored = readFileSync("tests/releases/v1/travel.jsonl", "utf8");
  const tasks = scratchFile("tasks.jsonl", stored.replaceAll('"request":"', '"request":"Hey. '));
  const flags = [
    "--subtask",
    "execution",
    "--predictions",
    "tests/releases/v1/run-travel/results.jsonl",
  ];
  const { status, stderr } = await tt(["score", "--tasks", tasks, ...flags, "--allow-missing"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("another chat")]);
});

test("an input is never overwritten", async () => {
  const { score, out, tasks } = setUp();
  const refused = { status: 2, stderr: expect.stringContaining("would overwrite it") };
  const predictions = toJsonl(rows.map(({ id }) => ({ id, content: "When?" })));
  writeFileSync(join(out, "scores.jsonl"), predictions);
  expect(await score(join(out, "scores.jsonl"), "--out", out)).toMatchObject(refused);
  expect(readFileSync(join(out, "scores.jsonl"), "utf8")).toBe(predictions);

  const turns = join(out, "turns.jsonl");
  copyFileSync(tasks, turns);
  const flags = ["--subtask", "decision", "--agent", "always-ask", "--out", out];
  expect(await tt(["eval", "--tasks", turns, ...flags])).toMatchObject(refused);
  expect(readFileSync(turns, "utf8")).toBe(toJsonl(rows));
});

test("two evaluations on one folder send each request once", async () => {
  const server = await startChatServer(
    () => new Promise((resolve) => setTimeout(resolve, 1000, "When?")),
  );
  const { run } = setUp();
  const both = await Promise.all([run(server, "--no-cache"), run(server, "--no-cache")]);
  expect(both.map(({ status }) => status)).toContain(0);
  expect(server.requests).toHaveLength(rows.length);
});

test("tt chat runs an assistant's look-ups, and only shows its other calls", async () => {
  const { env, requests } = await startChatServer(
    (_, index) =>
      [
        "Which reservation?",
        { tool_calls: [callOf({ reservation_code: "BK-2041" }, "cancel_reservation")] },
        { tool_calls: [callOf({ model: "city", branch: "Old Town" }, "check_stock")] },
        "Done.",
      ][index],
  );
  const flags = ["--domain", "tests/releases/v1/bike-shop", "--agent", "native@openai:m"];
  const { status, stdout } = await tt(["chat", ...flags], env, "Cancel it\nBK-2041\n");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Agent: Which reservation\?\nYou: BK-2041\n {2}cancel_reservation\(.*Agent: Done\./s,
  );
  const results = requests[3].messages.filter(({ role }) => role === "tool");
  expect(results.map(({ content }) => content)).toEqual([
    expect.stringContaining("not run"),
    expect.stringContaining("14"),
  ]);
});
