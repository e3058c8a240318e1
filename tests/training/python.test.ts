import { expect, test } from "vitest";
import { python } from "./setup.js";

test("the worker's own tests of tokens, losses and generation pass", async () => {
  const { stderr } = await python("-m", "unittest", "discover", "-p", "test_*.py");
  expect(stderr).toMatch(/Ran [1-9]\d* tests.*\n\nOK\b/);
});
