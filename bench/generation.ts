import { rmSync } from "node:fs";
import { join } from "node:path";
import { LARGE_TABLE_FILE } from "../src/domains/travel/database/load.js";
import {
  inScratchFolder,
  measureCommand,
  measureNode,
  median,
  medianOf,
  sharedPath,
} from "./measure.js";
import type { Cost, Measurement } from "./measure.js";

/** The yardstick: the plainest possible pass over the largest table. */
const ONE_PASS = `
  const input = require("node:fs").createReadStream(process.argv[1]);
  let cells = 0;
  require("node:readline").createInterface({ input }).on("line", (line) => (cells += line.split(",").length));
`;

const ROUNDS = 5;

export async function run(): Promise<Measurement[]> {
  const bare = await medianOf(15, () => measureNode(["--eval", ""]));
  const help = await medianOf(15, () => measureCommand(["--help"]));
  const padder = sharedPath("tools", "full-size-database.mjs");
  return [
    { name: "tt --help", value: help.seconds / bare.seconds, unit: "bare starts", atMost: 3 },
    ...(padder ? await inScratchFolder((folder) => onFullDatabase(padder, folder)) : []),
  ];
}

async function onFullDatabase(padder: string, folder: string): Promise<Measurement[]> {
  const [database, cache, out] = [
    join(folder, "database"),
    join(folder, "cache"),
    join(folder, "out"),
  ];
  await measureNode([padder, database]);

  function generate(count: number, ...stale: string[]): Promise<Cost> {
    for (const path of [out, ...stale]) rmSync(path, { recursive: true, force: true });
    const args = ["gen-trajectories", "--count", String(count), "--env", database, "--out", out];
    return measureCommand(args, { XDG_CACHE_HOME: cache });
  }

  const passes: Cost[] = [];
  const firsts: Cost[] = [];
  const reruns: Cost[] = [];
  // By turns, since a shared machine's speed drifts.
  for (let round = 0; round < ROUNDS; round++) {
    passes.push(await measureNode(["--eval", ONE_PASS, join(database, LARGE_TABLE_FILE)]));
    firsts.push(await generate(1000, cache));
    reruns.push(await generate(1000));
  }
  const [pass, first, again] = [median(passes), median(firsts), median(reruns)];
  const small = await generate(10_000);
  const large = await generate(100_000);
  return [
    { name: "One pass over the largest table", value: pass.seconds, unit: "s" },
    {
      name: "1,000 tasks, first run",
      value: first.seconds / pass.seconds,
      unit: "passes",
      atMost: 1.5,
    },
    { name: "1,000 tasks, first run, memory", value: first.megabytes, unit: "MB", atMost: 300 },
    {
      name: "1,000 tasks, again",
      value: again.seconds / pass.seconds,
      unit: "passes",
      atMost: 0.4,
    },
    { name: "100,000 tasks", value: large.seconds, unit: "s" },
    {
      name: "100,000 against 10,000, time",
      value: large.seconds / small.seconds,
      unit: "times",
      atMost: 11,
    },
    {
      name: "100,000 against 10,000, memory",
      value: large.megabytes / small.megabytes,
      unit: "times",
      atMost: 1.5,
    },
  ];
}
