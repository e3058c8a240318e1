// npm runs this after it installs the dependencies, and before it packs or installs from git.
import { execFileSync, execSync } from "node:child_process";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;

function installIn(folder, ...flags) {
  const local = ["--global=false", "--location=project", `--prefix=${folder}`];
  const words = [
    process.env.npm_execpath,
    "ci",
    "--ignore-scripts",
    "--no-audit",
    ...local,
    ...flags,
  ];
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

/** Puts back the folder that npm set aside, into which it may still be unpacking dependencies. */
function undoLink(link) {
  const folder = dirname(link);
  const aside = fs.readdirSync(folder).find((name) => name.startsWith(`.${basename(link)}-`));
  fs.unlinkSync(link);
  try {
    fs.renameSync(join(folder, aside), link);
  } catch {
    // npm has made the folder again, which serves as well.
  }
}

/** Files that npm unpacked while the link stood are lost. Node finds this whole copy first. */
function installBesideCode(dist) {
  const manifests = ["package.json", "package-lock.json"];
  for (const name of manifests) fs.cpSync(name, join(dist, name));
  installIn(dist, "--omit=dev", "--include=prod");
  for (const name of manifests) fs.rmSync(join(dist, name));
}

const link = mistakenLink();
if (link) {
  undoLink(link);
  installIn(process.cwd(), "--include=dev");
  // npm runs this script again before it packs the clone, and that run builds.
  installBesideCode(join(link, "dist"));
} else {
  if (isGlobal === "true" && !fs.existsSync("node_modules"))
    installIn(process.cwd(), "--include=dev");
  execSync("npm run build --global=false", { stdio: "inherit" });
}
