// A model that knows only the exported rows, word for word, must score perfectly in evaluation.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../../../eval/index.js";
import { openDomain } from "../../../src/domains/open.js";
import { generateTrajectories } from "../../../trajectories/index.js";
import { startChatServer } from "../../support/chat-server.js";
import { tt } from "../../support/command.js";
import { readJsonl, scratchFolder } from "../../support/files.js";

const domain = await openDomain();
const PERFECT = {
  clarification: { accuracyMacro: 1, rougeL: 1 },
  execution: { passMacro: 1, wellFormed: 1 },
};

/** Answers a prompt of the agent's training file as that file does, and any other with nothing. */
function serveRows(data, agent) {
  const keyOf = (messages, tools) => JSON.stringify([messages, tools]);
  const rows = readJsonl(data, `${agent}.train.jsonl`);
  const answers = new Map(
    rows.map(({ messages, tools }) => [keyOf(messages.slice(0, -1), tools), messages.at(-1)]),
  );
  return startChatServer(({ messages, tools }) => answers.get(keyOf(messages, tools)) ?? "");
}

test.each([
  ["tuned", "clarification", "clarification", { style: "compact" }],
  ["tuned", "clarification", "clarification", { style: "paper" }],
  ["conversation-only", "clarification", "conversation-only", { style: "compact" }],
  ["tuned", "execution", "execution", { calls: "text" }],
  ["tuned", "execution", "execution", { calls: "native" }],
  ["tuned", "execution", "execution", { style: "full", calls: "native" }],
])("%s on %s, from %s rows exported with %j", async (method, subtask, agent, prompt) => {
  const data = scratchFolder();
  const options = { domain, out: data, count: 12, seed: 3, agents: [agent], ...prompt };
  const { prompts } = await generateTrajectories(options);
  const record = { version: 1, provider: "openai", baseModel: "b", model: "openai:rows", prompts };
  writeFileSync(join(data, "model.json"), JSON.stringify({ ...record, domain: domain.name }));
  (await serveRows(data, agent)).use();

  const tasks = join(data, "tasks.train.jsonl");
  const agents = [`${method}@${data}`];
  const { results } = await evaluate({
    domain,
    tasks,
    subtask,
    agents,
    seed: 3,
    out: scratchFolder(),
  });
  expect(results[0]).toMatchObject({ errors: 0, metrics: PERFECT[subtask] });
  expect(results[0].trainedOnTasks).toBe(readJsonl(tasks).length);
});

test("with no record and no flags, the built commands agree on the prompt", async () => {
  const data = scratchFolder();
  await tt(["gen-trajectories", "--count", "12", "--out", data]);
  for (const subtask of ["clarification", "execution"]) {
    const { env } = await serveRows(data, subtask);
    const flags = ["--subtask", subtask, "--agent", "tuned@openai:rows", "--out", scratchFolder()];
    const tasks = join(data, "tasks.train.jsonl");
    const { stdout, stderr } = await tt(["eval", "--tasks", tasks, ...flags, "--json"], env);
    expect(stderr).not.toContain("warning");
    expect(JSON.parse(stdout).results).toMatchObject([{ errors: 0, metrics: PERFECT[subtask] }]);
  }
});
