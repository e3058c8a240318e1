import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startTt, tt } from "../support/command.js";
import { readJsonFile, scratchFile, scratchFolder, toJsonl } from "../support/files.js";
import { chat, dataSet, rows, user } from "./support/data.js";
import { CREATE, OPENAI_KEY, startOpenAi } from "./support/openai-server.js";

test("tt validate shows a sound file's example, and lists a bad file's faults", async () => {
  const sound = await tt(["validate", join(dataSet(), "clarification.train.jsonl"), "--show", "2"]);
  expect(sound.status).toBe(0);
  expect(sound.stdout).toMatch(/12 SFT examples[^]*2 SFT examples[^]*user: Plan trip 1[^]*⟦No\./);

  const bad = await tt([
    "validate",
    scratchFile("bad.jsonl", `${toJsonl([...rows(10), chat(user("Hi"))])}\u001B[2J\n`),
  ]);
  expect(bad.status).toBe(2);
  expect(bad.stdout).toMatch(/line 11: No answer is trained.*\n.*line 12: This is not valid JSON/);
  expect(bad.stdout).not.toContain("\u001B");
  expect(bad.stderr).toMatch(/^error: There are 2 faults/m);
});

test("a paid job needs --yes, and survives a kill before its reply and a Ctrl-C after", async () => {
  const { env, inject, jobs, plan } = await startOpenAi();
  const out = join(scratchFolder(), "tuned");
  const command = [
    "finetune",
    "--provider",
    "openai",
    "--data",
    dataSet(),
    "--out",
    out,
    "--epochs",
    "2",
  ];
  const patience = { timeout: 30_000 };

  const unconfirmed = await tt(command, env, "y\n");
  expect(unconfirmed.status).toBe(2);
  expect(unconfirmed.stderr).toMatch(/Cost: about \$[^]*Add --yes/);

  plan.course = ["queued"];
  inject(CREATE, { connection: "hang", afterActing: true });
  const killed = startTt([...command, "--yes"], env);
  await vi.waitUntil(() => jobs.length > 0, patience);
  killed.child.kill("SIGKILL");
  await killed.finished;

  const interrupted = startTt([...command, "--yes"], env);
  await vi.waitUntil(() => interrupted.output.stderr.includes("Job ftjob-0: queued"), patience);
  interrupted.child.kill("SIGINT");
  expect((await interrupted.finished).status).toBe(130);

  const listed = await tt(["jobs"], env);
  expect(listed.stdout).toMatch(/ftjob-0 +openai +queued/);

  jobs[0].course.push("succeeded");
  const watched = await tt(["jobs", "watch", "ftjob-0", "--json"], env);
  expect(JSON.parse(watched.stdout)).toEqual(readJsonFile(out, "model.json"));
  expect(jobs).toHaveLength(1);
  expect(jobs[0].request.method.supervised.hyperparameters.n_epochs).toBe(2);
  expect(JSON.stringify([killed.output, interrupted.output, listed, watched])).not.toContain(
    OPENAI_KEY,
  );
});

test.skipIf(process.platform === "win32")("the suggested command quotes the folder", async () => {
  const { env } = await startOpenAi();
  const out = join(scratchFolder(), "my dir; x");
  const flags = ["--provider", "openai", "--data", dataSet(), "--out", out, "--yes"];
  const { stdout } = await tt(["finetune", ...flags], env);
  expect(stdout).toContain(`--agent 'tuned@${out}' --out`);
});
