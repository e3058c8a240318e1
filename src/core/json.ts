import { InputError } from "./errors.js";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** How deep lists and objects may nest in anything we read. Real files stay under 20. */
export const MAX_NESTING = 100;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key] ?? null)}`);
  return `{${fields.join(",")}}`;
}

export function sameJson(first: Json | undefined, second: Json | undefined): boolean {
  if (first === second) return true;
  if (!first || !second || typeof first !== "object" || typeof second !== "object") return false;
  const [one, other] = [first as JsonObject, second as JsonObject];
  for (const key in one) if (!sameJson(one[key], other[key])) return false;
  for (const key in other) if (!Object.hasOwn(one, key)) return false;
  return Array.isArray(first) === Array.isArray(second);
}

type Leaf = string | number | boolean;

/** The strings, numbers and booleans inside a value. */
export function leavesOf(value: Json): Leaf[] {
  return addLeaves([], value);
}

function addLeaves(leaves: Leaf[], value: Json): Leaf[] {
  if (typeof value !== "object") leaves.push(value);
  else for (const child of Object.values(value ?? [])) addLeaves(leaves, child);
  return leaves;
}

export function nestingError(): InputError {
  return new InputError(`Lists and objects nest more than ${MAX_NESTING} deep.`, {
    fix: "Flatten the value, or check that this is the file you meant.",
  });
}

export function checkNesting(value: unknown, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth >= MAX_NESTING) throw nestingError();
  for (const child of Object.values(value)) checkNesting(child, depth + 1);
}
