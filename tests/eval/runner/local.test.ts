import { beforeEach, expect, test, vi } from "vitest";
import { ToolkitError } from "../../../src/index.js";
import { startLocalServer } from "../../../src/io/python/server.js";
import { scratchFolder } from "../../support/files.js";
import { setUp } from "./support.js";

vi.mock("../../../src/io/python/server.js");

let events;
beforeEach(() => void (events = []));

/** Puts the test's own server in the place of Python's, and notes each start and stop. */
function standIn(baseUrl, onStart = () => {}) {
  vi.mocked(startLocalServer).mockImplementation(async (model, options) => {
    events.push(`start ${model}`);
    onStart(options);
    return { baseUrl, stop: async () => void events.push(`stop ${model}`) };
  });
}

test("local servers run one at a time, once each, and only for what the cache lacks", async () => {
  const { run, url, keys } = await setUp();
  standIn(url);
  const agents = ["direct@local:o/first", "direct@local:o/second", "icl@local:o/first"];
  await run({ agents });
  expect(events).toEqual(["start o/first", "stop o/first", "start o/second", "stop o/second"]);
  expect([...keys]).toEqual([undefined]);

  const { results } = await run({ agents, out: scratchFolder() });
  expect(results.map(({ errors }) => errors)).toEqual([0, 0, 0]);
  expect(events).toHaveLength(4);
});

test("a server that dies ends the run with its own message, and what it answered is kept", async () => {
  let die;
  const { run, url, results } = await setUp((_, index) => {
    if (index < 3) return "No.";
    die(new ToolkitError("Out of memory."));
    return { connection: "drop" };
  });
  standIn(url, ({ onFailure }) => (die = onFailure));
  await expect(run({ agents: ["direct@local:o/big"], concurrency: 1 })).rejects.toThrow(
    "Out of memory.",
  );
  expect(results()).toHaveLength(3);
  expect(events.at(-1)).toBe("stop o/big");
});
