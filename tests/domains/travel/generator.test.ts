import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fingerprintOf } from "../../../src/core/hash.js";
import { sampleOrders } from "../../../src/core/task/order.js";
import { proveTask } from "../../../src/core/task/proof.js";
import { drawTask } from "../../../src/core/task/sampling.js";
import { kindOf } from "../../../src/core/task/task.js";
import { expand } from "../../../src/core/template.js";
import { mentions } from "../../../src/domains/travel/wording/hearing.js";
import * as phrasings from "../../../src/domains/travel/wording/phrasings.js";
import * as numbers from "../../../src/domains/travel/wording/added/numbers.js";
import * as places from "../../../src/domains/travel/wording/added/places.js";
import { PREFERENCES } from "../../../src/domains/travel/wording/added/wishes.js";
import { wordingsFor } from "../../../src/domains/travel/wording/wordings.js";
import { createRandom, generateTasks, travelDomain, unroll } from "../../../src/index.js";
import { splitOfIndex } from "../../../trajectories/splits.js";
import { SEEDED } from "../../support/property.js";

const FACTS = { ...phrasings };
const domain = travelDomain();
const train = await generateTasks(domain, { count: 300, split: "train" });
const held = await generateTasks(domain, { count: 60, split: "test" });

const citiesOf = (task) =>
  [task.slots, ...task.details.map(({ slot, value }) => ({ [slot]: value }))]
    .flatMap(({ org, dest = [] }) => [org, ...dest.map((stop) => stop.split(" on day")[0])])
    .filter(Boolean);

test("any seed gives a task that is proven in every order, and shows only what is pending", async () => {
  const split = fc.constantFrom(undefined, "train", "validation", "test");
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.nat(), split, async (seed, index, split) => {
      const { task } = await drawTask(domain, { seed, index, split });
      for (const order of sampleOrders(task, 6)) {
        const turns = await unroll(domain, task, order);
        expect(proveTask(domain, task, turns).filter(({ rule }) => rule !== "hidden")).toEqual([]);
        for (const { slots, interaction, pending } of turns.slice(0, -1)) {
          expect(pending.map(kindOf)).toContain(kindOf(domain.diagnose(slots, interaction)[0]));
        }
      }
    }),
    SEEDED,
  );
});

test("few draws fail their proof, so the proof doesn't thin out a way of speaking", async () => {
  let failures = 0;
  for (let index = 0; index < 400; index++) {
    const task = { id: "0", ...(await domain.sampleTask(createRandom(index), { index })) };
    if (proveTask(domain, task, await unroll(domain, task)).length > 0) failures++;
  }
  expect(failures).toBeLessThan(8);
});

test("levels and lengths are dealt out evenly", async () => {
  const shapes = await Promise.all(
    train.slice(0, 90).map(async (task) => {
      const { slots } = (await unroll(domain, task)).at(-1);
      const preferences =
        (slots.housing?.length ?? 0) +
        Number("cuisine" in slots) +
        Number("transportation" in slots);
      return [
        task.level,
        slots.people_number === 1,
        preferences,
        slots.days,
        slots.dest.length,
      ].join();
    }),
  );
  const expected = ["easy,true,0", "medium,false,1", "hard,false,3"].flatMap((level) =>
    ["3,1", "5,2", "7,3"].map((length) => `${level},${length}`),
  );
  expect(shapes.sort()).toEqual(expected.flatMap((shape) => Array(10).fill(shape)).sort());
});

test("a low budget is from $10 to 10% under the estimate, and its question says so", async () => {
  const turns = (await Promise.all(train.map((task) => unroll(domain, task)))).flat();
  const asked = turns.filter(({ pending: [next] }) => next && kindOf(next) === "infeasible:budget");
  expect(asked.length).toBeGreaterThan(20);
  for (const { slots, interaction, pending } of asked) {
    const { cost } = interaction.at(-1).data;
    expect(slots.budget).toBeGreaterThanOrEqual(cost * 0.9);
    expect(slots.budget).toBeLessThanOrEqual(cost - 10);
    expect(pending[0].question).toContain(cost.toLocaleString("en-US"));
  }
});

test("some trips have to fly, so a leg without a road is not always a fault", async () => {
  const lastTurns = await Promise.all(
    train.map(async (task) => (await unroll(domain, task)).at(-1)),
  );
  const flying = lastTurns.filter(({ interaction }) =>
    interaction.some(({ tool, status }) => tool === "DistanceMatrix" && status === "empty"),
  );
  expect(flying.length).toBeGreaterThan(train.length / 15);
});

test("the mix can be set", async () => {
  const mix = {
    ...Object.fromEntries(Object.keys(domain.mix).map((kind) => [kind, 0])),
    "infeasible:cuisine": 1,
  };
  const tasks = await generateTasks(domain, { count: 10, mix });
  expect(new Set(tasks.flatMap(({ details }) => details.map(kindOf)))).toEqual(
    new Set(["infeasible:cuisine"]),
  );
  await expect(generateTasks(domain, { count: 1, mix: { "missing:pets": 1 } })).rejects.toThrow(
    /The kinds are: missing:org/,
  );
});

