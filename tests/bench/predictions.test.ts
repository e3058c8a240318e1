import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/io/folders.js";
import { tt } from "../support/command.js";
import { hasSharedData, sharedData } from "../support/shared-data.js";

const kept = (...parts: string[]) => packagePath("bench", "predictions", ...parts);
const TASKS = {
  generated: kept("generated", "tasks.jsonl"),
  natural: sharedData("language", "natural-tasks.csv"),
  real: sharedData("language", "real-requests.csv"),
};

describe.skipIf(!hasSharedData)("the kept predictions (needs ../shared/data)", () => {
  test.each([
    ["generated", "clarification.tuned", "rightMove"],
    ["generated", "execution.tuned", "f1"],
    ["natural", "clarification.tuned", "rightMove"],
    ["real", "clarification.tuned", "rightMove"],
    ["real", "execution.tuned", "f1"],
    ["natural", "execution.tuned", "f1"],
    ["natural", "dialogue.state", "finalPass"],
  ])("of %s, %s score as the results page says", async (set, name, metric) => {
    const tasks = ["--tasks", TASKS[set], "--env", sharedData("travelplanner")];
    const answers = ["--subtask", name.split(".")[0], "--predictions", kept(set, `${name}.jsonl`)];
    const { stdout, stderr } = await tt(["score", "--json", ...tasks, ...answers]);
    expect(stderr).toBe("");
    const { metrics, intervals } = JSON.parse(stdout);
    const [score, low, high] = [metrics[metric], ...intervals[metric]].map((share) =>
      (100 * share).toFixed(1),
    );
    const page = readFileSync(packagePath("docs", "results.md"), "utf8");
    expect(page).toContain(`${score} (${low} to ${high})`);
  });
});
