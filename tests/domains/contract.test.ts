import { describe, expect, test } from "vitest";
import { checkDomain, openDomain, type Domain } from "../../src/index.js";
import { AWKWARD_TOOLS, example, init } from "./declarative/support.js";

const meetings = () => openDomain({ domain: example("meetings") });

describe.each([
  ["travel", () => openDomain()],
  ["a domain file with a look-up", () => openDomain({ domain: example("bike-shop") })],
  ["a list of awkward tools", async () => (await init(AWKWARD_TOOLS)).domain],
  ["a TypeScript domain", meetings],
])("%s", (_, open) => {
  test("keeps the contract", async () => {
    const { faults, tasks } = await checkDomain(await open(), { count: 120 });
    expect(faults).toEqual([]);
    expect(tasks).toHaveLength(120);
    expect(new Set(tasks.map((task) => task.details.length > 0))).toEqual(new Set([true, false]));
  });
});

test.each<[string, RegExp, (domain: Domain) => Partial<Domain>]>([
  ["names", /Two slots are named guests/, ({ slots }) => ({ slots: [...slots, slots[0]] })],
  [
    "refusal",
    /NoSuchTool\(\) is a wrong call/,
    () => ({ run: () => ({ status: "ok", data: {} }) }),
  ],
  ["questions", /missing:guests reads as one on hour/, () => ({ question: () => "When?" })],
  [
    "notes",
    /does not give back the slots/,
    () => ({ notes: { write: () => "heard", read: () => ({ hour: null }) } }),
  ],
  [
    "notes",
    /It threw: too many words/,
    () => ({
      notes: {
        write(slots, _evidence, said) {
          if (said) throw new Error("too many words");
          return JSON.stringify(slots);
        },
        read: (line) => JSON.parse(line),
      },
    }),
  ],
  ["storable", /readSlot changes/, () => ({ readSlot: () => "other" })],
  [
    "provable",
    /It threw: broken/,
    () => ({ sampleTask: () => Promise.reject(new Error("broken")) }),
  ],
  [
    "provable",
    /never says that hour is 9/,
    () => ({
      sampleTask: () => ({ request: "Meet Bo.", slots: { guests: ["Bo"], hour: 9 }, details: [] }),
    }),
  ],
  [
    "calls",
    /made twice/,
    ({ goldCalls }) => ({ goldCalls: (slots) => [...goldCalls(slots), ...goldCalls(slots)] }),
  ],
  [
    "repeatable",
    /same seed/,
    ({ run }) => {
      let calls = 0;
      return { run: async (call) => ({ ...(await run(call)), data: { calls: calls++ } }) };
    },
  ],
])("a domain that breaks the rule %s is told so (%s)", async (rule, message, breakIt) => {
  const domain = await meetings();
  const { faults } = await checkDomain({ ...domain, ...breakIt(domain) }, { count: 20 });
  expect(faults).toContainEqual(
    expect.objectContaining({ rule, message: expect.stringMatching(message) }),
  );
});
