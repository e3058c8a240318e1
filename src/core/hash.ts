import { hash as digestOf } from "node:crypto";

/** A short, stable name for a JSON value: 64 bits of its SHA-256. */
export function fingerprintOf(value: unknown): string {
  return digestOf("sha256", JSON.stringify(value), "hex").slice(0, 16);
}

/** A quick 32-bit hash (FNV-1a, then mixed), for seeds and partitions. */
export function hashText(text: string, salt = 0): number {
  let hash = 0x811c9dc5 ^ salt;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
