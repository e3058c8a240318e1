import { BigInteger } from "./big-integer.js";

export interface ErrorDetails {
  /** Where the fault is: a file, a line, a field or a flag. */
  place?: string;
  /** What the user can do about it. */
  fix?: string;
  cause?: unknown;
}

/** A failure that the user can act on. The command prints it without a stack trace, and exits 1. */
export class ToolkitError extends Error {
  override name = "ToolkitError";
  readonly problem: string;
  readonly place: string | undefined;
  readonly fix: string | undefined;

  constructor(problem: string, { place, fix, cause }: ErrorDetails = {}) {
    super(`${place ? `${place}: ` : ""}${problem}${fix ? `\n${fix}` : ""}`, { cause });
    this.problem = problem;
    this.place = place;
    this.fix = fix;
  }
}

/** Bad input or usage. The command exits 2. */
export class InputError extends ToolkitError {
  override name = "InputError";
}

/**
 * Runs `read`, and adds `place` to any input error, since a parser doesn't know its text's source.
 */
export function at<T>(place: string | (() => string), read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const outer = typeof place === "string" ? place : place();
    throw new InputError(error.problem, {
      place: error.place ? `${outer}, ${error.place}` : outer,
      fix: error.fix,
      cause: error.cause,
    });
  }
}

/** What `read` gives, or the input error that it throws. Any other error is a bug, and passes. */
export function attempt<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What `act` gives, or undefined if it throws anything at all. */
export function unlessThrown<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/** What `read` gives, or undefined if it refuses its input. */
export function orUndefined<T>(read: () => T): T | undefined {
  const result = attempt(read);
  return result instanceof InputError ? undefined : result;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A value as it may appear in a message: quoted, on one line, and short. */
export function quote(value: unknown): string {
  const text =
    value instanceof BigInteger ? value.digits : (JSON.stringify(value) ?? String(value));
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}
