// Settings of the JavaScript engine. A command owns its process, so it may change them; the library doesn't.
// Only thresholds are safe to change once V8 runs. A switch such as --no-regexp-tier-up crashes it now and then.
import { setFlagsFromString } from "node:v8";

/**
 * By default V8's heap may grow to four times its live size. Scoring holds a whole run and makes
 * much garbage, so a lower limit cuts its peak memory.
 */
export function collectGarbageSooner(): void {
  setFlagsFromString("--heap-growing-percent=50");
}

export function optimizeSooner(): void {
  // Generation is many small functions. Inlining them all keeps the compiler busy for a second.
  setFlagsFromString("--max-inlined-bytecode-size=60");
}
