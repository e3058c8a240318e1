import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { generateTasks, orderDetails } from "../../../src/index.js";
import { emptyTally, rewriteTask } from "../../../trajectories/tasks/writer.js";
import { hasSharedData, sharedData } from "../../support/shared-data.js";
import { domainOf, init, TEXT, tool } from "./support.js";

const described = (name, description, properties = {}) =>
  tool(name, properties, undefined, description);
const ORDER = { order_id: TEXT };
const SHOP = [
  described("barter_shipped_order_items", "Barter items in a shipped order. Ask first.", ORDER),
  described("cancel_order", "Cancel an order", ORDER),
  described("get_order", "Returns the status of an order.", ORDER),
  described("transfer_to_staff", "Transfer the user to a member of staff, with a note."),
];

async function requestsOf(domain, goal, options = {}) {
  const tasks = await generateTasks(domain, { count: 150, ...options });
  const requests = tasks.filter((task) => task.goal === goal).map(({ request }) => request);
  expect(requests.length).toBeGreaterThan(10);
  return requests;
}

describe("requests", () => {
  test("use the description's words, with an ID in place of its noun", async () => {
    const { domain } = await init(SHOP, { barter_shipped_order_items: { order_id: ["Q7"] } });
    const barters = await requestsOf(domain, "barter_shipped_order_items");
    for (const request of barters) expect(request).toMatch(/barter items in/i);
    expect(barters.join()).toContain("in shipped order Q7");
    for (const request of await requestsOf(domain, "transfer_to_staff"))
      expect(request).toMatch(/transfer (me )?to/i);
  });

  test("tell rivals apart, though one has copied the other's description", async () => {
    const { domain } = await init([
      described("search_express_trains", "Search express trains between two cities."),
      described("search_night_trains", "Search express trains between two cities."),
      described("find_member_by_email", "Find a member.", { email: TEXT }),
      described("find_member_by_phone", "Find a member.", { phone: TEXT }),
    ]);
    for (const [goal, word] of [
      ["search_express_trains", /express/],
      ["search_night_trains", /night/],
      ["find_member_by_email", /by email/],
      ["find_member_by_phone", /by phone/],
    ]) {
      for (const request of await requestsOf(domain, goal)) expect(request).toMatch(word);
    }
  });

  test("never just ask for a thing that one tool finds and another books", async () => {
    const { domain } = await init([tool("find_table"), tool("book_table")]);
    for (const request of await requestsOf(domain, "book_table"))
      expect(request).toMatch(/book|reserve/i);
    for (const request of await requestsOf(domain, "find_table"))
      expect(request).toMatch(/find|search|look/i);
  });

  test("are the user's own, where the domain file has some", async () => {
    const requests = ["trade something in", "Wrong size in {order_id}!"];
    const domain = await domainOf(SHOP, { goals: { barter_shipped_order_items: { requests } } });
    for (const request of await requestsOf(domain, "barter_shipped_order_items"))
      expect(request).toMatch(/trade something in|wrong size in/i);
  });

  async function commonestOpening(domain) {
    const tasks = await generateTasks(domain, { count: 300, split: "test" });
    const openings = tasks.map(({ request }) => request.toLowerCase().split(/\W+/, 3).join(" "));
    const counts = openings.map((one) => openings.filter((other) => other === one).length);
    return Math.max(...counts) / tasks.length;
  }

  test.each([...SHOP, tool("logout"), tool("find_hotels", { city: TEXT }), tool("book_table")])(
    "of the test split open in many ways, even for $name alone",
    async (only) => {
      expect(await commonestOpening((await init([only])).domain)).toBeLessThan(0.2);
    },
  );

  test.skipIf(!hasSharedData).each(["support/retail-tools.json", "services/tools.json"])(
    "of the test split open in many ways for %s (needs ../shared/data)",
    async (path) => {
      const { domain } = await init(readFileSync(sharedData(path), "utf8"));
      expect(await commonestOpening(domain)).toBeLessThan(0.2);
    },
  );
});

