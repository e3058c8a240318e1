import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const folder = fileURLToPath(new URL("../../../shared/data", import.meta.url));

/** Real data is read in place, beside the checkout. Use with `describe.skipIf(!hasSharedData)`. */
export const hasSharedData = existsSync(folder);

export const sharedData = (...parts: string[]) => join(folder, ...parts);
