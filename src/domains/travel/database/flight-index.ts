import { writeAtomically } from "../../../io/atomic.js";
import type { ScannedRows } from "./flight-scan.js";

const BUCKETS = 1 << 18;
const STAMP_BYTES = 16;
/** The stamp, the row count and the checksum. */
const HEADER_BYTES = STAMP_BYTES + 8;

/** A hash table in three flat arrays. Within a bucket, rows keep their file order. */
export interface FlightIndex extends ScannedRows {
  /** Bucket n holds the entries from `starts[n]` up to `starts[n + 1]`. */
  starts: Uint32Array;
  /** Names the state of the file that was indexed. */
  stamp: string;
  /** Of the routes and dates. */
  checksum: number;
}

export function buildIndex(rows: ScannedRows, stamp: string): FlightIndex {
  const count = rows.keys.length;
  const starts = new Uint32Array(BUCKETS + 1);
  let checksum = 0;
  for (let row = 0; row < count; row++) {
    const key = rows.keys[row] as number;
    (starts[bucketOf(key)] as number)++;
    checksum = (checksum + key) >>> 0;
  }
  // Each entry becomes its bucket's end, and filling from the back walks it down to the start.
  for (let bucket = 1; bucket <= BUCKETS; bucket++) {
    (starts[bucket] as number) += starts[bucket - 1] as number;
  }
  const [keys, offsets] = [new Uint32Array(count), new Uint32Array(count)];
  for (let row = count - 1; row >= 0; row--) {
    const key = rows.keys[row] as number;
    const entry = --(starts[bucketOf(key)] as number);
    keys[entry] = key;
    offsets[entry] = rows.offsets[row] as number;
  }
  return { starts, keys, offsets, stamp, checksum };
}

export function offsetsOf({ starts, keys, offsets }: FlightIndex, key: number): number[] {
  const found: number[] = [];
  const end = starts[bucketOf(key) + 1] as number;
  for (let entry = starts[bucketOf(key)] as number; entry < end; entry++) {
    if (keys[entry] === key) found.push(offsets[entry] as number);
  }
  return found;
}

export function saveIndex(path: string, index: FlightIndex): void {
  const counts = Uint32Array.of(index.keys.length, index.checksum);
  writeAtomically(path, (write) => {
    write(index.stamp);
    for (const words of [counts, index.starts, index.keys, index.offsets]) {
      write(new Uint8Array(words.buffer));
    }
  });
}

/** Throws if the bytes are cut short. */
export function readIndex(bytes: Buffer): FlightIndex {
  const words = (skipped: number, count: number): Uint32Array =>
    new Uint32Array(bytes.buffer, bytes.byteOffset + HEADER_BYTES + skipped * 4, count);
  const [count = 0, checksum = 0] = words(-2, 2);
  return {
    stamp: bytes.toString("latin1", 0, STAMP_BYTES),
    checksum,
    starts: words(0, BUCKETS + 1),
    keys: words(BUCKETS + 1, count),
    offsets: words(BUCKETS + 1 + count, count),
  };
}

function bucketOf(key: number): number {
  return key % BUCKETS;
}
