import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hasSharedData } from "./shared-data.js";

/** Keeps tests out of the user's cache folder. */
export default function setup() {
  if (!hasSharedData)
    console.warn("../shared/data is absent, so the tests that read it are skipped.");
  const folder = mkdtempSync(join(tmpdir(), "tt-cache-"));
  process.env.XDG_CACHE_HOME = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
