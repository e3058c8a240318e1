import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { inputsOf, SCRIPT } from "../../../finetune/providers/huggingface/container.js";
import { scratchFolder } from "../../support/files.js";
import { rows, rowsFile } from "../support/data.js";

test("a job is sent the chat template, and must use the GPU that it pays for", async () => {
  const spec = { folder: "/out", baseModel: "a/b", trainFile: rowsFile(rows(2)), prompts: {} };
  for (const [hardware, device] of [
    [undefined, "cuda"],
    ["a100-large", "cuda"],
    ["cpu-basic", "cpu"],
  ]) {
    const files = await inputsOf({ ...spec, settings: { hardware } });
    expect(JSON.parse(await files[0].content.text())).toMatchObject({ device });
    expect(files.map(({ path }) => path)).toContain("job/common/chat_template.jinja");
  }
});

test.skipIf(process.platform === "win32")(
  "a job whose merge fails has uploaded its adapter",
  () => {
    const folder = scratchFolder();
    const programs = {
      hf: `echo "$@" >> "${folder}/calls"`,
      python: "mkdir -p out/adapter; exit 137",
      pip: "",
      uv: "",
      "nvidia-smi": "",
    };
    for (const [name, text] of Object.entries(programs))
      writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
    const env = { PATH: folder + delimiter + process.env.PATH, TMPDIR: folder, TT_REPO: "me/job" };
    expect(spawnSync("bash", ["-c", SCRIPT], { env }).status).toBe(137);
    expect(readFileSync(join(folder, "calls"), "utf8")).toMatch(
      /upload me\/job out\/adapter adapter\n$/,
    );
  },
);
