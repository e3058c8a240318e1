import { setFlagsFromString } from "node:v8";

/**
 * V8 lets its heap grow to four times what is in use before it collects. Scoring holds a whole run
 * and makes much garbage, so that would set its peak. A command owns its process; the library doesn't.
 */
export function collectGarbageSooner(): void {
  setFlagsFromString("--heap-growing-percent=50");
}
