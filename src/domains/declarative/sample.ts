// Draws one task: a goal, values that work, the ones to leave out, and the words for it all.
import type { SampledTask, SampleOptions } from "../../core/domain.js";
import { splitOfValue } from "../../core/holdout.js";
import { canonicalJson, type Json, type JsonObject } from "../../core/json.js";
import { createRandom, type Random } from "../../core/random.js";
import type { Detail, Slots, Split } from "../../core/task.js";
import { entryOf } from "./domain-file.js";
import { isSayable } from "./fit.js";
import type { Goal, Parameter } from "./goals.js";
import { lookupCall, type Lookup } from "./lookups.js";
import { infeasibleQuestion, lookupsOf, type Toolbox } from "./toolbox.js";
import { writeRequest } from "./wording/request.js";
import { writeAnswer, writeCorrection, writeQuestion } from "./wording/statement.js";

/** How often 0, 1, 2… required values are left out. About half of all turns then need a question. */
const MISSING_WEIGHTS = [3, 4, 3, 2, 1];
/** Many people start by stating nothing at all. */
const ALL_MISSING_WEIGHT = 1;
/** The share of tasks that differ from their neighbour by one stated value, and little else. */
const TWIN_SHARE = 0.3;
/** Fewer values than this are a closed set, which every split needs whole. */
const FEWEST_TO_HOLD_OUT = 12;
const TRIES = 20;

type WeightOf = (kind: Detail["kind"], slot: string) => number;

export async function sampleTask(
  toolbox: Toolbox,
  own: Random,
  { index, split, mix, seed = 0 }: SampleOptions,
): Promise<SampledTask | undefined> {
  // Twins share their dice. Now and then one doesn't, or a failed draw would fail for ever.
  const pairKey = `${seed} ${index >> 1} ${split}`;
  const isTwin = createRandom("twins", pairKey).chance(TWIN_SHARE) && own.chance(0.9);
  const key = isTwin ? pairKey : own.next();
  const random = createRandom("task", key);
  const weightOf: WeightOf = (kind, slot) => entryOf(mix, `${kind}:${slot}`) ?? 1;

  const goal = random.weighted(toolbox.goals, goalWeight);
  const lookups = lookupsOf(toolbox, goal);
  const final = await drawFeasible(goal, lookups, random, split);
  if (!final) return undefined;
  const missing = drawMissing(goal, weightOf, random, isTwin && index % 2 === 1);
  const failure = await drawFailure(goal, lookups, final, weightOf, random, split);
  const first = { ...final, ...(failure && { [failure.parameter.name]: failure.value }) };
  const slots = Object.fromEntries(
    Object.entries(first).filter(([slot]) => !missing.some(({ name }) => name === slot)),
  );

  const voice = { random: own, split };
  const missingAmong = (names: readonly string[]): string[] =>
    missing.map(({ name }) => name).filter((name) => names.includes(name));
  const details = missing.map((parameter): Detail => {
    const value = first[parameter.name] ?? null;
    return {
      id: parameter.name,
      slot: parameter.name,
      kind: "missing",
      value,
      question: writeQuestion(goal, parameter, voice),
      answer: writeAnswer(goal, parameter, value, voice),
      after: missingAmong(parameter.after),
    };
  });
  if (failure) {
    const { parameter, lookup } = failure;
    const value = final[parameter.name] ?? null;
    details.push({
      id: `${parameter.name}:infeasible`,
      slot: parameter.name,
      kind: "infeasible",
      value,
      question: infeasibleQuestion(lookup, parameter, first),
      answer: writeCorrection(goal, parameter, value, voice),
      after: missingAmong([...lookup.slotOf.values(), ...parameter.after]),
    });
  }
  const request = writeRequest(goal, slots, (part) => ({ random: createRandom(key, part), split }));
  return { request, goal: goal.tool.name, slots, details };
}

/** A tool with more to ask about has more to teach. */
function goalWeight({ weight, parameters }: Goal): number {
  return weight * (2 + Math.min(parameters.filter(({ isRequired }) => isRequired).length, 3));
}

function drawMissing(
  goal: Goal,
  weightOf: WeightOf,
  random: Random,
  isSecondTwin: boolean,
): Parameter[] {
  const weight = ({ name }: Parameter): number => weightOf("missing", name);
  const candidates = goal.parameters.filter(
    (parameter) => parameter.isRequired && weight(parameter) > 0,
  );
  const most = candidates.length;
  if (most === 0) return [];
  const eagerness = candidates.reduce((sum, parameter) => sum + weight(parameter), 0) / most;
  const counts = Array.from({ length: most + 1 }, (_, count) => count);
  const drawn = random.weighted(
    counts,
    (count) =>
      ((MISSING_WEIGHTS[count] ?? 0) + (count === most ? ALL_MISSING_WEIGHT : 0)) *
      (count > 0 ? eagerness : 1),
  );
  return candidates
    .map((parameter) => ({ parameter, rank: random.next() ** (1 / weight(parameter)) }))
    .sort((first, second) => second.rank - first.rank)
    .slice(0, isSecondTwin ? Math.abs(drawn - 1) : drawn)
    .map(({ parameter }) => parameter);
}

