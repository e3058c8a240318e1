// Draws the values of a task: ones that every look-up can meet, and now and then one that fails.
import { InputError } from "../../core/errors.js";
import { splitOfValue } from "../../core/task/holdout.js";
import { canonicalJson, type Json, type JsonObject } from "../../core/json.js";
import { oncePer } from "../../core/once-per.js";
import type { Random } from "../../core/random.js";
import type { Slots, Split } from "../../core/task/task.js";
import { entryOf } from "./domain-file.js";
import { isSayable } from "./fit.js";
import type { Goal, Parameter } from "./goals.js";
import { lookupCall, type Lookup } from "./lookups.js";

/** Fewer values than this are a closed set, which every split needs whole. */
const FEWEST_TO_HOLD_OUT = 12;
const TRIES = 20;
const FEASIBLE_TRIES = 2000;

/** Every required value and some optional ones, such that no look-up comes back empty. */
export async function drawFeasible(
  goal: Goal,
  lookups: readonly Lookup[],
  random: Random,
  split?: Split,
): Promise<Slots> {
  const optionalCount = goal.parameters.filter(({ isRequired }) => !isRequired).length;
  const optionalChance = Math.min(0.35, 0.6 / optionalCount);
  let obstacle = "";
  for (let tries = 0; tries < FEASIBLE_TRIES; tries++) {
    const stated = goal.parameters.filter(
      ({ isRequired }) => isRequired || random.chance(optionalChance),
    );
    const fromRows = slotsOfRows(lookups, random);
    const slots: Slots = {};
    for (const parameter of stated) {
      const cell = entryOf(fromRows, parameter.name) ?? null;
      // One split's few values may all be infeasible.
      const value = isSayable(cell, parameter.schema)
        ? cell
        : drawValue(parameter, slots, random, tries < TRIES ? split : undefined);
      if (value !== undefined) slots[parameter.name] = value;
    }
    putInOrder(stated, slots);
    putBoundsInOrder(slots);
    const lacking = stated.find(
      ({ name, isRequired }) => isRequired && !Object.hasOwn(slots, name),
    );
    const [empty] = lacking ? [] : await emptyLookups(lookups, slots);
    if (!lacking && !empty) return slots;
    obstacle = lacking
      ? `no value fits the schema of ${lacking.name}`
      : `${empty?.tool.name} finds nothing for the sample values`;
  }
  throw new InputError(`No request for ${goal.tool.name} can be met: ${obstacle}.`, {
    fix: `In the domain file, give its parameters "values" that work.`,
  });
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

const valuesBySplit = oncePer((parameter: Parameter) => {
  const bySplit: Record<Split, Json[]> = { train: [], validation: [], test: [] };
  for (const value of parameter.values()) {
    bySplit[splitOfValue(canonicalJson(value).toLowerCase())].push(value);
  }
  return bySplit;
});

function valuesFor(parameter: Parameter, split?: Split): readonly Json[] {
  const all = parameter.values();
  if (!split || parameter.isChoice || all.length < FEWEST_TO_HOLD_OUT) return all;
  const own = valuesBySplit(parameter)[split];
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
    const mayRepeat = parameter.isChoice && !parameter.traits.event;
    const isTaken = typeof value === "string" && !mayRepeat && Object.values(taken).includes(value);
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

/** Swaps a `min_price` that is above its `max_price`. */
function putBoundsInOrder(slots: Slots): void {
  for (const [name, least] of Object.entries(slots)) {
    const other = name.replace("min", "max").replace("Min", "Max");
    const most = entryOf(slots, other);
    if (typeof least === "number" && typeof most === "number" && most < least) {
      [slots[name], slots[other]] = [most, least];
    }
  }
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
export async function drawFailure(
  goal: Goal,
  lookups: readonly Lookup[],
  final: Slots,
  weightOf: (slot: string) => number,
  random: Random,
  split?: Split,
): Promise<{ lookup: Lookup; parameter: Parameter; value: Json } | undefined> {
  const candidates = lookups.filter(({ blames }) => Object.hasOwn(final, blames));
  const weight = ({ blames }: Lookup): number => weightOf(blames);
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