test("tools that no user would ask for are named and skipped", async () => {
  const { goals, skipped } = await init([
    ...SHOP,
    described("think", "Think about something.", { thought: TEXT }),
    described("read_note", "Read a note. DEPRECATED: use open_note."),
    tool("fn_2", { x: TEXT }),
    described("cancel_order_v2", "Cancel an order", ORDER),
  ]);
  expect(goals).toEqual(SHOP.map(({ name }) => name));
  expect(skipped).toEqual([
    { tool: "think", reason: expect.stringMatching(/agent's own use/) },
    { tool: "read_note", reason: "it is deprecated" },
    { tool: "fn_2", reason: expect.stringMatching(/says what it does/) },
    { tool: "cancel_order_v2", reason: "nothing tells it from cancel_order" },
  ]);
});

test("a value is given only by the whole of it", async () => {
  const price = { enum: ["inexpensive", "expensive", "very expensive"] };
  const { domain } = await init([
    tool("book_room", { guests: { type: "integer" }, price, code: TEXT }),
  ]);
  const gives = (slot, value) => (text) => domain.mentions(text, slot, value);
  const parts = [
    "on March 2, 2027",
    "2 May",
    "2027-02-02",
    "at 2 pm",
    "2:30",
    "A-2",
    "2.5",
    "two o'clock",
    "2 Mill Street",
  ];
  expect(parts.filter(gives("guests", 2))).toEqual([]);
  const wholes = ["for 2", "Two.", "2 guests on March 2", "a 2-person room", "2, please"];
  expect(wholes.filter(gives("guests", 2))).toEqual(wholes);
  expect(["K7", "K7-B", "docs/K7", "K77"].filter(gives("code", "K7"))).toEqual(["K7"]);
  expect(["pricey", "very expensive", "cheap"].filter(gives("price", "expensive"))).toEqual([
    "pricey",
  ]);
});

test("questions use the description where the name says too little", async () => {
  const parameters = {
    line1: { type: "string", description: "The first line of the address, such as '1 Elm St'." },
    total_bags: { type: "integer", description: "The total number of checked bags on the trip." },
    repo: TEXT,
  };
  const { domain } = await init([tool("update_trip", parameters)]);
  expect(
    Object.keys(parameters).map((slot) => domain.question({ slot, kind: "missing" }, {}, [])),
  ).toEqual([
    "What is the first line of the address?",
    "How many checked bags do you need?",
    "What is the repository?",
  ]);
  // Released prompts hold these labels.
  expect(domain.slots.map(({ label }) => label)).toEqual([
    "the line1",
    "the total bags",
    "the repo",
  ]);
});

describe("values in a request", () => {
  const texts = { type: "array", items: TEXT };

  test("an update always gives a new value, and says that it is new", async () => {
    const properties = { member_id: TEXT, email: TEXT, phone: TEXT };
    const { domain } = await init([tool("update_member", properties, ["member_id"])]);
    for (const { request, slots } of await generateTasks(domain, { count: 60 })) {
      const changed = ["email", "phone"].filter((name) => name in slots);
      expect(changed.length).toBeGreaterThan(0);
      for (const name of changed) expect(request).toMatch(RegExp(`new ${name}|${name} to `, "i"));
    }
  });

  test("a list of one goes with a noun in the singular", async () => {
    const values = { purge_caches: { caches: [["Q7"]], host_ids: [["H1"]] } };
    const { domain } = await init(
      [tool("purge_caches", { caches: texts, host_ids: texts })],
      values,
    );
    const said = (await requestsOf(domain, "purge_caches")).join("\n");
    expect(said).toMatch(/cache Q7/);
    expect(said).toMatch(/host ID is H1/i);
    expect(said).not.toMatch(/\bcach\b|caches Q7|IDs/);
  });

  test("a record reads as a phrase, and a flag takes its description's words", async () => {
    const guest = { type: "object", properties: { first_name: TEXT, last_name: TEXT, dob: TEXT } };
    const properties = {
      guests: { type: "array", items: guest },
      mail: { type: "boolean", description: "Whether to notify the host." },
    };
    const guests = [[{ first_name: "Ann", last_name: "Lee", dob: "1990-05-02" }]];
    const { domain } = await init([tool("book_cabin", properties, ["guests"])], {
      book_cabin: { guests },
    });
    for (const { request, slots } of await generateTasks(domain, { count: 60 })) {
      expect(request.includes("Ann Lee, born ")).toBe("guests" in slots);
      expect(/notify the host/i.test(request)).toBe("mail" in slots);
    }
  });
});

describe("a writer", () => {
  const good = [
    "cancel my order",
    "I want to cancel {order_id}.",
    "Please cancel it.",
    "Can I still cancel?",
  ];

  async function written(reply) {
    const messages: string[] = [];
    const writer = { id: "scripted", complete: async () => ({ text: JSON.stringify(reply) }) };
    const note = (message) => messages.push(message);
    const reporter = { info: note, warn: note, progress: () => ({ update() {}, finish() {} }) };
    const values = { cancel_order: { order_id: ["Q7"] }, get_order: { order_id: ["Q7"] } };
    const { out, domain } = await init(SHOP.slice(1, 3), values, { writer, reporter });
    const { goals } = parse(readFileSync(join(out, "domain.yaml"), "utf8"));
    return { goals, messages, domain };
  }

  test("fills the domain file with what passes the checks, and the rest is counted", async () => {
    const { goals, messages } = await written({
      requests: [...good, "No.", "Cancel order 1234", "cancel {order}", "Where is my order?", 7],
      parameters: {
        order_id: {
          phrases: ["for order {value}", "for that order", "for {order_id}"],
          questions: ["Which order is it?", "How are you?", "Is it order Q7?"],
        },
      },
    });
    expect(goals.cancel_order).toEqual({
      requests: good,
      parameters: {
        order_id: { phrases: ["for order {value}"], questions: ["Which order is it?"] },
      },
    });
    expect(goals.get_order.requests).toBeUndefined();
    expect(messages).toEqual([
      "The writer wrote 30 phrasings: 8 kept, 22 left out by the checks.",
      expect.stringMatching(/too few usable requests for get_order/),
    ]);
  });

  test.each([
    ["No.", false],
    ["Where is my order?", false],
    ["Sure! I will cancel the order.", false],
    ["That order has to be cancelled.", true],
  ])("may rewrite a request as %j: %s", async (text, isKept) => {
    const { domain } = await init(SHOP);
    const details = [
      {
        id: "o",
        slot: "order_id",
        kind: "missing",
        value: "Q7",
        question: "Which order?",
        answer: "Q7",
        after: [],
      },
    ];
    const task = { id: "1", goal: "cancel_order", request: "Cancel an order.", slots: {}, details };
    const writer = {
      id: "scripted",
      complete: async ({ messages: [, asked] }) => ({
        text: asked.content === task.request ? text : asked.content,
      }),
    };
    const result = await rewriteTask(
      { domain, writer, tally: emptyTally(), order: orderDetails },
      task,
    );
    expect(result).toEqual({ ...task, request: isKept ? text : task.request });
  });
});
