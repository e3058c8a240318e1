import { formatColumns } from "../src/io/terminal.js";
import type { Measurement } from "./measure.js";

/** A missed bar makes the benchmark fail, once it has printed everything. */
export function printTable(name: string, measurements: readonly Measurement[]): void {
  console.log(`\n${name}\n${formatColumns(measurements.map(toRow))}`);
  if (!measurements.every(holds)) process.exitCode = 1;
}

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
