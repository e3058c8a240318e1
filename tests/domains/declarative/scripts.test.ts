import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { generateTasks, openDomain, unrollChat } from "../../../src/index.js";
import { SEEDED } from "../../support/property.js";
import { example, init, TEXT, tool } from "./support.js";

const CITY = { type: "string", description: "City" };
const DAY = { type: "string", format: "date", description: "Date" };
const GUESTS = { type: "integer", minimum: 1, maximum: 8, description: "Number of guests" };
const ORDER = { type: "string", pattern: "^R[0-9]{5}$" };
const { parameters: refund } = tool("refund_order", { order_id: ORDER });
const TOOLS = [
  tool("find_hotel", { city: CITY, date: DAY, guests: GUESTS }, ["city", "date"], "Find a hotel"),
  tool("get_forecast", { city: CITY, date: DAY }, undefined, "Get the weather forecast"),
  tool("find_order", { email: { type: "string", format: "email" } }, undefined, "Find an order"),
  tool("list_parcels", {}, [], "List the parcels"),
  tool("track_parcel", { parcel_id: ORDER }, undefined, "Track a parcel"),
  {
    name: "refund_order",
    description: "Refund an order",
    inputSchema: refund,
    annotations: { destructiveHint: true },
  },
];

async function chatsOf(domain, count, options = {}) {
  const tasks = await generateTasks(domain, { count, scripts: true, ...options });
  return Promise.all(tasks.map(async (task) => ({ task, turns: await unrollChat(domain, task) })));
}
const turnsOf = async (...args) => (await chatsOf(...args)).flatMap(({ turns }) => turns);
const callIn = ({ moves: [best] }) => best.calls?.[0];

test("each argument is the last value given or a result's, as a whole value", async () => {
  const domains = [(await init(TOOLS)).domain, await openDomain({ domain: example("bike-shop") })];
  const holds = fc.asyncProperty(fc.nat(), fc.constantFrom(...domains), async (seed, domain) => {
    const [{ task, turns }] = await chatsOf(domain, 1, { seed });
    const said = [{ goal: task.goal, set: task.slots }, ...task.steps];
    for (const { messages, moves } of turns) {
      // This replays the script by itself, from the messages that the model would see.
      let given = {};
      for (const step of said.slice(0, messages.filter(({ role }) => role === "user").length)) {
        given = { ...(step.goal === undefined && given), ...step.set };
        for (const slot of [...(step.drop ?? []), ...(step.unknown ?? [])]) delete given[slot];
      }
      const rows = messages.flatMap((one) => (one.role === "tool" ? JSON.parse(one.content) : []));
      for (const { tool: name, args } of moves[0].calls ?? []) {
        for (const [slot, value] of Object.entries(args)) {
          if (slot in given) expect(value).toEqual(given[slot]);
          else expect(rows.map((row) => row[slot])).toContainEqual(value);
        }
        const { properties } = domain.tools.find((one) => one.name === name).parameters;
        const due = Object.keys(given).filter((slot) => slot in properties);
        expect(Object.keys(args)).toEqual(expect.arrayContaining(due));
      }
    }
  });
  await fc.assert(holds, SEEDED);
});

