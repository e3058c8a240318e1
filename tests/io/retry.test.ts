import { describe, expect, test } from "vitest";
import { isTransient, retryAfterMilliseconds, withRetries } from "../../src/io/retry.js";

const failure = (fields) => Object.assign(new Error("failed"), fields);
const asking = (headers) => failure({ status: 429, headers: new Headers(headers) });

/** Runs `withRetries` on work that always throws `error`, and gives the waits that it chose. */
async function waitsAfter(error, options = {}) {
  const waits = [];
  const onRetry = (_, wait) => waits.push(wait);
  const work = withRetries(() => Promise.reject(error), { onRetry, ...options });
  await expect(work).rejects.toBe(error);
  return waits;
}

describe("withRetries", () => {
  test("backs off a bounded number of times, then throws the last error", async () => {
    const waits = await waitsAfter(failure({ status: 503 }), {
      retries: 3,
      firstWaitMilliseconds: 1,
    });
    expect(waits).toHaveLength(3);
    expect(waits[2]).toBeGreaterThan(2 * waits[0]);
  });

  test("waits as long as the server asks", async () => {
    expect(await waitsAfter(asking({ "retry-after": "0.02" }), { retries: 2 })).toEqual([20, 20]);
  });

  test("gives up at once on a permanent error, or on a wait of an hour", async () => {
    expect(await waitsAfter(failure({ status: 400 }))).toEqual([]);
    expect(await waitsAfter(asking({ "retry-after": "3600" }))).toEqual([]);
  });

  test("an abort ends the wait", async () => {
    const controller = new AbortController();
    const work = withRetries(() => Promise.reject(asking({ "retry-after": "200" })), {
      signal: controller.signal,
      onRetry: () => controller.abort(new Error("stopped")),
    });
    await expect(work).rejects.toThrow("stopped");
  });
});

test("Retry-After may be a date, or nonsense", () => {
  const date = new Date(Date.now() + 60_000).toUTCString();
  expect(retryAfterMilliseconds(asking({ "retry-after": date }))).toBeGreaterThan(50_000);
  expect(retryAfterMilliseconds(asking({ "retry-after": "soon" }))).toBeUndefined();
  expect(retryAfterMilliseconds(asking({ "retry-after-ms": "5", "retry-after": "1" }))).toBe(5);
});

test.each([
  [{ status: 429, code: "rate_limit_exceeded" }, true],
  [{ status: 429, type: "insufficient_quota" }, false],
  [{ status: 429, code: "project_spend_limit_exceeded" }, false],
  [{ statusCode: 502 }, true],
  [{ status: 404 }, false],
  [{ cause: { cause: { code: "ECONNRESET" } } }, true],
  [{ code: "ENOENT" }, false],
])("%j is transient: %s", (fields, expected) => {
  expect(isTransient(failure(fields))).toBe(expected);
});
