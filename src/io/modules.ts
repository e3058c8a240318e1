import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../core/errors.js";
import { onFile } from "./file-errors.js";

/** Runs one of the user's own modules, and gives its default export. */
export async function importModule(path: string): Promise<unknown> {
  onFile(path, () => statSync(path));
  try {
    const module = (await import(pathToFileURL(path).href)) as { default?: unknown };
    return module.default;
  } catch (error) {
    const isTypeScript =
      (error as NodeJS.ErrnoException | null)?.code === "ERR_UNKNOWN_FILE_EXTENSION";
    throw new InputError(`The module did not load (${messageOf(error)}).`, {
      place: path,
      fix: isTypeScript
        ? 'Compile it to JavaScript first, or run on Node 22.18 or later, or set NODE_OPTIONS="--import tsx".'
        : "Correct it until Node can run it by itself.",
      cause: error,
    });
  }
}
