import type { Random } from "../../../core/random.js";
import type { Split } from "../../../core/task/task.js";
import { expand } from "../../../core/template.js";
import { wordingsFor, type Wordings } from "./wordings.js";

export type Tone = "terse" | "plain" | "formal" | "effusive";

/** How one user writes, from the request to the last answer. */
export interface Voice {
  random: Random;
  tone: Tone;
  /** Writes without capitals. */
  isCasual: boolean;
  /** May say what the test split never does. See `Wordings`. */
  isWide: boolean;
  /** The state that a city is in. */
  stateOf(city: string): string | undefined;
  /** Picks one of the split's phrasings, and fills it in. */
  say(phrasings: Wordings, values?: Record<string, string | number>): string;
}

const TONES: readonly Tone[] = ["terse", "plain", "plain", "plain", "formal", "effusive"];

const SINGULAR: Record<string, string> = {
  I: "I",
  "I'm": "I'm",
  "I'd": "I'd",
  "I'll": "I'll",
  "I've": "I've",
  me: "me",
  my: "my",
  myself: "myself",
};
const PLURAL: Record<string, string> = {
  I: "we",
  "I'm": "we're",
  "I'd": "we'd",
  "I'll": "we'll",
  "I've": "we've",
  me: "us",
  my: "our",
  myself: "ourselves",
};

export function drawVoice(
  random: Random,
  split: Split | undefined,
  people: number,
  states: ReadonlyMap<string, string>,
): Voice {
  const tone = random.pick(TONES);
  // Whoever books for a group often says "I", so a pronoun doesn't give away the head count.
  const pronouns = people > 1 && random.chance(0.6) ? PLURAL : SINGULAR;
  return {
    random,
    tone,
    isCasual: random.chance(tone === "terse" ? 0.3 : 0.05),
    isWide: split !== "test",
    stateOf: (city) => states.get(city),
    say: (phrasings, values = {}) =>
      expand(random, random.pick(wordingsFor(phrasings, split)), (name) => {
        const value = values[name] ?? pronouns[name];
        if (value === undefined) throw new Error(`A phrasing has no value for <${name}>.`);
        return String(value);
      }),
  };
}

export function inOwnCase(voice: Voice, text: string): string {
  return voice.isCasual ? text.toLowerCase() : text;
}
