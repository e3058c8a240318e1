import { statSync } from "node:fs";
import { InputError, unlessThrown } from "../core/errors.js";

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
  // Whatever reads or writes the path will say what is wrong with it.
  const file = unlessThrown(() => statSync(path, { bigint: true }));
  return file && `${file.dev} ${file.ino}`;
}
