import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MILLISECONDS = 200;
const LONGEST_PAUSE_MILLISECONDS = 15_000;
const LAST_READ_MILLISECONDS = 20_000;

export type OpenLog = (signal: AbortSignal) => AsyncIterable<{ message: string; timestamp: Date }>;

export interface LogFollower {
  /** For a job that has ended: reads what is left, and stops. */
  drain(): Promise<void>;
  stop(): Promise<void>;
}

/** Passes on each line once. The stream drops often, and starts from the top each time it opens. */
export function followLog(open: OpenLog, onLine: (line: string) => void): LogFollower {
  const stopping = new AbortController();
  const seen = new Set<string>();

  async function read(signal: AbortSignal): Promise<void> {
    try {
      for await (const { message, timestamp } of open(signal)) {
        const key = `${timestamp.getTime()} ${message}`;
        if (typeof message !== "string" || seen.has(key)) continue;
        seen.add(key);
        onLine(message);
      }
    } catch {
      // A lost stream says nothing about the job. Its state is asked for separately.
    }
  }

  async function keepReading(signal: AbortSignal): Promise<void> {
    for (let pause = FIRST_PAUSE_MILLISECONDS; !signal.aborted;) {
      await read(signal);
      await sleep(pause, undefined, { signal }).catch(() => {});
      pause = Math.min(pause * 2, LONGEST_PAUSE_MILLISECONDS);
    }
  }

  const reading = keepReading(stopping.signal);
  function stop(): Promise<void> {
    stopping.abort();
    return reading;
  }
  return {
    stop,
    drain: () => stop().then(() => read(AbortSignal.timeout(LAST_READ_MILLISECONDS))),
  };
}
