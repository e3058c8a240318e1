// The run takes hours, so each stage is done once, and a rerun goes on where it stopped.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../src/core/errors.js";
import { writeAtomically, writeJson } from "../src/io/atomic.js";

const POLL_MILLISECONDS = 2000;

export interface Staged<T> {
  result: T;
  /** Absent where the stage was resumed, and so was timed only in part. */
  seconds?: number;
  /** The peak resident set of this process and its descendants together, where `ps` gives it. */
  megabytes: number;
}

export type Stage = <T>(name: string, work: () => Promise<T>) => Promise<Staged<T>>;

/** Finished stages are not run again, so a folder that was begun with other `settings` is refused. */
export function stagesIn(folder: string, settings: object = {}): Stage {
  const [record, wanted] = [join(folder, "settings.json"), JSON.stringify(settings)];
  if (!existsSync(record)) writeAtomically(record, wanted);
  if (readFileSync(record, "utf8") !== wanted) {
    throw new InputError("It holds a run with other settings.", {
      place: folder,
      fix: "Use another --out.",
    });
  }
  return async <T>(name: string, work: () => Promise<T>) => {
    const path = join(folder, "stages", `${name}.json`);
    const earlier: Partial<Staged<T>> | undefined = existsSync(path)
      ? JSON.parse(readFileSync(path, "utf8"))
      : undefined;
    if (earlier && "result" in earlier) return earlier as Staged<T>;
    writeJson(path, {});
    console.error(`\n${name}`);

    let megabytes = 0;
    const poll = async (): Promise<number> =>
      (megabytes = Math.max(await familyMegabytes(), megabytes));
    const timer = setInterval(poll, POLL_MILLISECONDS);
    const start = performance.now();
    const result = await work().finally(() => clearInterval(timer));
    const seconds = earlier ? undefined : (performance.now() - start) / 1000;
    const staged = { result, seconds, megabytes: await poll() };
    writeJson(path, staged);
    return staged;
  };
}

async function familyMegabytes(): Promise<number> {
  const listing = promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const { stdout } = await listing.catch(() => ({ stdout: "" }));
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const kibibytesUnder = (root: number): number =>
    rows.reduce((sum, [id = 0, parent, size = 0]) => {
      return sum + (id === root ? size : parent === root ? kibibytesUnder(id) : 0);
    }, 0);
  return (kibibytesUnder(process.pid) * 1024) / 1e6;
}