describe("a tool that needs another's result", () => {
  test("is linked by tt init, and called after it", async () => {
    const { domain, file } = await init(TOOLS);
    expect(readFileSync(file, "utf8")).toMatch(/order_id:.*\n(?:.*#.*\n)? +from: find_order/);
    const chained = (await turnsOf(domain, 150)).filter(
      (turn) => turn.tags.includes("chain") && callIn(turn)?.tool === "refund_order",
    );
    const fromResult = chained.filter((turn) => !("order_id" in turn.slots));
    expect(fromResult.length).toBeGreaterThan(0);
    for (const turn of fromResult) {
      const found = turn.evidence.find((step) => step.tool === "find_order");
      expect(callIn(turn).args).toEqual({ order_id: found.rows[0].order_id });
    }
  });

  test("takes the row that the user points at, where there are several", async () => {
    const turns = await turnsOf((await init(TOOLS.slice(3, 5))).domain, 100);
    const pointed = turns.filter(
      (turn) => turn.step.carried?.includes("parcel_id") && callIn(turn),
    );
    expect(pointed.length).toBeGreaterThan(2);
    for (const turn of pointed) {
      const rows = JSON.parse(turn.messages.findLast(({ role }) => role === "tool").content);
      const index = ["first", "second", "third"].findIndex((word) =>
        turn.step.text.toLowerCase().includes(`the ${word}`),
      );
      expect(callIn(turn).args.parcel_id).toBe(rows[index].parcel_id);
      expect(turn.messages.at(-2).content).toContain(rows[index].parcel_id);
    }
  });
});

test.each([
  ["get_user_tickets", "ticket_id", "ID of the ticket"],
  ["list_pull_requests", "pull_number", "Pull request number"],
])("%s is linked to %s", async (source, name, description) => {
  const closing = tool(
    "close_it",
    { [name]: { type: "integer", description } },
    [name],
    "Close a case",
  );
  const { file } = await init([tool(source, {}, [], "List them all"), closing]);
  expect(readFileSync(file, "utf8")).toContain(`from: ${source}`);
});

test("a destructive tool is called only straight after a yes to that very call", async () => {
  const turns = await turnsOf((await init(TOOLS)).domain, 150);
  const refunds = turns.filter((turn) => callIn(turn)?.tool === "refund_order");
  expect(refunds.length).toBeGreaterThan(5);
  for (const turn of refunds) {
    expect(turn.step.confirm).toBe(true);
    expect(turn.messages.at(-2).content).toContain(callIn(turn).args.order_id);
    expect(turn.tags).toContain("confirm");
  }
  const refused = turns.filter(({ step }) => step.confirm === false);
  expect(new Set(refused.map(({ moves }) => moves[0].move))).toEqual(new Set(["reply"]));
});

test("a description that asks for the user's confirmation marks its tool", async () => {
  const description = "Void an order. Ask for explicit user confirmation first.";
  const { domain } = await init([tool("void_order", { order_id: ORDER }, undefined, description)]);
  expect(domain.tools[0].confirm).toBe(true);
});

test("a search is corrected after its result, but a booking is not made twice", async () => {
  const booking = tool("book_table", { city: CITY, guests: GUESTS }, undefined, "Book a table");
  const turns = await turnsOf((await init([TOOLS[0], booking])).domain, 100);
  const repeated = turns.filter((turn) => callIn(turn) && turn.evidence.length > 0);
  expect(new Set(repeated.map((turn) => callIn(turn).tool))).toEqual(new Set(["find_hotel"]));
});

test("a second goal keeps only what was pointed at", async () => {
  const turns = await turnsOf((await init(TOOLS.slice(0, 2))).domain, 150);
  const openings = turns.filter(({ step, turn }) => step.goal && turn > 0);
  const asksAgain = ({ moves: [best] }) => best.about?.some(({ slot }) => slot === "city");
  const pointing = openings.filter(({ step }) => step.carried?.includes("city"));
  expect(pointing.length).toBeGreaterThan(0);
  expect(pointing.filter(asksAgain)).toEqual([]);
  expect(openings.filter(asksAgain).length).toBeGreaterThan(0);
});

test("nothing that a tool may do is declined", async () => {
  const { domain } = await init([...TOOLS, tool("play_song", { title: TEXT })]);
  const turns = await turnsOf(domain, 300, { mix: { decline: 20 } });
  const declined = turns.filter(({ moves }) => moves[0].move === "decline");
  expect(declined.length).toBeGreaterThan(100);
  expect(declined.map(({ step }) => step.text).join("\n")).not.toMatch(
    /(?:book|find|reserve) (?:me )?a hotel|(?:check|get|tell me) the weather|some jazz|a refund|track (?:my|a) parcel/i,
  );
});

test("a failed look-up is said before any further detail is collected", async () => {
  const turns = await turnsOf(await openDomain({ domain: example("bike-shop") }), 100);
  const failed = turns.filter(({ messages }) => messages.at(-1).content === "[]");
  expect(failed.length).toBeGreaterThan(3);
  for (const { moves } of failed) {
    expect(moves.map(({ about }) => about)).toEqual([[{ slot: "model", kind: "infeasible" }]]);
  }
});

test.each([
  "several-values",
  "unknown",
  "second-goal",
  "carry-over",
  "chain",
  "confirm",
  "correction",
])("--mix weighs %s", async (kind) => {
  const { domain } = await init(TOOLS);
  const countAt = async (weight) =>
    (
      await turnsOf(domain, 60, {
        mix: { ...(["unknown", "carry-over"].includes(kind) && { chain: 0 }), [kind]: weight },
      })
    ).filter(({ tags }) => tags.includes(kind)).length;
  expect(await countAt(0)).toBe(0);
  expect(await countAt(10)).toBeGreaterThan(0);
});
