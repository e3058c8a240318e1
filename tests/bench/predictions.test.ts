import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/io/folders.js";
import { tt } from "../support/command.js";
import { readJsonl, scratchFile, scratchFolder, toJsonl } from "../support/files.js";
import { hasSharedData, sharedData } from "../support/shared-data.js";

const kept = (...parts: string[]) => packagePath("bench", "predictions", ...parts);
const TASKS = {
  generated: kept("generated", "tasks.jsonl"),
  natural: sharedData("language", "natural-tasks.csv"),
  real: sharedData("language", "real-requests.csv"),
};

const textOf = (path: string) => readFileSync(packagePath(path), "utf8").replaceAll(/\s+/g, " ");
const [page, readme] = ["docs/results.md", "README.md"].map(textOf);
const percent = (share: number) => (100 * share).toFixed(1);

function withInterval({ metrics, intervals }, metric: string) {
  const [low, high] = intervals[metric].map(percent);
  return `${percent(metrics[metric])} (${low} to ${high})`;
}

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
    expect(page).toContain(withInterval(JSON.parse(stdout), metric));
  });

  test("of the assistants score as the results page and the README say", async () => {
    const domain = scratchFolder();
    const [tools, values] = ["tools.json", "values.json"].map((one) => sharedData("services", one));
    const logs = sharedData("dialogues", "logs.jsonl");
    await tt(["init", "--tools", tools, "--values", values, "--logs", logs, "--out", domain]);
    const decisions = readJsonl(sharedData("dialogues", "decisions.jsonl"));

    async function scoreFirst(count: number, agent: string) {
      const tasks = decisions.slice(0, count);
      const ids = new Set(tasks.map(({ id }) => id));
      const answers = readJsonl(kept("assistant", `${agent}.jsonl`)).filter(({ id }) =>
        ids.has(id),
      );
      const out = scratchFolder();
      const asked = ["--domain", domain, "--tasks", scratchFile("tasks.jsonl", toJsonl(tasks))];
      const given = ["--agent", agent, "--predictions", scratchFile("a.jsonl", toJsonl(answers))];
      const flags = ["--subtask", "decision", "--json", "--out", out];
      const { stdout } = await tt(["score", ...asked, ...given, ...flags]);
      return { ...JSON.parse(stdout), out };
    }
    const tuned = await scoreFirst(decisions.length, "logs");
    const prompted = await scoreFirst(200, "prompted");

    for (const result of [tuned, prompted]) {
      const { rightMove, rightAction, guessed } = result.metrics;
      const cells = ["rightMove", "rightAction"].map((metric) => withInterval(result, metric));
      expect(page).toContain(`| ${result.turns} | ${cells.join(" | ")} | ${percent(guessed)} |`);
      expect(readme).toContain(`| ${percent(rightMove)} | ${percent(rightAction)} |`);
    }

    const groupsOf = ({ breakdowns }) => [...breakdowns.move, ...breakdowns.tag];
    const cell = ({ metrics, turns }) => `${percent(metrics.rightMove)} of ${turns}`;
    for (const [index, row] of groupsOf(tuned).entries()) {
      expect(page).toContain(
        `| ${row.group} | ${cell(row)} | ${cell(groupsOf(prompted)[index])} |`,
      );
    }

    const runs = [(await scoreFirst(200, "logs")).out, prompted.out];
    const report = await tt(["report", ...runs, "--json", "--out", scratchFolder()]);
    const [move, action] = JSON.parse(report.stdout).comparisons.map(({ lead, interval }) =>
      [lead, ...interval].map((share) => Math.round(100 * share)),
    );
    expect(page).toContain(`by ${move[0]} points in right move (${move[1]} to ${move[2]})`);
    expect(page).toContain(`by ${action[0]} in right action (${action[1]} to ${action[2]})`);
  });
});
