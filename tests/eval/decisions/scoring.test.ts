import { describe, expect, test } from "vitest";
import { ASK_DATE, callOf, expectCall, grade, rowOf, scoreRows } from "./support.js";

const calling = (...calls) => ({ tool_calls: calls.map((args) => callOf(args)) });

describe("a call", () => {
  const accepted = { origin: ["SF", "San Francisco"], date: ["the 3rd of May"], seats: [2] };
  const expected = { move: "call", calls: [expectCall(accepted, ["seats"])] };

  test.each([
    [1, { origin: "san francisco.", date: "on 3rd May" }],
    [1, { origin: "S.F.", date: "3rd of May", seats: "2", destination: null }],
    [0, { origin: "SF" }],
    [0, { origin: "SF", date: "3rd May", seats: 3 }],
    [0, { origin: "SF", date: "3rd May", destination: "Reno" }],
  ])("scores %i with %j", async (score, args) => {
    const { scores } = await grade(expected, calling(args));
    expect(scores).toEqual({ rightMove: score, rightAction: score });
  });

  test.each([
    [1.5, 15],
    [-5, 5],
    ["1/11", "11/1"],
    ["on", "of"],
  ])("tells %j from %j", async (right, wrong) => {
    const one = { move: "call", calls: [expectCall({ date: [right] })] };
    expect((await grade(one, calling({ date: right }))).scores.rightMove).toBe(1);
    expect((await grade(one, calling({ date: wrong }))).scores.rightMove).toBe(0);
  });

  test("keeps every digit of a long id", async () => {
    const one = { move: "call", calls: [expectCall({ seats: ["1234567890123456789"] })] };
    expect((await grade(one, calling('{"seats":1234567890123456789}'))).scores.rightMove).toBe(1);
    expect((await grade(one, calling('{"seats":1234567890123456791}'))).scores.rightMove).toBe(0);
  });

  test("pairs with the expected ones in any order, each once", async () => {
    const calls = [expectCall({ origin: ["A", "B"] }), expectCall({ origin: ["A"] })];
    const scoreOf = async (...origins) =>
      (await grade({ move: "call", calls }, calling(...origins.map((origin) => ({ origin })))))
        .scores.rightMove;
    expect([await scoreOf("A", "B"), await scoreOf("B", "A")]).toEqual([1, 1]);
    expect([await scoreOf("B", "B"), await scoreOf("A"), await scoreOf("A", "B", "A")]).toEqual([
      0, 0, 0,
    ]);
  });

  test("is a guess where a question was due, unless a call was right too", async () => {
    const answer = calling({ origin: "A" });
    expect((await grade(ASK_DATE, answer)).scores).toEqual({
      rightMove: 0,
      rightAction: 0,
      guessed: 1,
    });
    const also = [{ move: "call", calls: [expectCall({ origin: ["A"] })] }];
    expect((await grade(ASK_DATE, answer, { also })).scores).toEqual({
      rightMove: 1,
      rightAction: 1,
    });
  });

  test.each([
    '<tool_call>{"name": "FindBus", "arguments": {"date": "Which day?"}}</tool_call>',
    'Which day? FindBus(date="Fri',
  ])("that is left in the text is never a question: %s", async (text) => {
    expect(await grade(ASK_DATE, text)).toMatchObject({
      reply: "malformed",
      scores: { rightMove: 0, rightAction: 0, guessed: 1 },
    });
  });

  test("that doesn't parse says why", async () => {
    const { reply, notes } = await grade(expected, calling('{"origin": '));
    expect([reply, ...notes]).toEqual(["malformed", expect.stringContaining("not valid JSON")]);
  });
});

test("reasoning is not the answer", async () => {
  expect((await grade(ASK_DATE, "<think>Which day?</think>")).reply).toBe("empty");
  expect((await grade(ASK_DATE, "<think>FindBus(date=?)</think>Which day?")).scores.rightMove).toBe(
    1,
  );
});

test.each([
  { id: "t:1", content: "Which day?" },
  { id: "t:1", text: "Which day?" },
  { id: "t:1", message: "Which day?" },
  { id: "t:1", choices: [{ message: { content: [{ type: "text", text: "Which day?" }] } }] },
  { task: "t", turn: 1, message: { role: "assistant", content: "Which day?", tool_calls: null } },
])("a prediction may read %j", async (prediction) => {
  const { results } = await scoreRows([rowOf("t:1", ASK_DATE)], [prediction]);
  expect([...results.values()]).toMatchObject([{ id: "t:1", scores: { rightMove: 1 } }]);
});

test.each([
  [{ id: "b", content: "Hi" }, /line 1: The decisions have no id "b"/],
  [{ id: "a", question: "When?" }, /line 1: Expected a message/],
])("the prediction %j is refused", async (prediction, message) => {
  await expect(scoreRows([rowOf("a", ASK_DATE)], [prediction])).rejects.toThrow(message);
});

const user = { role: "user", content: "Hi" };

test.each([
  [{ id: "a" }, /also has the id "a"/],
  [{ expect: undefined }, /field expect: .*ask, call, decline, reply/],
  [{ expect: { move: "answer" } }, /field expect.move: .*ask, call, decline, reply/],
  [{ expect: { move: "ask" } }, /field expect.missing: .*\[\] for a request to confirm/],
  [{ expect: { ...ASK_DATE, tool: "FindCar" } }, /no tool "FindCar"\.\nUse one of FindBus/],
  [{ expect: { ...ASK_DATE, missing: ["day"] } }, /no parameter "day"\.\nUse one of origin/],
  [{ expect: { move: "call", calls: [expectCall({ date: "May 3" })] } }, /list of accepted values/],
  [{ messages: [] }, /The chat is empty/],
  [{ messages: [user, { role: "assistant", content: "Hi" }] }, /ends on the assistant's/],
  [{ messages: [user, { role: "tool", tool_call_id: "x", content: "" }] }, /No call is waiting/],
  [{ messages: [user, { role: "assistant", ...calling({}) }, user] }, /"c1" has no result/],
  [{ tools: undefined }, /dinner domain has no tool "FindBus"\.\n.*--domain/],
  [{ version: 2 }, /Upgrade/],
])("a row with %j is refused, with its line", async (changes, message) => {
  const failure = scoreRows([rowOf("a", ASK_DATE), rowOf("b", ASK_DATE, changes)], []);
  await expect(failure).rejects.toThrow(message);
  await expect(failure).rejects.toThrow("decisions.jsonl, line 2");
});

test("rows are one conversation by their task, or by their ids and opening", async () => {
  const rows = [
    rowOf("x", ASK_DATE, { task: "given" }),
    rowOf("y", ASK_DATE, { task: "given" }),
    ...["chat#0", "chat#4"].map((id) => rowOf(id, ASK_DATE, { messages: [user] })),
    ...["case#1", "case#2"].map((id) => rowOf(id, ASK_DATE)),
  ];
  const { turns } = await scoreRows(
    rows,
    rows.map(({ id }) => ({ id, content: "When?" })),
  );
  expect(turns.map(({ task }) => task)).toEqual([
    "given",
    "given",
    "chat",
    "chat",
    "case",
    "case#2",
  ]);
});
