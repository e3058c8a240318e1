import type { ArgumentsCamelCase, Argv } from "yargs";
import { stringifyJson } from "../src/core/json.js";
import type { Reporter } from "../src/core/reporter.js";
import { printable } from "../src/io/terminal.js";

/** The flags that every command takes. */
export interface CommonFlags {
  json: boolean;
}

export interface Command {
  flags(parser: Argv<CommonFlags>): Argv<unknown>;
  run(flags: unknown, reporter: Reporter): Promise<void>;
}

/** Ties a command's flags to its handler, so that their types are inferred. */
export function defineCommand<Flags>(
  flags: (parser: Argv<CommonFlags>) => Argv<Flags>,
  run: (flags: ArgumentsCamelCase<Flags>, reporter: Reporter) => Promise<void>,
): Command {
  return { flags, run } as Command;
}

type Lines = string | string[];

export function print(text: string): void {
  console.log(printable(text));
}

/** Prints the result as JSON with `--json`, and otherwise the text or lines that describe it. */
export function printResult(flags: CommonFlags, result: unknown, describe: () => Lines): void {
  if (flags.json) console.log(stringifyJson(result, 2));
  else print([describe()].flat().join("\n"));
}
