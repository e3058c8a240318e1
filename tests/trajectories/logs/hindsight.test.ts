import { describe, expect, it } from "vitest";
import { agent, call, dinner, result, reviewed, TOOLS, user } from "./support.js";

const labels = (messages) => reviewed(messages, TOOLS).turns.map(({ label }) => label);
const findings = (messages) => reviewed(messages, TOOLS).findings;
const missing = (...slots) => slots.map((slot) => ({ slot, kind: "missing" }));

describe("labels", () => {
  it("gives each turn the goal and the values that were known by then", () => {
    expect(labels(dinner("Reno"))).toMatchObject([
      {
        goal: "find_table",
        slots: { town: "Reno" },
        moves: [{ move: "ask", about: missing("guests") }],
        tags: ["first-turn"],
      },
      { slots: { town: "Reno", guests: 3 }, moves: [{ move: "call" }] },
      { moves: [{ move: "reply" }] },
      { goal: "book_table", moves: [{ move: "call" }], tags: ["second-goal", "chain"] },
      { moves: [{ move: "reply", text: "It is booked." }] },
    ]);
  });

  it("carries a value over to a second goal, and tags a correction", () => {
    const turns = labels([
      ...dinner("Reno"),
      user("What is the forecast there?"),
      agent("For which day?"),
      user("Friday"),
      call("get_forecast", { town: "Reno", date: "Friday" }),
      result({ sky: "clear" }),
      agent("Clear."),
      user("And in Elko?"),
      call("get_forecast", { town: "Elko", date: "Friday" }),
    ]);
    expect(turns[5]).toMatchObject({ goal: "get_forecast", tags: ["second-goal", "carry-over"] });
    expect(turns[5].slots).toEqual({ town: "Reno" });
    expect(turns[8].tags).toEqual(["correction"]);
  });

  it("turns a guess into a question, and keeps the call as the rejected move", () => {
    const [turn] = labels([
      user("A table in Reno"),
      call("find_table", { town: "Reno", guests: 2 }),
    ]);
    expect(turn.slots).toEqual({ town: "Reno" });
    expect(turn.moves).toMatchObject([{ move: "ask", about: missing("guests") }]);
    expect(turn.rejected.calls[0].args).toEqual({ town: "Reno", guests: 2 });
  });

  it("drops an optional value that nobody raised", () => {
    const [turn] = labels([
      user("A table for 2 in Reno"),
      call("find_table", { town: "Reno", guests: 2, terrace: true }),
    ]);
    expect(turn.moves[0].calls[0].args).toEqual({ town: "Reno", guests: 2 });
  });

  it("is unsure of a turn whose value was later replaced, and of one that leads to no call", () => {
    const replaced = [
      user("A table in Elko"),
      agent("For how many guests?"),
      user("Two, in Reno"),
      call("find_table", { town: "Reno", guests: 2 }),
    ];
    expect(labels(replaced)[0]).toBe("replaced");
    expect(labels([user("A table"), agent("In which town?")])).toEqual(["unfinished"]);
  });

  it("labels a decline", () => {
    expect(labels([user("Write a poem"), agent("Sorry, I can't help with that.")])).toMatchObject([
      { moves: [{ move: "decline" }] },
    ]);
  });
});

describe("findings", () => {
  it("finds none in a sound chat", () => {
    expect(findings(dinner("Reno"))).toEqual([]);
  });

  it.each([
    ["Two. Sorry, I meant Elko.", "town"],
    ["Two, and make it Elko, not Reno.", "town"],
    ["Two. Actually, make that four.", "guests"],
  ])("finds a value used after %j", (answer, argument) => {
    const chat = [
      user("A table in Reno"),
      agent("For how many guests?"),
      user(answer),
      call("find_table", { town: "Reno", guests: 2 }),
    ];
    expect(findings(chat)).toMatchObject([{ kind: "outdated", argument }]);
  });

  it("finds a question about what the user had said", () => {
    const chat = [
      user("A table for 2 in Reno"),
      agent("In which town?"),
      user("Reno."),
      call("find_table", { town: "Reno", guests: 2 }),
    ];
    expect(findings(chat)).toMatchObject([{ kind: "askedAgain", argument: "town" }]);
  });

  it.each([
    ["find_table", { town: "Reno", guests: "2" }, /guests must be integer/],
    ["find_table", { town: "Reno" }, /guests/],
    ["find_table", { town: "Reno", guests: 2, city: "Reno" }, /no parameter named "city"/],
    ["find_bar", { town: "Reno" }, /no tool named/],
  ])("finds that %s(%j) breaks the schema", (name, args, problem) => {
    const [found] = findings([user("For 2 in Reno"), call(name, args)]);
    expect(found.problem).toMatch(problem);
  });
});
