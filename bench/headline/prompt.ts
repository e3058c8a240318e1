// The prompted model gets its best prompt, judged on people's turns from the held-out logs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../src/io/atomic.js";
import { packagePath } from "../../src/io/folders.js";
import { ensurePython } from "../../src/io/python/environment.js";
import { startScript } from "../../src/io/python/script.js";
import { evaluated, rightMoveOf } from "./evaluated.js";
import { foldersOf, type Run } from "./run.js";

const SMOLLM = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
export const DEFAULT_PROMPTED = `local:${SMOLLM}`;
const CHOOSING_DECISIONS = 40;

/** Returns an agent, as `--agent` names it. */
export async function choosePrompt(run: Run, model: string): Promise<string> {
  const tasks = join(run.out, "choosing.jsonl");
  const held = readFileSync(join(foldersOf(run, "logs").data, "decisions.test.jsonl"), "utf8");
  const due = held.split("\n").filter((line) => line && JSON.parse(line).expect.move !== "reply");
  writeAtomically(tasks, `${due.slice(0, CHOOSING_DECISIONS).join("\n")}\n`);
  const tried = [];
  for (const [name, agent] of Object.entries(await promptsFor(run, model))) {
    const { result } = await evaluated(run, `prompt.${name}`, { agents: [agent], tasks });
    tried.push({ agent, score: rightMoveOf(result, 0) });
  }
  return tried.reduce((best, one) => (one.score > best.score ? one : best)).agent;
}

async function promptsFor(run: Run, model: string): Promise<Record<string, string>> {
  if (model !== DEFAULT_PROMPTED) return { native: `native@${model}`, icl: `icl@${model}` };
  const out = join(run.out, "own-syntax");
  await run.stage("own-syntax", async () => {
    const script = packagePath("bench", "headline", "own_syntax.py");
    await startScript(await ensurePython(run.reporter), [script, SMOLLM, out], () => {}).finished;
    return out;
  });
  return {
    turns: `icl@local:${join(out, "turns")}`,
    lines: `icl@local:${join(out, "lines")}`,
    native: `native@local:${join(out, "lines")}`,
  };
}
