import { statSync } from "node:fs";
import { InputError } from "../core/errors.js";

/** Refuses to go on if one of `outputs` is one of `inputs`, by whatever path or link. */
export function refuseToOverwrite(
  inputs: readonly (string | undefined)[],
  outputs: readonly string[],
): void {
  const written = new Set(outputs.map(identityOf));
  written.delete(undefined);
  const input = inputs.find((path) => path !== undefined && written.has(identityOf(path)));
  if (input === undefined) return;
  throw new InputError("This file is an input, and the output would overwrite it.", {
    place: input,
    fix: "Choose another --out, or copy the file elsewhere first.",
  });
}

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    // Whatever reads or writes the path will say what is wrong with it.
    return undefined;
  }
}
