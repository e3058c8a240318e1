/** Receives messages and progress. The library prints nothing unless it is given one. */
export interface Reporter {
  info(message: string): void;
  warn(message: string): void;
  progress(label: string, total: number): Progress;
}

export interface Progress {
  /** `done` is the count so far. Time left is worked out from the pace, unless it is given. */
  update(done: number, status?: { note?: string; total?: number; secondsLeft?: number }): void;
  finish(): void;
}

export const silentReporter: Reporter = {
  info() {},
  warn() {},
  progress: () => ({ update() {}, finish() {} }),
};
