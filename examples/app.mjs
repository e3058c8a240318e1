// A bike shop's chat, on the openai package. Only its baseURL knows about tt.
//
//   tt serve runs/model
//   node examples/app.mjs [BASE_URL]
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import OpenAI from "openai";

const baseURL = process.argv[2] ?? "http://127.0.0.1:8000/v1";
const client = new OpenAI({ baseURL, apiKey: "unused" });

const read = (file) => readFileSync(new URL(`bike-shop/${file}`, import.meta.url), "utf8");
const tools = JSON.parse(read("tools.json"));
const stock = read("stock.csv")
  .split("\n")
  .map((line) => line.split(","));

const shop = {
  check_stock: ({ branch, model }) =>
    stock
      .filter((row) => row[0].toLowerCase() === branch.toLowerCase() && row[1] === model)
      .map(([, , bikes, price]) => ({ branch, model, bikes: +bikes, daily_price: +price })),
  reserve_bike: () => ({ reservation_code: "BK-1042" }),
  cancel_reservation: () => ({ cancelled: true }),
  get_opening_hours: () => ({ opens: "08:00", closes: "19:00" }),
};

const MOST_STEPS = 8;
const messages = [];

console.log("Say what you need. Ctrl-D ends the chat.");
for await (const line of createInterface({ input: process.stdin })) {
  messages.push({ role: "user", content: line });
  // The model calls tools until it has something to say: a question, or the outcome.
  for (let step = 0; step < MOST_STEPS; step++) {
    const completion = await client.chat.completions.create({ model: "shop", messages, tools });
    const { message } = completion.choices[0];
    messages.push(message);
    if (!message.tool_calls?.length) {
      console.log(`Shop: ${message.content ?? message.refusal}`);
      break;
    }
    for (const { id, function: call } of message.tool_calls) {
      const content = JSON.stringify(shop[call.name](JSON.parse(call.arguments)));
      console.log(`  ${call.name}(${call.arguments}) gave ${content}`);
      messages.push({ role: "tool", tool_call_id: id, content });
    }
  }
}