describe("the test split", () => {
  test("has in every trip a city that training never names", () => {
    const trained = new Set(train.flatMap(citiesOf));
    expect(held.filter((task) => citiesOf(task).every((city) => trained.has(city)))).toEqual([]);
  });

  test("uses phrasings that training doesn't", () => {
    const [heldOut] = wordingsFor(phrasings.BUDGET.sentences, "test");
    const uses = (task) => JSON.stringify(task).includes(heldOut.replace("<it>", ""));
    expect(held.some(uses)).toBe(true);
    expect(train.some(uses)).toBe(false);
  });

  test("stays the same as the grammar grows, so that scores can be compared", () => {
    expect(fingerprintOf(held)).toBe("4298f3d4f076d2e9");
  });
});

test.each(["ORIGIN", "DESTINATION", "DEPARTURE", "LENGTH", "BUDGET"])(
  "no two splits share a sentence for %s",
  (fact) => {
    const sentences = ["train", "validation", "test"].map((split) => [
      ...new Set(wordingsFor(FACTS[fact].sentences, split)),
    ]);
    expect(sentences.every((list) => list.length > 0)).toBe(true);
    expect(new Set(sentences.flat()).size).toBe(sentences.flat().length);
  },
);

function readingsOf(template) {
  const [choice, options] = /\{([^{}]*)\}/.exec(template) ?? [];
  if (!choice) return [template.toLowerCase().replace(/\.$/, "")];
  return options.split("|").flatMap((option) => readingsOf(template.replace(choice, option)));
}

test.each(Object.entries({ ...places, ...numbers }))(
  "no phrasing added for %s holds one of the test split's, in any form",
  (fact, added) => {
    const heldOut = Object.values(FACTS[fact])
      .flatMap((wordings) => wordingsFor(wordings, "test").flatMap(readingsOf))
      .filter((reading) => reading.split(" ").length > 2);
    const readings = Object.values(added).flat().flatMap(readingsOf);
    expect(heldOut).not.toEqual([]);
    expect(readings.filter((one) => heldOut.some((part) => one.includes(part)))).toEqual([]);
  },
);

test.each(Object.keys(PREFERENCES))("the proofs hear each added sentence for %s", (wish) => {
  const slot = wish.startsWith("no ") ? "transportation" : "housing";
  const random = createRandom(wish);
  const texts = PREFERENCES[wish].sentences.map((one) => expand(random, one, (word) => word));
  expect(texts.filter((text) => !mentions(text, slot, wish))).toEqual([]);
});

test("wording varies, and is sometimes indirect", () => {
  const requests = train.map(({ request }) => request);
  expect(new Set(requests.map((request) => request.slice(0, 25))).size).toBeGreaterThan(200);
  for (const sign of [
    /\bdog\b/,
    /\bweek\b/,
    /(?:back|home|return\w*) on/,
    /\d{4}-\d\d-\d\d/,
    /\dk\b/,
    /\bbucks\b/,
  ]) {
    expect(requests.some((request) => sign.test(request))).toBe(true);
  }
  expect(requests.filter((request) => /[<{}|]/.test(request))).toEqual([]);
});

test.each([
  ["back on the 18th of March, leaving March 16, 2027", "days", 3, true],
  ["Dallas on day 3", "days", 3, false],
  ["for 3 days", "people_number", 3, false],
  ["leaving March 16, 2027 and home on the 20th", "days", 5, true],
  ["my wife and our two teenagers and I", "people_number", 4, true],
  ["me plus 3 friends", "people_number", 3, false],
  ["three couples", "people_number", 6, true],
  ["fifteen hundred bucks", "budget", 1500, true],
  ["I'm craving tacos", "cuisine", ["Mexican"], true],
  ["about 1.7k", "budget", 1700, true],
  ["March 16", "departure_date", "2027-03-16", false],
  ["no shared rooms", "housing", ["shared room"], false],
  ["a party of five", "housing", ["parties"], false],
  ["I'd love to fly", "transportation", "no flight", false],
])("%j gives %s %j: %s", (text, slot, value, isGiven) => {
  expect(mentions(text, slot, value)).toBe(isGiven);
});

test.each(["validation", "test"])("a small %s split has every level and length", async (split) => {
  const indexes = [...Array(90).keys()].filter((index) => splitOfIndex(index) === split);
  const shapes = new Set();
  for (const index of indexes) {
    const { task, turns } = await drawTask(domain, { index, split });
    shapes.add(`${task.level} ${turns.at(-1).slots.days}`);
  }
  expect(shapes.size).toBeGreaterThanOrEqual(8);
});
