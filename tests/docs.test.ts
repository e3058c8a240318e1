import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../src/io/folders.js";

const PAGES = [
  "README.md",
  ...readdirSync(packagePath("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const proseOf = (page: string) =>
  readFileSync(packagePath(page), "utf8").replaceAll(/^```[^]*?^```/gm, "");

const captures = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, captured]) => captured);

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page: string) =>
  captures(proseOf(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(packagePath(target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)("the links and source paths in %s resolve", (page) => {
  const links = captures(proseOf(page), /\]\((?!https?:)([^)]+)\)/g);
  expect(links.filter((link) => !resolves(page, link))).toEqual([]);
  const paths = captures(proseOf(page), /`((?:cli|src|trajectories|finetune|eval|tests)\/[^`]*)`/g);
  expect(paths.filter((path) => !existsSync(packagePath(path)))).toEqual([]);
});

test("the README links to every page", () => {
  const links = captures(proseOf("README.md"), /\]\(([^)#]+)/g);
  expect(links).toEqual(expect.arrayContaining(PAGES.slice(1)));
});
