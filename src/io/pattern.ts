// The patterns in a user's schema are matched here, since JavaScript's own engine can take years.
import { createRequire } from "node:module";
import { createContext, runInContext } from "node:vm";

const BACKTRACKING_MILLISECONDS = 250;

export interface Pattern {
  test(text: string): boolean;
  /** Ajv tells patterns apart by this. */
  toString(): string;
}

/** Throws a `SyntaxError` for a text that is no pattern. It serves as Ajv's `code.regExp`. */
export const compilePattern = Object.assign(
  (source: string): Pattern => ({
    test: inLinearTime(source) ?? underTimeLimit(source),
    toString: () => source,
  }),
  { code: "compilePattern" },
);

export function isPattern(source: string): boolean {
  try {
    return Boolean(compilePattern(source));
  } catch {
    return false;
  }
}

function inLinearTime(source: string): Pattern["test"] | undefined {
  const { RE2JS } = createRequire(import.meta.url)("re2js") as typeof import("re2js");
  try {
    const pattern = RE2JS.compile(RE2JS.translateRegExp(source));
    return (text) => pattern.test(text);
  } catch {
    return undefined;
  }
}

/** RE2 has no look-aheads or back-references. Once such a pattern runs out of time, nothing fits. */
function underTimeLimit(source: string): Pattern["test"] {
  const context = createContext({ pattern: new RegExp(source, /\\p\{/i.test(source) ? "u" : "") });
  let isTooSlow = false;
  return (text) => {
    context.text = text;
    try {
      const options = { timeout: BACKTRACKING_MILLISECONDS };
      return !isTooSlow && runInContext("pattern.test(text)", context, options) === true;
    } catch {
      isTooSlow = true;
      return false;
    }
  };
}
