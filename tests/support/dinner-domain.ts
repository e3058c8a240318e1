import type { Domain, SampledTask, Task } from "../../src/index.js";

const CITIES = ["Reno", "Lyon", "Oslo", "Kobe", "Graz"];
/** It exists, and has no table. */
const FULL_CITY = "Bath";

const city = { type: "string" };

/** A domain small enough to script by hand: two slots, and two tools. */
export const dinnerDomain: Domain = {
  name: "dinner",
  version: 1,
  purpose: "book a table",
  slots: [
    { name: "city", label: "the city", keywords: ["city"] },
    { name: "guests", label: "the number of guests", keywords: ["guests"] },
  ],
  tools: [
    {
      name: "Weather",
      description: "Gives the forecast.",
      parameters: { type: "object", properties: { city }, required: ["city"] },
    },
    {
      name: "Tables",
      description: "Finds free tables.",
      parameters: {
        type: "object",
        properties: { city, guests: { type: "integer" } },
        required: ["city", "guests"],
      },
    },
  ],
  sampleTask: (random, { index }) =>
    sample(
      index,
      random.pick(CITIES),
      random.integer(2, 9),
      `Call me ${random.integer(1e5, 1e6)}.`,
    ),
  goldCalls: ({ city, guests }) => [
    ...(city ? [{ tool: "Weather", args: { city } }] : []),
    ...(city && guests ? [{ tool: "Tables", args: { city, guests } }] : []),
  ],
  run({ tool, args }) {
    if (![...CITIES, FULL_CITY].includes(args.city)) {
      return { status: "invalid", data: { error: "There is no such city." } };
    }
    const count = tool === "Tables" && args.city === FULL_CITY ? 0 : 3;
    return { status: count ? "ok" : "empty", data: { count } };
  },
  diagnose: (slots, evidence) => [
    ...["city", "guests"].filter((slot) => !slots[slot]).map((slot) => ({ slot, kind: "missing" })),
    ...evidence
      .filter(({ status }) => status === "empty")
      .map(() => ({ slot: "city", kind: "infeasible" })),
  ],
  question: ({ slot }) => `Which ${slot}?`,
};

/** By index: the city is missing, the guests are, the city is full, or nothing is wrong. */
function sample(index: number, city: string, guests: number, tag: string): SampledTask {
  const detail = (slot: string, kind: string, value: unknown, question: string) => [
    { id: slot, slot, kind, value, question, answer: `Make it ${value}.`, after: [] },
  ];
  const [request, slots, details] = [
    [`A table for ${guests}.`, { guests }, detail("city", "missing", city, "In which city?")],
    [`A table in ${city}.`, { city }, detail("guests", "missing", guests, "How many guests?")],
    [
      `A table for ${guests} in ${FULL_CITY}.`,
      { city: FULL_CITY, guests },
      detail("city", "infeasible", city, "It is full. Which other city?"),
    ],
    [`A table for ${guests} in ${city}.`, { city, guests }, []],
  ][index % 4];
  return { request: `${request} ${tag}`, slots, details };
}

/** Every four tasks have seven turns. Task N's request ends in "Order #N." */
export function dinnerTasks(count: number): Task[] {
  return Array.from({ length: count }, (_, index) => ({
    id: String(index),
    ...sample(index, "Reno", 40, `Order #${index}.`),
  }));
}
