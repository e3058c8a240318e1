import { scorePredictionFile } from "../../../eval/results/predictions.js";
import { dinnerDomain } from "../../support/dinner-domain.js";
import { scratchFile, toJsonl } from "../../support/files.js";

const text = (description) => ({ type: "string", description });

export const FIND_BUS = {
  type: "function",
  function: {
    name: "FindBus",
    description: "Find a bus between two cities",
    parameters: {
      type: "object",
      properties: {
        origin: text("City to leave from"),
        destination: text("City to go to"),
        date: text("Day of the journey"),
        seats: { type: "integer", description: "Number of seats" },
      },
      required: ["origin", "destination", "date"],
    },
  },
};

export const ASK_DATE = { move: "ask", tool: "FindBus", missing: ["date"] };

export const expectCall = (args, optional = []) => ({ name: "FindBus", arguments: args, optional });

export const callOf = (args, name = "FindBus") => ({
  id: "c1",
  type: "function",
  function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
});

export const rowOf = (id, expect, changes = {}) => ({
  id,
  messages: [{ role: "user", content: `A bus to Reno, please (${id})` }],
  tools: [FIND_BUS],
  expect,
  ...changes,
});

export async function scoreRows(rows, predictions) {
  const tasks = scratchFile("decisions.jsonl", toJsonl(rows));
  const path = scratchFile("predictions.jsonl", toJsonl(predictions));
  return scorePredictionFile(path, { domain: dinnerDomain, tasks, subtask: "decision" });
}

/** The scored result of one answer. */
export async function grade(expect, answer, changes = {}) {
  const message = typeof answer === "string" ? { content: answer } : answer;
  const { results } = await scoreRows([rowOf("a", expect, changes)], [{ id: "a", message }]);
  return [...results.values()][0];
}