/** Every required value and some optional ones, such that no look-up comes back empty. */
async function drawFeasible(
  goal: Goal,
  lookups: readonly Lookup[],
  random: Random,
  split?: Split,
): Promise<Slots | undefined> {
  const optionalCount = goal.parameters.filter(({ isRequired }) => !isRequired).length;
  const optionalChance = Math.min(0.35, 0.6 / optionalCount);
  const stated = goal.parameters.filter(
    ({ isRequired }) => isRequired || random.chance(optionalChance),
  );
  for (let tries = 0; tries < TRIES; tries++) {
    const fromRows = slotsOfRows(lookups, random);
    const slots: Slots = {};
    for (const parameter of stated) {
      const cell = entryOf(fromRows, parameter.name) ?? null;
      const value = isSayable(cell, parameter.schema)
        ? cell
        : drawValue(parameter, slots, random, split);
      if (value !== undefined) slots[parameter.name] = value;
      else if (parameter.isRequired) return undefined;
    }
    putInOrder(stated, slots);
    if ((await emptyLookups(lookups, slots)).length === 0) return slots;
  }
  return undefined;
}

/** The slots of one row from each look-up, where later rows agree with earlier ones. */
function slotsOfRows(lookups: readonly Lookup[], random: Random): Slots {
  const slots: Slots = {};
  for (const { rows, slotOf, find } of lookups) {
    if (!rows) continue;
    const known = [...slotOf].filter(([, slot]) => Object.hasOwn(slots, slot));
    const args: JsonObject = {};
    for (const [name, slot] of known) args[name] = slots[slot] ?? null;
    const matches = known.length > 0 ? find(args) : rows;
    const row = random.pick<JsonObject>(
      Array.isArray(matches) && matches.length > 0 ? matches : rows,
    );
    for (const [name, slot] of slotOf) {
      const cell = entryOf<Json>(row, name);
      if (cell !== undefined && !Object.hasOwn(slots, slot)) slots[slot] = cell;
    }
  }
  return slots;
}

const heldOut = new WeakMap<Parameter, Partial<Record<Split, readonly Json[]>>>();

function valuesFor(parameter: Parameter, split?: Split): readonly Json[] {
  const all = parameter.values();
  if (!split || parameter.isChoice || all.length < FEWEST_TO_HOLD_OUT) return all;
  const bySplit = heldOut.get(parameter) ?? {};
  heldOut.set(parameter, bySplit);
  const own = (bySplit[split] ??= all.filter(
    (value) => splitOfValue(canonicalJson(value).toLowerCase()) === split,
  ));
  return own.length > 0 ? own : all;
}

/** Nobody travels from Reno to Reno, so a text that another slot holds is drawn again. */
function drawValue(
  parameter: Parameter,
  taken: Slots,
  random: Random,
  split?: Split,
): Json | undefined {
  const values = valuesFor(parameter, split);
  if (values.length === 0) return undefined;
  for (let tries = 0; ; tries++) {
    const value = random.pick(tries < TRIES / 2 ? values : parameter.values());
    const isTaken =
      typeof value === "string" && !parameter.isChoice && Object.values(taken).includes(value);
    if (!isTaken || tries === TRIES) return value;
  }
}

/** Swaps ISO dates that would end before they start. */
function putInOrder(parameters: readonly Parameter[], slots: Slots): void {
  const [start, end] = ["start", "end"].map(
    (side) =>
      parameters.find(({ traits }) => traits.kind === "date" && traits.event?.side === side)
        ?.name ?? "",
  );
  const [from, to] = [slots[start ?? ""], slots[end ?? ""]];
  if (!start || !end || typeof from !== "string" || typeof to !== "string") return;
  if (/^\d{4}-/.test(from) && /^\d{4}-/.test(to) && to < from)
    [slots[start], slots[end]] = [to, from];
}

async function emptyLookups(lookups: readonly Lookup[], slots: Slots): Promise<Lookup[]> {
  const empty: Lookup[] = [];
  for (const lookup of lookups) {
    const call = lookupCall(lookup, slots);
    if (call && (await lookup.find(call.args)).length === 0) empty.push(lookup);
  }
  return empty;
}

/** Sometimes, a first choice for a blamed slot that its look-up finds nothing for. */
async function drawFailure(
  goal: Goal,
  lookups: readonly Lookup[],
  final: Slots,
  weightOf: WeightOf,
  random: Random,
  split?: Split,
): Promise<{ lookup: Lookup; parameter: Parameter; value: Json } | undefined> {
  const candidates = lookups.filter(({ blames }) => Object.hasOwn(final, blames));
  const weight = ({ blames }: Lookup): number => weightOf("infeasible", blames);
  const total = candidates.reduce((sum, lookup) => sum + weight(lookup), 0);
  if (!random.chance(total / (total + 1.5))) return undefined;
  const lookup = random.weighted(candidates, weight);
  const parameter = goal.parameters.find(({ name }) => name === lookup.blames);
  for (let tries = 0; parameter && tries < TRIES; tries++) {
    // A value from another row is the harder case: it exists, but not with the rest.
    const cell = random.chance(0.6)
      ? (entryOf(slotsOfRows([lookup], random), parameter.name) ?? null)
      : null;
    const value = isSayable(cell, parameter.schema)
      ? cell
      : drawValue(parameter, final, random, split);
    if (value === undefined) break;
    const empty = await emptyLookups(lookups, { ...final, [parameter.name]: value });
    if (empty[0] === lookup && empty.every(({ blames }) => blames === lookup.blames))
      return { lookup, parameter, value };
  }
  return undefined;
}
