import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const BUILT_COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

type Environment = Record<string, string | undefined>;

/** Starts the built command, without the developer's own keys. */
export function startTt(args: string[], env: Environment = {}) {
  const noKeys = { OPENAI_API_KEY: undefined, OPENAI_BASE_URL: undefined, HF_TOKEN: undefined };
  const child = spawn(process.execPath, [BUILT_COMMAND, ...args], {
    env: { ...process.env, ...noKeys, ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const finished = once(child, "close").then(([status]) => ({ status, ...output }));
  return { child, output, finished };
}

/** Runs the built command to its end. */
export function tt(args: string[], env: Environment = {}, input = "") {
  const { child, finished } = startTt(args, env);
  child.stdin.on("error", () => {}).end(input);
  return finished;
}
