#!/usr/bin/env node
import { COMMANDS, overview } from "./commands.js";

const words = process.argv.slice(2);
const [first] = words;

// The overview is answered before anything else is loaded, which keeps it instant.
if (first === undefined) {
  console.error(overview());
  process.exitCode = 2;
} else if (words.length === 1 && ["--help", "-h", "help"].includes(first)) {
  console.log(overview());
} else {
  const { runCommandLine } = await import("./run.js");
  await runCommandLine(COMMANDS, words);
}
