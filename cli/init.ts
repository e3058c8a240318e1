import { countOf } from "../src/core/text/text.js";
import { initDomain, type InitResult } from "../src/domains/declarative/init.js";
import { defineCommand, printResult } from "./command.js";
import { textFlag } from "./flags.js";

const TOOLS_SHOWN = 12;

export const command = defineCommand(
  (parser) =>
    parser
      .options({
        tools: {
          ...textFlag("An OpenAI tools array, an MCP tools/list reply, or one function a line"),
          demandOption: true,
        },
        values: textFlag('Sample values, as {"Tool": {"parameter": ["a value", …]}}'),
        system: textFlag("A text file with your app's system prompt"),
        writer: textFlag(
          "A model that writes the sample values you don't give, such as openai:NAME",
        ),
        out: { ...textFlag("The domain folder to write"), demandOption: true },
        force: { type: "boolean", describe: "Replace the domain that the folder holds" },
      })
      .example("tt init --tools tools.json --out my-domain", "Make a domain from a tool list"),
  async (flags, reporter) => {
    const models = flags.writer ? await import("../src/io/models/open.js") : undefined;
    const writer = flags.writer ? models?.openModel(flags.writer, { reporter }) : undefined;
    const result = await initDomain({ ...flags, writer, reporter }).finally(() => writer?.close());
    for (const { tool, parameter, reason } of result.skipped) {
      reporter.warn(`Skipped ${parameter ? "an optional parameter of " : ""}${tool}: ${reason}.`);
    }
    printResult(flags, result, () => describe(result, flags.out));
  },
);

function describe({ file, goals, needsValues }: InitResult, out: string): string {
  const byTool = new Map<string, string[]>();
  for (const { tool, parameter } of needsValues)
    byTool.set(tool, [...(byTool.get(tool) ?? []), parameter]);
  const listed = [...byTool].map(([tool, parameters]) => `  ${tool}: ${parameters.join(", ")}`);
  const attention = [
    "",
    `Real values would improve ${countOf(needsValues.length, "parameter")}, marked TODO in the file:`,
    ...listed.slice(0, TOOLS_SHOWN),
    ...(listed.length > TOOLS_SHOWN
      ? [`  and those of ${countOf(listed.length - TOOLS_SHOWN, "more tool")}`]
      : []),
    "Add them there, or give --values or --writer. Until then, stand-ins are used.",
  ];
  const folder = /^[\w./-]+$/.test(out) ? out : `'${out.replaceAll("'", "'\\''")}'`;
  return [
    `Wrote ${file}, with ${countOf(goals.length, "tool")}.`,
    ...(needsValues.length > 0 ? attention : []),
    "",
    `Next: tt gen-trajectories --domain ${folder} --agent assistant --out runs/data`,
  ].join("\n");
}
