import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { ToolkitError } from "../core/errors.js";
import { explainFileError, onFile } from "./file-errors.js";

/** A holder renews its lock every second. One left unrenewed this long was a killed process's. */
const STALE_SECONDS = 5;

/** Runs `work` while no other process works in `folder`, which is made if need be. */
export async function withFolderLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const release = await lockFolder(folder);
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Gives the function that unlocks. Waits long enough to outlast a killed holder, and then refuses. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const { lock } = await import("proper-lockfile");
  onFile(folder, () => mkdirSync(folder, { recursive: true }));
  try {
    const release = await lock(folder, {
      lockfilePath: join(folder, ".tt.lock"),
      stale: STALE_SECONDS * 1000,
      update: 1000,
      retries: { retries: (STALE_SECONDS + 2) * 4, factor: 1, minTimeout: 250 },
      // The default ends the process, and with it work that may have been paid for.
      onCompromised: () => {},
    });
    return () => release().catch(() => {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw explainFileError(error, folder);
    throw new ToolkitError("Another tt command is working in this folder.", {
      place: folder,
      fix: "Wait for it to end, or choose another --out.",
    });
  }
}
