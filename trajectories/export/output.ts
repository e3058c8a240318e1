import { join } from "node:path";
import { draftFile, type DraftFile } from "../../src/io/atomic.js";
import { refuseToOverwrite } from "../../src/io/overwrite.js";

export interface FileRecord {
  rows: number;
  sha256: string;
}

/** The files of one run. None appears until all are written. */
export interface Output {
  /** Opens a file, which will exist even if it stays empty. Returns a function that adds a row. */
  open(name: string): (line: string) => void;
  commit(): Record<string, FileRecord>;
  discard(): void;
}

export function openOutput(folder: string, inputs: readonly string[] = []): Output {
  const files: { name: string; draft: DraftFile; rows: number }[] = [];
  return {
    open(name) {
      refuseToOverwrite(inputs, [join(folder, name)]);
      const file = { name, draft: draftFile(join(folder, name)), rows: 0 };
      files.push(file);
      return (line) => {
        file.draft.write(line);
        file.rows++;
      };
    },
    commit: () =>
      Object.fromEntries(
        files.map(({ name, draft, rows }) => [name, { rows, sha256: draft.commit() }]),
      ),
    discard() {
      // In reverse, because a draft removes the folder that it made only if that is empty.
      for (const { draft } of files.toReversed()) draft.discard();
    },
  };
}
