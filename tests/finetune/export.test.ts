import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportGguf } from "../../finetune/export.js";
import { scratchFolder } from "../support/files.js";
import { modelFolder } from "./support/data.js";

test("a hosted model has no weights to export", async () => {
  const exporting = exportGguf({ model: "openai:gpt-4.1", out: scratchFolder() });
  await expect(exporting).rejects.toThrow("no weights to export");
});

test.each(["Modelfile", "model.gguf"])("a %s from elsewhere is not overwritten", async (name) => {
  const out = scratchFolder();
  writeFileSync(join(out, name), "mine");
  await expect(exportGguf({ model: `local:${modelFolder()}`, out })).rejects.toThrow("overwrite");
  expect(readFileSync(join(out, name), "utf8")).toBe("mine");
});
