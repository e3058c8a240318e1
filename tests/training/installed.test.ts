import { execFile } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../../src/io/folders.js";
import { python, pythonsUsing, suiteFolder } from "./support.js";

const path = suiteFolder();
const run = (program: string, ...args: string[]) =>
  promisify(execFile)(program, args, { cwd: path() });

test("packed and installed elsewhere, the demo goes from a trajectory to a table", async () => {
  await run("npm", "pack", "--ignore-scripts", packagePath());
  const [archive] = readdirSync(path());
  writeFileSync(path("package.json"), "{}");
  await run("npm", "install", "--no-audit", "--no-fund", path(archive));
  await python("tiny_model.py", path("base"), "8192");

  const flags = ["--model", path("base"), "--max-minutes", "0.05", "--limit", "1"];
  const { stdout } = await run(path("node_modules", ".bin", "tt"), "demo", ...flags);
  expect(stdout).toMatch(/A sample trajectory[^]*Ask-or-not accuracy +[\d.]+ +[\d.]+\n/);
  expect(existsSync(path("runs", "demo", "execution", "report.html"))).toBe(true);
  expect(await pythonsUsing(path())).toEqual([]);
});

test("installed globally from git, the command writes and validates a data set", async () => {
  const address = `git+${pathToFileURL(packagePath())}`;
  await run("npm", "install", "--global", "--no-audit", "--prefix", path("global"), address);

  const command = path("global", "bin", "tt");
  const domain = packagePath("examples", "bike-shop");
  await run(command, "gen-trajectories", "--domain", domain, "--count", "30", "--out", "data");
  const { stdout } = await run(command, "validate", path("data", "clarification.train.jsonl"));
  expect(stdout).toContain("No faults.");
});
