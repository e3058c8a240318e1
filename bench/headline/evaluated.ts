import { join } from "node:path";
import { evaluate, type EvaluateOptions, type Summary } from "../../eval/index.js";
import { ToolkitError } from "../../src/core/errors.js";
import { openDomain } from "../../src/domains/open.js";
import type { Staged } from "../stages.js";
import { foldersOf, type Run } from "./run.js";

type Options = Partial<EvaluateOptions> & Pick<EvaluateOptions, "agents" | "tasks">;

/** Runs agents on decisions, as a stage that writes to the folder `name`. */
export function evaluated(run: Run, name: string, options: Options): Promise<Staged<Summary>> {
  return run.stage(name, async () => {
    const domain = await openDomain({ domain: foldersOf(run, "logs").domain });
    const out = join(run.out, name);
    const summary = await evaluate({
      domain,
      subtask: "decision",
      out,
      reporter: run.reporter,
      ...options,
    });
    if (summary.results.every(({ errors }) => errors === 0)) return summary;
    throw new ToolkitError("Some decisions got no reply.", { place: out, fix: "Run it again." });
  });
}

export function rightMoveOf({ results }: Summary, index: number): number {
  return 100 * (results[index]?.metrics.rightMove ?? NaN);
}
