import type { SubtaskName } from "../results/records.js";
import { clarification } from "./clarification.js";
import { decision } from "./decision.js";
import { dialogue } from "./dialogue.js";
import { execution } from "./execution.js";
import { planning } from "./planning.js";
import type { Metric, Scorer } from "./scorer.js";

export const SCORERS: Record<SubtaskName, Scorer> = {
  clarification,
  execution,
  planning,
  dialogue,
  decision,
};

export function nounsOf(subtask: SubtaskName): { task: string; turn: string; unit: string } {
  const { nouns = { task: "task", turn: "turn" }, unit } = SCORERS[subtask];
  return { ...nouns, unit: nouns[unit] };
}

export function metricNamed(scorer: Scorer, name: string): Metric {
  const metric = scorer.metrics.find((candidate) => candidate.name === name);
  if (!metric) throw new RangeError(`There is no metric named ${name}.`);
  return metric;
}
