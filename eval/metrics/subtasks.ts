import type { SubtaskName } from "../records.js";
import { clarification } from "./clarification.js";
import { decision } from "./decision.js";
import { dialogue } from "./dialogue.js";
import { execution } from "./execution.js";
import { planning } from "./planning.js";
import type { Metric, Subtask } from "./subtask.js";

export const SUBTASKS: Record<SubtaskName, Subtask> = {
  clarification,
  execution,
  planning,
  dialogue,
  decision,
};

export function nounsOf(subtask: SubtaskName): { task: string; turn: string; unit: string } {
  const { nouns = { task: "task", turn: "turn" }, unit } = SUBTASKS[subtask];
  return { ...nouns, unit: nouns[unit] };
}

export function metricNamed(subtask: Subtask, name: string): Metric {
  const metric = subtask.metrics.find((candidate) => candidate.name === name);
  if (!metric) throw new RangeError(`There is no metric named ${name}.`);
  return metric;
}
