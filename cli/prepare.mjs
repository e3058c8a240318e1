// npm runs this after it installs the dependencies, and before it packs or installs from git.
import { execFileSync, execSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;

function installIn(folder, ...flags) {
  const local = ["--global=false", "--location=project", `--prefix=${folder}`];
  const words = [process.env.npm_execpath, "ci", "--ignore-scripts", ...local, ...flags];
  execFileSync(process.execPath, words, { stdio: "inherit" });
}

/**
 * For `npm install -g git+…`, npm means to install the build's tools into a temporary clone. It passes
 * `-g` on by mistake, and so replaces the half-installed package with a link to that clone.
 */
function mistakenLink() {
  if (isGlobal !== "true" || !process.env["_PACOTE_NO_PREPARE_"]) return undefined;
  const { name } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  const path = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && fs.realpathSync(path) === fs.realpathSync(".") ? path : undefined;
}

const link = mistakenLink();
if (link) {
  fs.unlinkSync(link);
  fs.mkdirSync(link, { recursive: true });
}
if (link || (isGlobal === "true" && !fs.existsSync("node_modules"))) {
  installIn(process.cwd(), "--include=dev");
}
if (link) {
  // The dependencies that npm had unpacked went with the folder that it replaced.
  for (const file of ["package.json", "package-lock.json"]) fs.copyFileSync(file, join(link, file));
  installIn(link, "--omit=dev", "--include=prod");
} else execSync("npm run build --global=false", { stdio: "inherit" });
