// What the hosted providers share: errors without keys, and sending a job at most once.
import { setTimeout as sleep } from "node:timers/promises";
import { ToolkitError } from "../../../src/core/errors.js";
import { wordsOfFailure } from "../../../src/io/models/failures.js";
import {
  isTransient,
  networkCode,
  RequestError,
  retryAfterMilliseconds,
  statusOf,
  withRetries,
} from "../../../src/io/retry.js";
import type { ProviderContext } from "../provider.js";

export const REATTACH_FIX = "The job carries on. Run the same command again to attach to it.";

/** The metadata key or label under which a hosted job carries our id for it. */
export const TAG = "tt_job";

const SENDS = 5;
const FIRST_WAIT_MILLISECONDS = 500;

/** The job may exist. Its record must stay, so that a rerun looks for it before sending again. */
export class UnclearSubmission extends ToolkitError {
  override name = "UnclearSubmission";
}

/** What went wrong, on one line, without the key, which servers echo. */
export function describeFailure(error: unknown, keyVariable: string): string {
  return networkCode(error) ?? wordsOfFailure(error, keyVariable);
}

/** Rejects a reply that has status 200 but the wrong body, such as a proxy's page. */
export function expectReply<T>(reply: T, isValid: (reply: NonNullable<T>) => unknown): T {
  if (reply && isValid(reply)) return reply;
  const body = typeof reply === "string" ? reply : JSON.stringify(reply);
  throw new RequestError(`the server answered with ${body || "nothing"}`, {
    status: 200,
    isRetryable: true,
  });
}

/** Retries a request that is harmless to repeat. */
export function retry<T>(request: () => Promise<T>, retries = 4): Promise<T> {
  return withRetries(request, { retries });
}

/** Retries a request for a job's state, through an outage of two to three minutes. */
export function retryLong<T>(
  request: () => Promise<T>,
  context: ProviderContext,
  keyVariable: string,
): Promise<T> {
  let failures = 0;
  function onRetry(error: unknown): void {
    if (++failures !== 3) return;
    const said = describeFailure(error, keyVariable);
    context.reporter.warn(`The server is not answering (${said}). The job is not affected.`);
  }
  const { isStateOnly, signal } = context;
  return withRetries(request, { retries: isStateOnly ? 1 : 10, onRetry, signal });
}

/** How long one request may take, uploads and logs apart. */
export function timeoutOf({ isStateOnly }: ProviderContext): number {
  return isStateOnly ? 10_000 : 120_000;
}

/**
 * Neither service has idempotency keys, and a request that fails may still have made a job. So
 * after any failure but a plain refusal, the job is looked for before it is sent again.
 */
export async function sendOnce(
  send: () => Promise<string>,
  find: () => Promise<string | undefined>,
  keyVariable: string,
): Promise<string> {
  for (let sends = 1; ; sends++) {
    try {
      return await send();
    } catch (error) {
      const status = statusOf(error);
      const isRefusal = status !== undefined && status >= 400 && status < 500 && status !== 408;
      if (isRefusal && (status !== 429 || !isTransient(error) || sends === SENDS)) throw error;
      const backoff = FIRST_WAIT_MILLISECONDS * 2 ** (sends - 1);
      await sleep(Math.min(retryAfterMilliseconds(error) ?? backoff, 60_000) + 2);
      if (isRefusal) continue;

      const unclear = (): never => {
        throw new UnclearSubmission(
          `It is not clear whether the job was created (${describeFailure(error, keyVariable)}).`,
          { fix: "Run the same command again. It looks for the job before it sends another." },
        );
      };
      // A new job may take a moment to be listed.
      const found =
        (await find().catch(unclear)) ?? (await sleep(backoff).then(find).catch(unclear));
      if (found) return found;
      // A server that answered with success has probably made the job, listed yet or not.
      if (sends === SENDS || status === 200 || error instanceof SyntaxError) unclear();
    }
  }
}
