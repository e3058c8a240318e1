import * as lossless from "lossless-json";
import { mapValues } from "./collections.js";
import { BigInteger, exactNumber } from "./big-integer.js";
import { InputError, unlessThrown } from "./errors.js";

export { exactNumber };

/** Test for a number with `isNumber`, since `typeof` misses an integer past 2^53. */
export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** How deep lists and objects may nest in anything we read. Real files stay under 20. */
export const MAX_NESTING = 100;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isNumber(value);
}

/** The value if it is an object, and an empty object otherwise. */
export function objectOr(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function isNumber(value: unknown): value is number {
  return typeof value === "number" || value instanceof BigInteger;
}

export function isInteger(value: unknown): value is number {
  return Number.isInteger(value) || value instanceof BigInteger;
}

const SIXTEEN_DIGITS = /\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d/;
const LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;

/** As `JSON.parse`, but integers past 2^53 stay exact. */
export function parseJson(text: string): Json {
  return restoreIntegers(text, JSON.parse(text) as Json);
}

/** Undefined for a text that is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  return unlessThrown(() => parseJson(text));
}

/** Takes `value`, which an ordinary parser read from `text`, and restores any rounded integers. */
export function restoreIntegers(text: string, value: Json): Json {
  // The exact parser is several times slower, and few texts need it.
  if (!SIXTEEN_DIGITS.test(text) || !LONG_INTEGER.test(text)) return value;
  checkNesting(value);
  return lossless.parse(text, null, {
    parseNumber: exactNumber,
    onDuplicateKey: ({ newValue }) => newValue,
  }) as Json;
}

const DIGITS = [{ test: (value: unknown) => value instanceof BigInteger, stringify: String }];

/** As `JSON.stringify`, but integers past 2^53 stay exact. */
export function stringifyJson(value: unknown, indent?: number): string {
  return keepIntegers(value, () => JSON.stringify(value, null, indent), indent);
}

/**
 * Runs `write`, an ordinary serializer. If that rounded an integer, writes `value` exactly instead.
 */
export function keepIntegers(value: unknown, write: () => string, indent?: number): string {
  const { roundings } = BigInteger;
  const text = write();
  if (BigInteger.roundings === roundings) return text;
  return lossless.stringify(value, null, indent, DIGITS) as string;
}

/** A copy with each integer past 2^53 converted, for a library that takes a `Number` or a `BigInt`. */
export function mapBigIntegers(value: unknown, convert: (digits: string) => unknown): unknown {
  if (value instanceof BigInteger) return convert(value.digits);
  if (Array.isArray(value)) return value.map((item) => mapBigIntegers(item, convert));
  if (!isObject(value)) return value;
  return mapValues(value, (field) => mapBigIntegers(field, convert));
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isObject(value)) return stringifyJson(value);
  const fields = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key] ?? null)}`);
  return `{${fields.join(",")}}`;
}

export function distinct<T extends Json>(values: readonly T[]): T[] {
  return [...new Map(values.map((value) => [canonicalJson(value), value])).values()];
}

export function sameJson(first: Json | undefined, second: Json | undefined): boolean {
  if (first === second) return true;
  if (!first || !second || typeof first !== "object" || typeof second !== "object") return false;
  if (isNumber(first) || isNumber(second)) return false;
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
  if (typeof value !== "object" || isNumber(value)) leaves.push(value);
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
