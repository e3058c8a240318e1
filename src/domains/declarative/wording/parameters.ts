// Settles how each parameter of a tool is spoken of, now that its neighbours are known.
import type { Tool } from "../../../core/calls/call.js";
import { choicesOf, itemsOf, mainBranch } from "../schema.js";
import type { Intent } from "./intent.js";
import { labelFromName } from "./traits.js";
import type { WordedParameter } from "./worded.js";

export function wordParameters<T extends WordedParameter>(
  _tool: Tool,
  _intent: Intent,
  parameters: readonly T[],
): (T & { promptLabel: string })[] {
  return parameters
    .map((parameter) => setApart(parameter, parameters))
    .map((parameter) => ({ ...parameter, promptLabel: parameter.traits.label }));
}

/** "In Reno" and "In which city?" will not do for a tool with two such places. Both go by name. */
function setApart<T extends WordedParameter>(parameter: T, all: readonly T[]): T {
  const { traits, question, hasFixedQuestion } = parameter;
  const isAlike = (other: T): boolean =>
    other.question === question ||
    sharesAChoice(parameter, other) ||
    (["place", "address", "date", "time", "money", "person", "path", "url", "query"].includes(
      traits.kind,
    ) &&
      other.traits.kind === traits.kind &&
      other.traits.event?.side === traits.event?.side &&
      other.isRequired >= parameter.isRequired);
  if (!all.some((other) => other !== parameter && isAlike(other))) return parameter;
  // Two descriptions may begin alike, but two names differ.
  const isTaken = all.some((other) => other !== parameter && other.traits.label === traits.label);
  const label = isTaken && !parameter.wording.label ? labelFromName(parameter.name) : traits.label;
  return {
    ...parameter,
    traits: { ...traits, label, alias: undefined, isNamed: true },
    question: hasFixedQuestion ? question : `What is the ${label}?`,
  };
}

/** "Savings" alone does not say which of two accounts is meant. A flag always names itself. */
function sharesAChoice(...pair: [WordedParameter, WordedParameter]): boolean {
  const [own = [], others = []] = pair.map(({ schema, traits }) =>
    traits.kind === "category" ? choicesOf(mainBranch(itemsOf(schema) ?? schema)) : [],
  );
  return own.some((choice) => others.includes(choice));
}
