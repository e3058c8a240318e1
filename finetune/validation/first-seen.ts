import { hash } from "node:crypto";

/** Gives the position at which `text` was first added, or 0 if it never was. */
export interface FirstSeen {
  find(text: string): number;
  /** Also remembers the text, if it is new. Positions start at 1. */
  add(text: string, position: number): number;
}

// A slot is two halves of a 64-bit digest, and a position.
const SLOT = 3;

/** A hash table of digests in one typed array, since a Map of a large file's rows fills memory. */
export function firstSeen(): FirstSeen {
  let table = new Uint32Array(1024 * SLOT);
  let size = 0;

  function slotOf(high: number, low: number): number {
    let at = (low % (table.length / SLOT)) * SLOT;
    while (table[at + 2] !== 0 && (table[at] !== high || table[at + 1] !== low)) {
      at = (at + SLOT) % table.length;
    }
    return at;
  }

  function grow(): void {
    const old = table;
    table = new Uint32Array(old.length * 2);
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2])
        table.set(old.subarray(at, at + SLOT), slotOf(old[at] ?? 0, old[at + 1] ?? 0));
    }
  }

  return {
    find: (text) => table[slotOf(...digestOf(text)) + 2] ?? 0,
    add(text, position) {
      const [high, low] = digestOf(text);
      const at = slotOf(high, low);
      const earlier = table[at + 2] ?? 0;
      if (earlier) return earlier;
      table.set([high, low, position], at);
      if (++size > (0.8 * table.length) / SLOT) grow();
      return 0;
    },
  };
}

function digestOf(text: string): [high: number, low: number] {
  const hex = hash("sha1", text);
  return [parseInt(hex.slice(0, 8), 16), parseInt(hex.slice(8, 16), 16)];
}
