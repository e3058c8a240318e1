// The recipe is the three commands that a user would type, with their defaults.
import { finetune } from "../../finetune/index.js";
import { measureCommand } from "../measure.js";
import { foldersOf, type Run, type Source } from "./run.js";

export async function tune(run: Run, source: Source): Promise<void> {
  const { inputs, examples, seed, stage, reporter } = run;
  const { domain, data, model } = foldersOf(run, source);
  await stage(`${source}.generate`, async () => {
    const logs = source === "logs" ? ["--logs", inputs.logs] : [];
    const given = ["--tools", inputs.tools, "--values", inputs.values, ...logs];
    await measureCommand(["init", ...given, "--force", "--out", domain]);
    const rows = ["--agent", "assistant", "--seed", `${seed}`, "--out", data];
    return measureCommand(["gen-trajectories", "--domain", domain, ...rows]);
  });
  const settings = { maxExamples: examples, seed };
  await stage(`${source}.tune`, () =>
    finetune({ data, out: model, model: run.model, settings, reporter }),
  );
}
