import { join } from "node:path";
import { DEFAULT_LOCAL_MODEL, findPreset } from "../finetune/inputs/presets.js";
import { openDomain } from "../src/domains/open.js";
import { defineCommand, print, printResult } from "./command.js";
import { DEMO_DOMAIN, demoAssistant } from "./demo/assistant.js";
import { demoPaper } from "./demo/paper.js";
import { DOMAIN_FLAGS, positiveNumberFlag, textFlag, wholeNumberFlag } from "./flags.js";

export const command = defineCommand(
  (parser) =>
    parser.options({
      out: {
        ...textFlag("The folder to write to; a rerun resumes"),
        default: join("runs", "demo"),
      },
      model: { ...textFlag("The model to tune, and to prompt"), default: DEFAULT_LOCAL_MODEL },
      "max-examples": wholeNumberFlag("max-examples", "How many examples to train on"),
      "max-minutes": positiveNumberFlag("max-minutes", "Train for this long instead"),
      limit: wholeNumberFlag("limit", "How many test tasks to evaluate on"),
      ...DOMAIN_FLAGS,
      domain: textFlag('Tune the paper\'s two agents, on "travel" or a domain folder'),
    }),
  async (flags, reporter) => {
    const { maxExamples, maxMinutes } = flags;
    const isPaper = Boolean(flags.domain ?? flags.env ?? flags.compat);
    const domain = isPaper ? (flags.domain ?? "travel") : DEMO_DOMAIN;
    const { summaries, text } = await (isPaper ? demoPaper : demoAssistant)({
      ...flags,
      domain: await openDomain({ ...flags, domain }),
      model: findPreset(flags.model)?.repository ?? flags.model,
      length: maxExamples || maxMinutes ? { maxExamples, maxMinutes } : undefined,
      reporter,
      // With `--json`, standard output is kept for the result.
      show: flags.json ? reporter.info : print,
    });
    printResult(flags, summaries, () => text);
  },
);
