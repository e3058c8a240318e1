import { expect, test, vi } from "vitest";
import { stagesIn } from "../../bench/stages.js";
import { scratchFolder } from "../support/files.js";

test("a finished stage is not run again, and a resumed one claims no time", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const stage = stagesIn(scratchFolder());
  const first = await stage("whole", async () => 1);
  expect(first.seconds).toBeGreaterThanOrEqual(0);
  expect(await stage("whole", async () => 2)).toEqual(first);

  await expect(stage("broken", () => Promise.reject(new Error("killed")))).rejects.toThrow();
  expect(await stage("broken", async () => 3)).toMatchObject({ result: 3, seconds: undefined });
});
