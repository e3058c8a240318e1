import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tt } from "../support/command.js";
import { readJsonFile, scratchFolder } from "../support/files.js";

const V1 = "tests/releases/v1";

test.each([
  [
    "bike-shop",
    `--domain ${V1}/bike-shop --subtask clarification --limit 3 --agent always-ask --agent never-ask`,
  ],
  ["travel", "--subtask execution --limit 1 --agent brute-force"],
])("a run on %s that release 1 stored is reported and resumed whole", async (name, flags) => {
  const out = scratchFolder();
  cpSync(join(V1, `run-${name}`), out, { recursive: true });
  const { results, comparisons } = readJsonFile(out, "summary.json");
  const saved = readFileSync(join(out, "results.jsonl"), "utf8");
  rmSync(join(out, "summary.json"));

  const reported = await tt(["report", out, "--json"]);
  expect(JSON.parse(reported.stdout)).toMatchObject({ results, comparisons });

  const tasks = ["--tasks", `${V1}/${name}.jsonl`];
  const resumed = await tt(["eval", ...tasks, ...flags.split(" "), "--out", out, "--json"]);
  expect(resumed.stderr).not.toContain("warning");
  expect(JSON.parse(resumed.stdout)).toMatchObject({ results, comparisons });
  expect(readFileSync(join(out, "results.jsonl"), "utf8")).toBe(saved);
});
