// A goal is a tool that a user may want, with all that is needed to talk about it.
import type { Tool } from "../../core/calls/call.js";
import { at, InputError } from "../../core/errors.js";
import type { Json, JsonObject } from "../../core/json.js";
import { readyDetails } from "../../core/task/order.js";
import { entryOf, unknownName, type GoalEntry, type ParameterEntry } from "./domain-file.js";
import { fitValue } from "./fit.js";
import { distinct, valuesFromSchema } from "./schema-values.js";
import { choicesOf, isNullable, itemsOf, mainBranch } from "./schema.js";
import type { Intent } from "./wording/intent.js";
import { cannedQuestion } from "./wording/statement.js";
import { fieldsIn } from "../../wording/template.js";
import { labelFromName, readTraits, type Traits } from "./wording/traits.js";

export interface Parameter {
  name: string;
  schema: JsonObject;
  /** Asked about when it is missing. */
  isRequired: boolean;
  /** The schema lists its values. */
  isChoice: boolean;
  traits: Traits;
  /** The sample values. They are drawn on first use, since a run may need few of them. */
  values(): readonly Json[];
  question: string;
  /** The question is never put in other words. */
  hasFixedQuestion: boolean;
  wording: Pick<ParameterEntry, "label" | "phrases" | "answers" | "keywords">;
  /** The parameters to settle first. */
  after: readonly string[];
}

export interface Goal {
  tool: Tool;
  intent: Intent;
  /** In an order that respects `after`. */
  parameters: readonly Parameter[];
  /** What the call holds unless the user says otherwise: constants, and null for nullables. */
  fixedArguments: JsonObject;
  requests: readonly string[];
  weight: number;
}

/** `samples` must already fit their schemas. */
export function buildGoal(
  tool: Tool,
  intent: Intent,
  entry: GoalEntry = { parameters: {} },
  samples: Readonly<Record<string, Json[]>> = {},
): Goal {
  const fixedArguments = fixedArgumentsOf(tool);
  const spoken = Object.entries(tool.parameters.properties).filter(
    ([, schema]) => schema.const === undefined,
  );
  const names = spoken.map(([name]) => name);
  const checkName = (name: string): void => {
    if (!names.includes(name)) throw unknownName("parameter", name, names);
  };
  at("parameters", () => Object.keys(entry.parameters).forEach(checkName));
  at("requests", () => entry.requests?.flatMap(fieldsIn).forEach(checkName));

  const toolText = JSON.stringify(tool);
  const parameters = spoken.map(([name, schema]) =>
    at(`parameter ${name}`, (): Parameter => {
      const own = entryOf(entry.parameters, name) ?? {};
      own.after?.forEach(checkName);
      const guessed = readTraits(name, mainBranch(schema), {
        toolName: tool.name,
        toolText,
        kind: own.kind,
      });
      const traits = own.label ? { ...guessed, label: own.label, alias: undefined } : guessed;
      const given = own.values?.map((value) => fitValue(value, schema)) ?? entryOf(samples, name);
      let values = given?.length ? distinct(given) : undefined;
      return {
        name,
        schema,
        isRequired:
          Boolean(tool.parameters.required?.includes(name)) && !Object.hasOwn(fixedArguments, name),
        isChoice: Boolean(choicesOf(mainBranch(itemsOf(schema) ?? schema))),
        traits,
        values: () => (values ??= valuesFromSchema(name, schema, traits)),
        question: own.question ?? cannedQuestion(traits, { intent }),
        hasFixedQuestion: own.question !== undefined,
        wording: own,
        after: own.after ?? [],
      };
    }),
  );
  return {
    tool,
    intent,
    parameters: inAskingOrder(parameters.map((parameter) => setApart(parameter, parameters))),
    fixedArguments,
    requests: entry.requests ?? [],
    weight: entry.weight ?? 1,
  };
}

export function fixedArgumentsOf({ parameters }: Tool): JsonObject {
  const fixed: JsonObject = {};
  for (const name of parameters.required ?? []) {
    const schema = entryOf(parameters.properties, name) ?? {};
    if (schema.const !== undefined) fixed[name] = schema.const;
    else if (schema.default === null && isNullable(schema)) fixed[name] = null;
  }
  return fixed;
}

/** "In Reno" and "In which city?" will not do for a tool with two such places. Both go by name. */
function setApart(parameter: Parameter, all: readonly Parameter[]): Parameter {
  const { traits, question, hasFixedQuestion } = parameter;
  const isAlike = (other: Parameter): boolean =>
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
function sharesAChoice(...pair: [Parameter, Parameter]): boolean {
  const [own = [], others = []] = pair.map(({ schema, traits }) =>
    traits.kind === "category" ? choicesOf(mainBranch(itemsOf(schema) ?? schema)) : [],
  );
  return own.some((choice) => others.includes(choice));
}

function inAskingOrder(parameters: readonly Parameter[]): Parameter[] {
  const ordered: Parameter[] = [];
  let pending = parameters.map((parameter) => ({
    id: parameter.name,
    after: parameter.after,
    parameter,
  }));
  while (pending.length > 0) {
    const [next] = readyDetails(pending);
    if (!next) {
      throw new InputError(
        `${pending.map(({ id }) => id).join(", ")} wait on each other in a cycle.`,
        {
          fix: 'Remove one of the links from "after".',
        },
      );
    }
    ordered.push(next.parameter);
    pending = pending.filter((node) => node !== next);
  }
  return ordered;
}
