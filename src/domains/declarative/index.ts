// A domain made from the user's own tools, as a domain file describes them.
import { shapeFault, type Call, type Step, type ToolResult } from "../../core/calls/call.js";
import type { Domain } from "../../core/task/domain.js";
import { InputError } from "../../core/errors.js";
import { fingerprintOf } from "../../core/hash.js";
import { kindOf, type Gap, type Slots } from "../../core/task/task.js";
import { entryOf } from "./domain-file.js";
import { coerce, schemaFault } from "./fit.js";
import type { Goal } from "./goals.js";
import { guidanceFor } from "./guidance.js";
import { lookupCall, runLookup, type Lookup } from "./lookups.js";
import { sampleTask } from "./sample.js";
import { withScripts } from "./script/index.js";
import { describeSlots } from "./slots.js";
import { infeasibleQuestion, lookupsOf, readToolbox, type Toolbox } from "./toolbox.js";

/** Opens the domain file at `path`. */
export async function declarativeDomain(path: string): Promise<Domain> {
  const toolbox = await readToolbox(path);
  const { name, purpose, tools, goals, lookups } = toolbox;
  const gaps = goals.flatMap((goal): Gap[] => [
    ...missingFrom(goal, {}),
    ...lookupsOf(toolbox, goal).map(infeasibleGap),
  ]);
  const rows = lookups.map(({ fingerprint }) => fingerprint);
  const domain: Domain = {
    name,
    version: 1,
    revision: toolbox.revision,
    purpose,
    system: toolbox.system,
    guidance: guidanceFor(toolbox),
    tools,
    goals: goals.map(({ tool }) => tool.name),
    environment: lookups.length > 0 ? `look-ups ${fingerprintOf(rows)}` : undefined,
    mix: Object.fromEntries(gaps.map((gap) => [kindOf(gap), 1])),
    ...describeSlots(goals),
    sampleTask: (random, options) => sampleTask(toolbox, random, options),
    goldCalls(slots, goalName) {
      const goal = findGoal(toolbox, slots, goalName);
      return goldCalls(toolbox, goal, fitToGoal(goal, slots));
    },
    run: (call) => run(toolbox, call),
    diagnose(slots, evidence, goalName) {
      const goal = findGoal(toolbox, slots, goalName);
      const blamed = new Set(
        failedLookups(lookupsOf(toolbox, goal), evidence).map(({ blames }) => blames),
      );
      const infeasible = [...blamed].filter((slot) => Object.hasOwn(slots, slot));
      return [
        ...missingFrom(goal, fitToGoal(goal, slots)),
        ...infeasible.map((slot): Gap => ({ slot, kind: "infeasible" })),
      ];
    },
    question: (gap, slots, evidence, goal) => question(toolbox, gap, slots, evidence, goal),
    baselines: {
      bruteForceCalls(slots, goalName) {
        const goal = findGoal(toolbox, slots, goalName);
        const placeholders = missingFrom(goal, slots).map(({ slot }) => [slot, "na"]);
        return goldCalls(toolbox, goal, { ...slots, ...Object.fromEntries(placeholders) });
      },
      suspectGap: (evidence) => failedLookups(lookups, evidence).map(infeasibleGap)[0],
    },
  };
  return withScripts(domain, toolbox);
}

/** A task may leave out its goal where only one tool takes all of its slots. */
function findGoal({ goals }: Toolbox, slots: Slots, name?: string): Goal {
  const takesAll = ({ parameters }: Goal): boolean =>
    Object.keys(slots).every((slot) => parameters.some((parameter) => parameter.name === slot));
  const [goal, rival] = goals.filter((one) =>
    name === undefined ? takesAll(one) : one.tool.name === name,
  );
  if (goal && !rival) return goal;
  throw new InputError(
    name === undefined
      ? "A task does not say which tool is its goal."
      : `${name} is not a goal of this domain.`,
    {
      fix: `Set the task's "goal" to one of ${goals.map(({ tool }) => tool.name).join(", ")}.`,
    },
  );
}

/** A value that suits only another tool's parameter of the same name counts as not given. */
function fitToGoal({ parameters }: Goal, slots: Slots): Slots {
  const fitting = parameters.flatMap(({ name, schema }) => {
    const value = Object.hasOwn(slots, name) ? coerce(slots[name] ?? null, schema) : null;
    return value === null || schemaFault(value, schema) ? [] : [[name, value]];
  });
  return Object.fromEntries(fitting);
}

function missingFrom(goal: Goal, slots: Slots): Gap[] {
  return goal.parameters
    .filter(({ name, isRequired }) => isRequired && !Object.hasOwn(slots, name))
    .map(({ name }) => ({ slot: name, kind: "missing" }));
}

function infeasibleGap({ blames }: Lookup): Gap {
  return { slot: blames, kind: "infeasible" };
}

function failedLookups(lookups: readonly Lookup[], evidence: readonly Step[]): Lookup[] {
  return lookups.filter(
    ({ tool }) => evidence.findLast((step) => step.tool === tool.name)?.status === "empty",
  );
}

function goldCalls(toolbox: Toolbox, goal: Goal, slots: Slots): Call[] {
  const calls = lookupsOf(toolbox, goal).flatMap((lookup) => lookupCall(lookup, slots) ?? []);
  const isMade = calls.some(({ tool }) => tool === goal.tool.name);
  if (isMade || missingFrom(goal, slots).length > 0) return calls;
  const args = Object.keys(goal.tool.parameters.properties).flatMap((name) => {
    const value = entryOf(slots, name) ?? entryOf(goal.fixedArguments, name);
    return value === undefined ? [] : [[name, value]];
  });
  return [...calls, { tool: goal.tool.name, args: Object.fromEntries(args) }];
}

function run({ tools, lookups }: Toolbox, call: Call): ToolResult | Promise<ToolResult> {
  const properties = tools.find(({ name }) => name === call.tool)?.parameters.properties;
  let error = shapeFault(call, tools);
  for (const [name, value] of Object.entries(call.args)) {
    const fault = error ? undefined : schemaFault(value, entryOf(properties, name) ?? {});
    if (fault) error = `${name} ${fault}.`;
  }
  if (error) return { status: "invalid", data: { error } };
  const lookup = lookups.find(({ tool }) => tool.name === call.tool);
  return lookup
    ? runLookup(lookup, call.args)
    : { status: "ok", data: { note: "predicted, not run" } };
}

function question(
  toolbox: Toolbox,
  gap: Gap,
  slots: Slots,
  evidence: readonly Step[],
  goalName?: string,
): string {
  const named = toolbox.goals.filter(({ tool }) => tool.name === goalName);
  const parameter = [...named, ...toolbox.goals]
    .flatMap((goal) => goal.parameters)
    .find(({ name }) => name === gap.slot);
  if (!parameter) return `What is the ${gap.slot}?`;
  const blaming = toolbox.lookups.filter(({ blames }) => blames === gap.slot);
  const [lookup] = [...failedLookups(blaming, evidence), ...blaming];
  if (gap.kind === "missing" || !lookup) return parameter.question;
  // An agent that has no slots can still read the values off the failed call.
  const args = evidence.findLast((step) => step.tool === lookup.tool.name)?.args ?? {};
  const tried = Object.entries(args).map(([name, value]) => [
    lookup.slotOf.get(name) ?? name,
    value,
  ]);
  return infeasibleQuestion(lookup, parameter, { ...Object.fromEntries(tried), ...slots });
}
