// A run's answers, without its paths and without the test sets' own words, for `tt score`.
import { join } from "node:path";
import { readResults, readRun, writeLines, type Result } from "../../eval/records.js";

export const PREDICTIONS_FOLDER = "predictions";

/** Writes the answers of each agent that has a model to `folder`, as SUBTASK.METHOD.jsonl. */
export async function keepPredictions(runFolder: string, folder: string): Promise<void> {
  const run = readRun(runFolder);
  const results = [...(await readResults(runFolder, run)).values()].sort(
    (a, b) => a.task.localeCompare(b.task, "en", { numeric: true }) || a.turn - b.turn,
  );
  for (const { spec } of run.agents.filter((agent) => agent.spec.includes("@"))) {
    const method = spec.replace(/@.*/s, "");
    // Beside the prompted agents, the tuned one only repeats part of its whole run.
    if (method === "tuned" && run.agents.some((other) => other.spec.startsWith("icl@"))) continue;
    const rows = results.filter(({ agent }) => agent === spec).map((one) => bare(one, method));
    writeLines(join(folder, `${run.subtask}.${method}.jsonl`), rows);
  }
}

function bare(result: Result, agent: string): object {
  const { task, turn, trial, reply, question, calls, plan, dialogue } = result;
  // A prompted model often recites its prompt, so only a tuned one's whole reply is kept.
  const text = agent === "tuned" ? result.text : undefined;
  const exchanges = dialogue?.exchanges.map((exchange) => ({ ...exchange, answer: "" }));
  const loop = dialogue && { ...dialogue, exchanges };
  return { agent, task, turn, trial, reply, text, question, calls, plan, dialogue: loop };
}
