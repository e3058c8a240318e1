import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path in the user's cache folder, which `XDG_CACHE_HOME` moves. Nothing is created. */
export function cachePath(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME || systemCacheFolder(), "trajectory-toolkit", ...parts);
}

function systemCacheFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  if (process.platform === "win32" && process.env.LOCALAPPDATA) return process.env.LOCALAPPDATA;
  return join(homedir(), ".cache");
}

/** A path inside this package, whether the code runs from source or from dist/. */
export function packagePath(...parts: string[]): string {
  const twoUp = dirname(dirname(dirname(fileURLToPath(import.meta.url))));
  return join(existsSync(join(twoUp, "package.json")) ? twoUp : dirname(twoUp), ...parts);
}

export function packageVersion(): string {
  const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  return (manifest as { version: string }).version;
}
