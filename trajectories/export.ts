// Turns in, training rows out.
import { posix } from "node:path";
import type { Domain } from "../src/core/task/domain.js";
import { dataFileName, type PromptRecords } from "../src/core/handover.js";
import type { PromptOptions } from "../src/core/prompts/prompt.js";
import { LESSONS, type TrainableAgent } from "../src/core/prompts/trainable.js";
import type { Task } from "../src/core/task/task.js";
import type { Turn } from "../src/core/task/unroll.js";
import { toJsonLine } from "../src/io/jsonl.js";
import { datasetInfo, LAYOUTS, type Example, type Format } from "./formats.js";
import { rejectedAnswer } from "./mistakes.js";
import type { Output } from "./output.js";

const TRAINING_SPLITS = ["train", "validation"] as const;

export interface ExportPlan extends PromptOptions {
  domain: Domain;
  agents: readonly TrainableAgent[];
  formats: readonly Format[];
}

export interface Exporter {
  prompts: PromptRecords;
  /** `trajectories` holds the task's turns, once for each order. */
  write(split: (typeof TRAINING_SPLITS)[number], task: Task, trajectories: Turn[][]): void;
}

export function openExporter(output: Output, plan: ExportPlan): Exporter {
  const { domain, agents, formats, style, calls } = plan;
  const outlets = agents.map((agent) => ({
    agent,
    lesson: LESSONS[agent](domain, { style, calls }),
    files: formats.map((format) => {
      const { folder, toRow } = LAYOUTS[format];
      const [train, validation] = TRAINING_SPLITS.map((split) =>
        output.open(posix.join(folder, dataFileName(agent, split))),
      );
      return { toRow, train, validation };
    }),
  }));
  if (formats.includes("sharegpt")) {
    const names = agents.flatMap((agent) =>
      TRAINING_SPLITS.map((split) => dataFileName(agent, split)),
    );
    const write = output.open(posix.join(LAYOUTS.sharegpt.folder, "dataset_info.json"));
    write(`${JSON.stringify(datasetInfo(names), null, 2)}\n`);
  }

  return {
    prompts: Object.fromEntries(
      outlets.map(({ agent, lesson }) => [
        agent,
        { style, calls, fingerprint: lesson.fingerprint },
      ]),
    ),
    write(split, task, trajectories) {
      for (const { lesson, files } of outlets) {
        const examples = trajectories.flatMap((turns) =>
          turns.map((turn): Example => ({
            ...lesson.render(turn),
            answer: lesson.answer(turn, task),
            rejected: () => rejectedAnswer(domain, lesson, task, turn, turns[turn.turn - 1]),
          })),
        );
        for (const file of files) {
          const lines = examples.flatMap((example) => file.toRow(example) ?? []).map(toJsonLine);
          // Orders that begin alike share turns, and each is trained once.
          for (const line of trajectories.length > 1 ? new Set(lines) : lines) file[split]?.(line);
        }
      }
    },
  };
}
