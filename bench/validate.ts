import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createRandom } from "../src/core/random.js";
import { inScratchFolder, measureCommand, type Measurement } from "./measure.js";

const FILE_MEGABYTES = 500;
const WORDS = (
  "please find a quiet room near the old harbour for two adults and one child from Monday until " +
  "Thursday, with breakfast if possible; our budget is tight, so compare prices before you book."
).split(" ");

const TOOLS = ["Rooms", "Trains", "Tables"].map((name) => ({
  type: "function",
  function: {
    name,
    parameters: {
      type: "object",
      properties: { city: { type: "string" }, budget: { type: "integer" } },
      required: ["city"],
    },
  },
}));

/** No two requests are alike, so that no cache can stand in for the tokenizer. Half the rows call a tool. */
function* lines(): Generator<string> {
  const random = createRandom("validate");
  for (let index = 0, bytes = 0; bytes < FILE_MEGABYTES * 1e6; index++) {
    const request = Array.from({ length: 140 }, () => random.pick(WORDS)).join(" ");
    const args = JSON.stringify({ city: `Town ${index}`, budget: index });
    const call = { id: "call1", type: "function", function: { name: "Rooms", arguments: args } };
    const answer = index % 2 ? { tool_calls: [call] } : { content: `Yes. Is $${index} enough?` };
    const messages = [
      { role: "system", content: "Ask, or make every call that is possible now." },
      { role: "user", content: `Booking ${index}: ${request}` },
      { role: "assistant", ...answer },
    ];
    const line = `${JSON.stringify({ messages, ...(index % 2 && { tools: TOOLS }) })}\n`;
    bytes += line.length;
    yield line;
  }
}

export function run(): Promise<Measurement[]> {
  return inScratchFolder(async (folder) => {
    const file = join(folder, "large.jsonl");
    await pipeline(lines(), createWriteStream(file));
    const { seconds, megabytes } = await measureCommand(["validate", file]);
    const name = `tt validate on ${FILE_MEGABYTES} MB`;
    return [
      { name: `${name}, peak memory`, value: megabytes, unit: "MB", atMost: 300 },
      { name: `${name}, time`, value: seconds, unit: "s" },
    ];
  });
}
