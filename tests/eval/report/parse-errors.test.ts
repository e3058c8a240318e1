import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scorePredictionFile } from "../../../eval/results/predictions.js";
import { generateTasks, openDomain } from "../../../src/index.js";
import { dinnerDomain, dinnerTasks } from "../../support/dinner-domain.js";
import { scratchFile, toJsonl } from "../../support/files.js";
import { callOf } from "../decisions/support.js";
import { setUp } from "../runner/support.js";

const UNQUOTED = "Expected a quoted string";
const NOT_JSON = "The arguments are not valid JSON";
const BROKEN_NATIVE = { tool_calls: [callOf('{"city": ', "Weather")] };

const read = (folder, name) => readFileSync(join(folder, name), "utf8");

function expectReason(folder, reason) {
  expect(read(folder, "report.html")).toContain(reason);
  expect(read(folder, "turns.csv")).toContain(reason);
}

test.each([
  ["execution", "direct", "Weather(Reno)", UNQUOTED],
  ["execution", "tuned", BROKEN_NATIVE, NOT_JSON],
  ["execution", "react", "Action: Weather(Reno)", UNQUOTED],
  ["decision", "native", "Weather(Reno)", UNQUOTED],
  ["decision", "native", BROKEN_NATIVE, NOT_JSON],
])("in %s, every report says why %s's %j is malformed", async (subtask, method, reply, reason) => {
  const { run, out } = await setUp(() => reply);
  await run({ subtask, agents: [`${method}@openai:small`], limit: 1 });
  expectReason(out, reason);
  expect(read(out, "report.md")).toContain(reason);
});

test.each([
  ["execution", "direct@openai:small"],
  ["dialogue", "direct@openai:small,clarifier=none"],
])("in %s, a broken call beside a good one keeps its reason, once", async (subtask, agent) => {
  const { run, out, results } = await setUp(() => 'Weather("Reno")\nTables(Reno, 4)');
  await run({ subtask, agents: [agent], limit: 1 });
  expect(results()[0].reasons).toEqual([expect.stringContaining(UNQUOTED)]);
  expect(read(out, "turns.csv").split(UNQUOTED)).toHaveLength(results().length + 1);
  expectReason(out, UNQUOTED);
});

test("a planner's broken call keeps its reason", async () => {
  const domain = await openDomain();
  const tasks = await generateTasks(domain, { count: 1 });
  const { run, out } = await setUp(() => "Action: PriceDay(Monday, 2)");
  await run({ domain, tasks, subtask: "planning", agents: ["react@openai:small"] });
  expectReason(out, UNQUOTED);
});

test("a line of a plain prediction gets its reason when it is scored", async () => {
  const path = scratchFile(
    "calls.jsonl",
    toJsonl([{ task: "0", turn: 0, calls: "Weather(Reno)" }]),
  );
  const options = { domain: dinnerDomain, tasks: dinnerTasks(1), allowMissing: true };
  const { results } = await scorePredictionFile(path, { ...options, subtask: "execution" });
  expect([...results.values()][0].notes).toEqual([expect.stringContaining(UNQUOTED)]);
});
