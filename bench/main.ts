// Usage: npm run bench [-- NAME...]. Run it on an idle machine.
import { cpus } from "node:os";
import { formatColumns } from "../src/io/terminal.js";
import type { Measurement } from "./measure.js";

interface Benchmark {
  name: string;
  load(): Promise<{ run(): Promise<Measurement[]> }>;
}

const BENCHMARKS: Benchmark[] = [
  { name: "generation", load: () => import("./generation.js") },
  { name: "validate", load: () => import("./validate.js") },
  { name: "runner", load: () => import("./runner.js") },
  { name: "scoring", load: () => import("./scoring.js") },
  { name: "coverage", load: () => import("./coverage.js") },
  { name: "search", load: () => import("./search.js") },
  { name: "topics", load: () => import("./topics.js") },
];

function holds({ value, atMost = Infinity, atLeast = -Infinity }: Measurement): boolean {
  return value <= atMost && value >= atLeast;
}

function toRow(measurement: Measurement): string[] {
  const { name, value, unit, atMost, atLeast } = measurement;
  const bar =
    atMost === undefined ? atLeast !== undefined && `at least ${atLeast}` : `at most ${atMost}`;
  const verdict = holds(measurement) ? "holds" : "MISSED";
  return [`  ${name}`, `${Number(value.toPrecision(3))} ${unit}`, bar || "", bar ? verdict : ""];
}

const names = process.argv.slice(2);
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
  const measurements = await (await load()).run();
  console.log(`\n${name}\n${formatColumns(measurements.map(toRow))}`);
  if (!measurements.every(holds)) process.exitCode = 1;
}
