// A tuned model depends on its prompt's exact bytes. These hashes are of what release 1 exported
// for the stored tasks, so a failure means that a released style changed. Never update them.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { openDomain, readTasks } from "../../src/index.js";
import { generateTrajectories } from "../../trajectories/index.js";
import { scratchFolder } from "../support/files.js";

const stored = (name) => fileURLToPath(new URL(`v1/${name}`, import.meta.url));
const pinned = JSON.parse(readFileSync(stored("exports.json"), "utf8"));

test.each(Object.keys(pinned))("%s is exported byte for byte", async (key) => {
  const [name, style, calls] = key.split(" ");
  const domain = await openDomain({ domain: name === "travel" ? name : stored(name) });
  const { files, prompts } = await generateTrajectories({
    domain,
    tasks: await readTasks(stored(`${name}.jsonl`), domain),
    out: scratchFolder(),
    agents: ["clarification", "execution", "conversation-only", "state"],
    formats: ["dpo", "trl", "trl-dpo", "sharegpt"],
    style,
    calls,
  });
  const hashes = Object.entries(files)
    .filter(([file]) => !file.includes("validation"))
    .map(([file, { sha256 }]) => [file, sha256.slice(0, 16)]);
  const fingerprints = Object.entries(prompts).map(([agent, one]) => [agent, one.fingerprint]);
  expect(Object.fromEntries([...hashes, ...fingerprints])).toEqual(pinned[key]);
});
