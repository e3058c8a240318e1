import { z } from "zod";
import { InputError, quote } from "../errors.js";
import { fingerprintOf } from "../hash.js";
import type { Json } from "../json.js";
import { orderDetails } from "./order.js";
import { checkVersion, jsonSchema, parseWith } from "../schema.js";

export const TASK_VERSION = 1;

/** A task's turns repeat its conversation, so their size grows with the square of this. */
const MAX_DETAILS = 100;

const idSchema = z.union([z.string().min(1), z.number().transform(String)], {
  error: "Expected an id, as text or a number",
});
const textSchema = z.string().regex(/\S/, "Expected some text");

const detailSchema = z.object({
  id: idSchema,
  slot: z.string().min(1),
  /** Left out of the request, or stated but impossible. */
  kind: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["missing", "infeasible"])),
  /** The slot's value once the detail is settled. Null drops a preference. */
  value: jsonSchema,
  question: textSchema,
  answer: textSchema,
  /** The ids of the details to settle first. */
  after: z.array(idSchema).default([]),
});

const taskSchema = z.object({
  version: z.coerce.number().pipe(z.literal(TASK_VERSION)).optional(),
  id: idSchema,
  request: textSchema,
  /** The tool that the user wants, in a domain with several. */
  goal: z.string().optional(),
  /** A label to break results down by, such as "hard". */
  level: z.string().optional(),
  /** What the request states. */
  slots: z.record(z.string(), jsonSchema),
  details: z.array(detailSchema).max(MAX_DETAILS),
});

export type Detail = z.infer<typeof detailSchema>;
export type Task = z.infer<typeof taskSchema>;

/** What the user has said so far. An unknown slot is absent. */
export type Slots = Record<string, Json>;

/** Something to ask about. */
export type Gap = Pick<Detail, "slot" | "kind">;

export const SPLITS = ["train", "validation", "test"] as const;
export type Split = (typeof SPLITS)[number];

/** Checks a task's shape and its graph of details. */
export function parseTask(value: unknown): Task {
  checkVersion(value, TASK_VERSION);
  const task = parseWith(
    taskSchema,
    value,
    "A task has id, request, slots and details; a detail has id, slot, kind, value, question and answer.",
  );
  const ids = task.details.map((detail) => detail.id);
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
  if (repeated !== undefined) {
    throw new InputError(`Two details of task ${quote(task.id)} have the id ${quote(repeated)}.`, {
      fix: "Give each detail its own id.",
    });
  }
  orderDetails(task);
  return task;
}

export function sameGap(first: Gap, second: Gap): boolean {
  return first.slot === second.slot && first.kind === second.kind;
}

/** A kind of detail as flags and reports name it, such as "missing:budget". */
export function kindOf(gap: Gap): string {
  return `${gap.kind}:${gap.slot}`;
}

/** The slots once `detail` is settled. */
export function settle(slots: Slots, detail: Pick<Detail, "slot" | "value">): Slots {
  const settled = { ...slots, [detail.slot]: detail.value };
  if (detail.value === null) delete settled[detail.slot];
  return settled;
}

/** Names a task by its words, since ids repeat between files. */
export function taskHash(task: Task): string {
  return fingerprintOf([task.request, ...task.details.map((detail) => detail.answer).sort()]);
}
