import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { startChatServer } from "../support/chat-server.js";
import { startTt, tt } from "../support/command.js";
import { readJsonl, scratchFile, scratchFolder, toJsonl } from "../support/files.js";
import { hasSharedData, sharedData } from "../support/shared-data.js";

describe.skipIf(!hasSharedData)("on the real database (needs ../shared/data)", () => {
  const real = ["--env", sharedData("travelplanner"), "--compat", "paper", "--json"];

  test("all 1,120 reference turns are the authors', and every task is proven", async () => {
    const out = scratchFolder();
    const { stdout } = await tt([
      "gen-trajectories",
      "--tasks",
      sharedData("reference/tasks.csv"),
      "--out",
      out,
      ...real,
    ]);
    const turns = readJsonl(out, "trajectories.jsonl").map(
      ({ task, turn, pending, interaction }) => ({ task, turn, pending, interaction }),
    );
    expect(turns).toHaveLength(1120);
    expect(turns).toEqual(readJsonl(sharedData("reference/turns.jsonl")));
    expect(JSON.parse(stdout).unproven).toEqual([]);
  });

  test("1,000 generated tasks are like the paper's, down to brute force's score", async () => {
    const folder = scratchFolder();
    const tasks = join(folder, "tasks.jsonl");
    const { counts } = JSON.parse(
      (await tt(["gen-tasks", "--count", "1000", "--out", tasks, ...real])).stdout,
    );
    expect(counts.tasksByDetailCount).toEqual({ 0: 100, 1: 300, 2: 300, 3: 300 });
    expect(Object.keys(counts.detailsByKind)).toHaveLength(11);
    const { stdout } = await tt([
      "eval",
      "--tasks",
      tasks,
      "--subtask",
      "execution",
      "--agent",
      "brute-force",
      "--out",
      join(folder, "run"),
      ...real,
    ]);
    const { f1, passMicro } = JSON.parse(stdout).results[0].metrics;
    expect(Math.abs(f1 - 0.819)).toBeLessThan(0.03);
    expect(Math.abs(passMicro - 0.457)).toBeLessThan(0.05);
  });
});

const detail = (id: string, after: string) => ({
  id,
  slot: id,
  kind: "missing",
  value: 3,
  question: "?",
  answer: "3",
  after: [after],
});
const cyclic = {
  id: "7",
  request: "Go",
  slots: {},
  details: [detail("days", "budget"), detail("budget", "days")],
};

test.each([
  [
    "a missing file",
    () => ["--tasks", "absent.jsonl"],
    /absent\.jsonl: There is no such file.*\nCheck the path/,
  ],
  [
    "a bad row",
    () => ["--tasks", scratchFile("t.jsonl", '{"id": 1}')],
    /line 1, field request: .*\nA task has/,
  ],
  [
    "a cycle",
    () => ["--tasks", scratchFile("t.jsonl", toJsonl([cyclic]))],
    /line 1: .*form a cycle.*\nRemove/,
  ],
  ["a bad count", () => ["--count", "many"], /--count takes a whole number/],
  ["a repeated flag", () => ["--env", "a", "--env", "b"], /--env is given more than once/],
  ["an absent key", () => ["--writer", "openai:gpt-4.1-mini"], /OPENAI_API_KEY/],
])("%s gives one message, exit status 2 and no output", async (_, flags, message) => {
  const out = join(scratchFolder(), "out");
  const { status, stdout, stderr } = await tt(["gen-trajectories", "--out", out, ...flags()]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout, existsSync(out)]).toEqual([2, "", false]);
});

test("Ctrl-C leaves nothing behind", async () => {
  const folder = scratchFolder();
  const { child, finished } = startTt([
    "gen-trajectories",
    "--count",
    "1000000",
    "--out",
    join(folder, "out"),
  ]);
  await vi.waitFor(() => expect(readdirSync(folder)).toEqual(["out"]), { timeout: 30_000 });
  child.kill("SIGINT");
  expect((await finished).status).toBe(130);
  expect(readdirSync(folder)).toEqual([]);
});

test("--writer rewords tasks through a model, and reports the pass rate", async () => {
  const server = await startChatServer(({ messages }) => `Well. ${messages[1].content}`);
  const out = join(scratchFolder(), "tasks.jsonl");
  const { stdout } = await tt(
    ["gen-tasks", "--count", "4", "--out", out, "--writer", "openai:writer"],
    server.env,
  );
  expect(stdout).toMatch(/Writer: 100% of 16 texts passed/);
  expect(readJsonl(out).map(({ request }) => request.slice(0, 5))).toEqual(Array(4).fill("Well."));
});

test("help lists the commands, and a slip gets a suggestion", async () => {
  expect((await tt(["--help"])).stdout).toMatch(/gen-trajectories +Build/);
  expect(await tt(["gen-task"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("gen-tasks"),
  });
});
