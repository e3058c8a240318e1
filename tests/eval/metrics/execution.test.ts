import { describe, expect, it } from "vitest";
import { execution } from "../../../eval/metrics/execution.js";
import { goldTurn, tableDomain } from "../../support/scored-run.js";

const step = (tool, args, text) => ({ tool, args, text, status: "ok", data: { near: "Sparks" } });
const FIND = 'Find("Reno", ["quiet", "patio"])';
const turn = goldTurn({
  conversation: [
    { role: "user", content: "Two of us in Reno, quiet, on a patio. Not Elko." },
    { role: "assistant", content: "Would Vegas do?" },
  ],
  interaction: [
    step("Find", { city: "Reno", wishes: ["quiet", "patio"] }, FIND),
    step("Book", { seats: 2 }, "Book(2)"),
  ],
});
const grade = (calls, gold = turn, reply = "ok") =>
  execution.grade({ reply, calls }, gold, tableDomain);

it("ignores quoting, spacing, names and the order of an unordered list", () => {
  const { scores } = grade("Book( seats=2 )\r\n\r\nFind('Reno',['patio','quiet'])");
  expect(scores).toMatchObject({ f1: 1, pass: 1, apiMatch: 1, wellFormed: 1, repeatRate: 0 });
});

it("counts a repeat once, and a line that doesn't parse as a wrong call", () => {
  const graded = grade(`${FIND}\n${FIND}\nThat is all.\nFind(2)`);
  expect(graded.scores).toMatchObject({
    precision: 1 / 3,
    recall: 1 / 2,
    f1: 0.4,
    pass: 0,
    apiMatch: 1 / 2,
    wellFormed: 2 / 4,
    repeatRate: 1 / 4,
  });
  expect(graded.marks).toEqual(["right", "repeat", "wrong", "wrong"]);
  expect(execution.showAnswer({ calls: "", ...graded }, turn)).toEqual([["missed", "Book(2)"]]);
});

it("gives 1 if both sets are empty, and 0 if only one is", () => {
  expect(grade("", goldTurn()).scores).toMatchObject({ f1: 1, apiMatch: 1, wellFormed: 1 });
  expect(grade("").scores).toMatchObject({ precision: 0, pass: 0, wellFormed: 1, repeatRate: 0 });
  expect(grade("Book(2)", goldTurn()).scores).toMatchObject({ recall: 0, apiMatch: 0, pass: 0 });
});

it.each(["empty", "malformed", "cut-off"])("gives a reply that is %s no credit", (reply) => {
  const none = { f1: 0, pass: 0, apiMatch: 0, wellFormed: 0 };
  expect(grade("", goldTurn(), reply).scores).toMatchObject(none);
  expect(grade(`${FIND}\nBook(2)`, turn, reply).scores).toMatchObject(none);
});

describe("invented arguments", () => {
  it.each([
    ["the schema's example", 'Find("Springfield")', [1, 1]],
    ["a value that only the assistant said", 'Find("Vegas", ["quiet"])', [1, 2]],
    ["one item of a list", 'Find("Reno", ["quiet", "cheap"])', [1, 2]],
    ["a guessed number", "Book(4)", [1, 1]],
    ["the user's word, misused", 'Find("elko")', [0, 1]],
    ["a tool's result", 'Find("Sparks")', [0, 1]],
    ["a declared default", 'Find("Reno", [], 5)', [0, 3]],
  ])("%s", (_, calls, expected) => {
    expect(grade(calls).scores.inventedArguments).toEqual(expected);
  });
});
