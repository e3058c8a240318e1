// Usage: npm run bench [-- NAME... [FLAGS]]. Run it on an idle machine.
import { cpus } from "node:os";
import type { Measurement } from "./measure.js";
import { printTable } from "./table.js";

interface Benchmark {
  name: string;
  load(): Promise<{ run(flags: string[]): Promise<Measurement[]> }>;
}

const BENCHMARKS: Benchmark[] = [
  { name: "generation", load: () => import("./generation.js") },
  { name: "validate", load: () => import("./validate.js") },
  { name: "runner", load: () => import("./runner.js") },
  { name: "scoring", load: () => import("./scoring.js") },
  { name: "coverage", load: () => import("./coverage.js") },
  { name: "search", load: () => import("./search.js") },
  { name: "topics", load: () => import("./topics.js") },
  { name: "audit", load: () => import("./audit.js") },
  { name: "serving", load: () => import("./serving.js") },
];

const words = process.argv.slice(2);
const firstFlag = words.findIndex((word) => word.startsWith("--"));
const flags = firstFlag < 0 ? [] : words.slice(firstFlag);
const names = words.slice(0, words.length - flags.length);
const unknown = names.find((name) => !BENCHMARKS.some((benchmark) => benchmark.name === name));
if (unknown) {
  console.error(
    `There is no benchmark "${unknown}". Choose from: ${BENCHMARKS.map(({ name }) => name).join(", ")}`,
  );
  process.exit(2);
}

console.log(`${cpus().length} cores, ${cpus()[0]?.model}, Node ${process.version}`);
for (const { name, load } of BENCHMARKS) {
  if (names.length > 0 && !names.includes(name)) continue;
  printTable(name, await (await load()).run(flags));
}
