import pLimit from "p-limit";
import { afterEach, expect, test, vi } from "vitest";
import { withRetryPolicy } from "../../../src/io/models/retries.js";

const request = { messages: [], maxTokens: 1 };
const refusal = (status, headers = {}) =>
  Object.assign(new Error("refused"), { status, headers: new Headers(headers) });

afterEach(() => vi.useRealTimers());

test("requests queue behind a rate limit for longer than their retries would last", async () => {
  // The server takes one request in ten, so the last waits for twenty rounds or so.
  let tries = 0;
  const complete = withRetryPolicy(async () => {
    if (tries++ % 10 === 0) return { text: "fine" };
    throw refusal(429, { "retry-after-ms": "1" });
  }, pLimit(4));
  const settled = await Promise.allSettled(Array.from({ length: 40 }, () => complete(request)));
  // Six tries each would get fewer than half through. Only the last few may run out.
  expect(settled.filter(({ status }) => status === "fulfilled").length).toBeGreaterThan(34);
});

test("nothing more is sent during an outage, until the server is found to be back", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const send = vi.fn().mockRejectedValue(refusal(502));
  const complete = withRetryPolicy(send, pLimit(1), 0);
  for (let count = 0; count < 32; count++) {
    await expect(complete(request)).rejects.toThrow("refused");
    vi.advanceTimersByTime(2000);
  }
  await expect(complete(request)).rejects.toThrow(/^Not sent/);
  expect(send).toHaveBeenCalledTimes(32);

  send.mockResolvedValue({ text: "back" });
  vi.advanceTimersByTime(30_000);
  expect([await complete(request), await complete(request)]).toEqual([
    { text: "back" },
    { text: "back" },
  ]);
});
