// The text of a new domain file. Whatever the user may want to change is there as a comment.
import { formatLiteral } from "../../core/calls/literal.js";
import { DOMAIN_FILE_VERSION } from "./domain-file.js";
import type { Goal, Parameter } from "./goals.js";
import type { InitResult } from "./init.js";

export const TOOLS_FILE = "tools.json";
export const VALUES_FILE = "values.json";

interface Scaffold extends Pick<InitResult, "skipped" | "needsValues"> {
  name: string;
  files: { tools: string; values: string };
  goals: readonly Goal[];
}

const GOALS_HELP = `# The tools that a user may want. They are predicted, never run. Remove any that you don't need.
# A goal can take:
#   requests: ["order a pizza", "Can I get a {size} pizza?"]   # more ways to ask for it
#   weight: 2                            # twice as many tasks
# A parameter can take:
#   values: [small, large]               # what users say, in place of the values file's
#   question: Which size?                # always asked in these words
#   phrases: ["in {value}"]              # how a request states it
#   answers: ["A {value} one, please."]  # how the question is answered
#   after: [topping]                     # asked only once these are known`;

const LOOKUPS_HELP = `# Look-ups are the only tools that ever run. When one finds nothing, the agent learns to say so,
# and to ask for another value of the parameter that it blames.
# lookups:
#   check_stock:                         # a tool of the list
#     rows: stock.csv                    # a column for each parameter; or "handler: stock.mjs"
#     blames: size`;

export function scaffold({ name, files, goals, skipped, needsValues }: Scaffold): string {
  const standIns = new Set(needsValues.map(({ tool, parameter }) => `${tool} ${parameter}`));
  const goalLines = goals.flatMap(({ tool, parameters }) => {
    const lines = parameters.flatMap((parameter) =>
      parameterLines(parameter, standIns.has(`${tool.name} ${parameter.name}`)),
    );
    return [`  ${scalar(tool.name)}:`, ...(lines.length > 0 ? ["    parameters:", ...lines] : [])];
  });
  return [
    "# A domain for tt. It works as it is, and each edit makes its data more like your users.",
    '# After an edit, run "tt check --domain" on this folder. docs/domains.md has every field.',
    `version: ${DOMAIN_FILE_VERSION}`,
    `name: ${scalar(name)}`,
    'purpose: get things done with tools # completes "You help a user to …"',
    `tools: ${files.tools}`,
    `values: ${files.values} # sample values, by tool and parameter`,
    "",
    GOALS_HELP,
    "goals:",
    ...goalLines,
    ...(skipped.length > 0 ? [""] : []),
    ...skipped.map(({ tool, reason, parameter }) =>
      comment(`Skipped ${parameter ? "a parameter of " : ""}${tool}: ${reason}.`),
    ),
    "",
    LOOKUPS_HELP,
    "",
  ].join("\n");
}

function parameterLines(
  { name, isRequired, question, values }: Parameter,
  isStandIn: boolean,
): string[] {
  const lines = [
    `      ${scalar(name)}: ${comment(isRequired ? `asks "${question}"` : "optional")}`,
  ];
  if (!isStandIn) return lines;
  const examples = values()
    .slice(0, 2)
    .filter((value) => formatLiteral(value).length < 120);
  return [
    ...lines,
    `        ${comment(`values: ${formatLiteral(examples)} # TODO: these are stand-ins`)}`,
  ];
}

/** Quoted, unless YAML is sure to read it as the same text. */
function scalar(text: string): string {
  const isPlain = /^[A-Za-z_][\w.-]*$/.test(text) && !/^(?:true|false|null)$/i.test(text);
  return isPlain ? text : JSON.stringify(text);
}

function comment(text: string): string {
  return `# ${text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ")}`;
}
