// The prompted model gets its best prompt, judged on the validation split.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/io/folders.js";
import { writeLines } from "../../src/io/jsonl.js";
import { ensurePython } from "../../src/io/python/environment.js";
import { startScript } from "../../src/io/python/script.js";
import { evaluated, rightMoveOf } from "./evaluated.js";
import { foldersOf, type Run } from "./run.js";

const SMOLLM = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
export const DEFAULT_PROMPTED = `local:${SMOLLM}`;
/** How many decisions of each move the prompts are tried on. */
const SAMPLE = { ask: 10, call: 10, decline: 4 };
/** A chat with long tool results takes a large model minutes on a CPU. */
const MAX_CHARACTERS = 1500;

/** Returns an agent, as `--agent` names it. */
export async function choosePrompt(run: Run, model: string): Promise<string> {
  const tasks = join(run.out, "choosing.jsonl");
  writeLines(tasks, sampleOf(join(foldersOf(run, "logs").data, "decisions.validation.jsonl")));
  const tried = [];
  for (const [name, agent] of Object.entries(await promptsFor(run, model))) {
    const { result } = await evaluated(run, `prompt.${name}`, { agents: [agent], tasks });
    tried.push({ agent, score: rightMoveOf(result, 0) });
  }
  return tried.reduce((best, one) => (one.score > best.score ? one : best)).agent;
}

/** People's own turns come first, and generated ones stand in for moves that the logs lack. */
function sampleOf(path: string): object[] {
  const isLogged = ({ task }: { task: string }): number => Number(task.startsWith("line-"));
  const decisions = readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ messages }) => JSON.stringify(messages).length <= MAX_CHARACTERS)
    .sort((a, b) => isLogged(b) - isLogged(a));
  return Object.entries(SAMPLE).flatMap(([move, count]) =>
    decisions.filter(({ expect }) => expect.move === move).slice(0, count),
  );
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
  };
}
