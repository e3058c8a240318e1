// Takes the manual's picture: node dist/bench/screenshot.js RUN/report.html docs/report.png
import { pathToFileURL } from "node:url";
import { launchChromium } from "./browser.js";

const WIDTH = 1200;
const MARGIN = 12;
const [report, path] = process.argv.slice(2);
if (!report || !path) throw new Error("Name a report.html, then the PNG to write.");

const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: WIDTH, height: 800 },
    deviceScaleFactor: 1.5,
  });
  await page.goto(pathToFileURL(report).href);
  // From the verdict down to the end of the table of metrics.
  const table = await page.locator(".card:has(.metrics)").boundingBox();
  const height = table ? table.y + table.height + MARGIN : 800;
  await page.screenshot({ path, fullPage: true, clip: { x: 0, y: 0, width: WIDTH, height } });
} finally {
  await browser.close();
}
