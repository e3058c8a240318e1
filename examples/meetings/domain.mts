// A domain that a domain file cannot express: one look-up for each guest, and an argument (the
// meeting's end) that is worked out, not said. docs/domains.md says how to compile and check it.
import type { Call, Detail, Domain, Gap, Slots, Tool, ToolResult } from "trajectory-toolkit";

const BUSY_HOURS = new Map([
  ["Ada", [9, 10, 15]],
  ["Bo", [11, 12]],
  ["Cleo", [9, 13, 14]],
  ["Dev", [12, 16]],
]);
const HOURS = [9, 10, 11, 12, 13, 14, 15, 16];

const TOOLS: Tool[] = [
  {
    name: "IsFree",
    description: "Whether a colleague is free for the hour that starts at `hour`",
    parameters: {
      type: "object",
      properties: { guest: { type: "string" }, hour: { type: "integer" } },
      required: ["guest", "hour"],
    },
  },
  {
    name: "BookMeeting",
    description: "Books a meeting of one hour",
    parameters: {
      type: "object",
      properties: {
        guests: { type: "array", items: { type: "string" } },
        start: { type: "integer" },
        end: { type: "integer" },
      },
      required: ["guests", "start", "end"],
    },
    unordered: ["guests"],
    derived: ["end"],
    predicted: true,
  },
];

function isFree(guest: string, hour: number): boolean {
  return BUSY_HOURS.get(guest)?.includes(hour) === false;
}

function question({ slot, kind }: Gap): string {
  if (slot === "guests") return "Who should come?";
  return kind === "missing" ? "At what time?" : "Someone is busy then. What other time suits you?";
}

function detail(gap: Gap, value: Detail["value"], answer: string, after: string[] = []): Detail {
  return { ...gap, id: gap.slot, value, question: question(gap), answer, after };
}

const meetings: Domain = {
  name: "meetings",
  version: 1,
  purpose: "book a meeting with colleagues",
  tools: TOOLS,
  slots: [
    { name: "guests", label: "the guests", keywords: ["who", "guests", "invite"] },
    { name: "hour", label: "the time", keywords: ["time", "when", "hour"] },
  ],

  sampleTask(random) {
    const guests = random.shuffle([...BUSY_HOURS.keys()]).slice(0, random.integer(1, 2));
    const suitsAll = (hour: number): boolean => guests.every((guest) => isFree(guest, hour));
    const hour = random.pick(HOURS.filter(suitsAll));
    const wanted = random.pick(HOURS);
    const slots: Slots = {};
    const details: Detail[] = [];
    let request = random.pick(["Book a meeting", "Set up a call", "I need a meeting"]);

    if (random.chance(0.6)) {
      slots.guests = guests;
      request += ` with ${guests.join(" and ")}`;
    } else {
      details.push(detail({ slot: "guests", kind: "missing" }, guests, `${guests.join(" and ")}.`));
    }
    if (random.chance(0.6)) {
      slots.hour = wanted;
      request += ` at ${wanted}:00`;
      // Nobody can be found busy until the guests are known.
      const after = details.map(({ id }) => id);
      const gap: Gap = { slot: "hour", kind: "infeasible" };
      if (!suitsAll(wanted)) details.push(detail(gap, hour, `Try ${hour}:00.`, after));
    } else {
      details.push(detail({ slot: "hour", kind: "missing" }, hour, `At ${hour}:00.`));
    }
    return { request: `${request}.`, slots, details };
  },

  goldCalls({ guests, hour }) {
    if (!Array.isArray(guests) || typeof hour !== "number") return [];
    const checks = guests.map((guest): Call => ({ tool: "IsFree", args: { guest, hour } }));
    return [...checks, { tool: "BookMeeting", args: { guests, start: hour, end: hour + 1 } }];
  },

  run({ tool, args: { guest, guests, hour } }): ToolResult {
    if (tool === "BookMeeting" && Array.isArray(guests)) return { status: "ok", data: {} };
    if (tool === "IsFree" && BUSY_HOURS.has(String(guest))) {
      return { status: isFree(String(guest), Number(hour)) ? "ok" : "empty", data: {} };
    }
    return { status: "invalid", data: { error: "There is no such tool or colleague." } };
  },

  diagnose(slots, evidence) {
    const missing = ["guests", "hour"].filter((slot) => slots[slot] === undefined);
    const gaps = missing.map((slot): Gap => ({ slot, kind: "missing" }));
    const isBusy = evidence.some(({ status }) => status === "empty");
    return isBusy ? [...gaps, { slot: "hour", kind: "infeasible" }] : gaps;
  },

  question,
};

export default meetings;
