// Which slot is a question about? Answered from each slot's keywords, without a model.
import type { Domain, Slot } from "./domain.js";

const SENTENCE = /[^.!?？\n]+(?:[.!?？]+|\n|$)/g;
/** A sentence may ask without a question mark: "Please tell me your budget." */
const REQUEST = /[?？]\s*$|\b(?:please|tell me|let me know|i need to know|i'd like to know)\b/i;
/** Where a second question starts within a sentence, or a list of things to give goes on. */
const NEXT_QUESTION =
  /,?\s+(?:and|as well as)\s+(?=(?:also|what|which|when|where|who|how|your|the)\b)|,\s+(?=(?:your|the)\b)|;/i;

/** A keyword counts a little less for each word before it, since questions lead with their topic. */
const FADE_PER_WORD = 0.93;

interface Keyword {
  words: string[];
  slots: string[];
}

export interface TopicMatcher {
  /** The slots that a question asks about, in its own order: usually one, and none if it is vague. */
  (question: string): string[];
}

/** With a `goal`, only that tool's slots are told apart, since other tools may use the same words. */
export function topicMatcher(domain: Pick<Domain, "slots" | "tools">, goal?: string): TopicMatcher {
  const known = matchers.get(domain) ?? new Map<string | undefined, TopicMatcher>();
  matchers.set(domain, known);
  const matcher = known.get(goal) ?? createMatcher(slotsInPlay(domain, goal));
  known.set(goal, matcher);
  return matcher;
}

const matchers = new WeakMap<object, Map<string | undefined, TopicMatcher>>();

function slotsInPlay({ slots, tools }: Pick<Domain, "slots" | "tools">, goal?: string): Slot[] {
  const takes = (tool: (typeof tools)[number], slot: Slot): boolean =>
    Object.hasOwn(tool.parameters.properties, slot.name);
  const wanted = tools.find((tool) => tool.name === goal);
  if (!wanted) return [...slots];
  return slots.filter((slot) => takes(wanted, slot) || !tools.some((tool) => takes(tool, slot)));
}

function createMatcher(slots: readonly Slot[]): TopicMatcher {
  const keywords = indexKeywords(slots);
  return (question) => {
    const sentences = question.match(SENTENCE) ?? [];
    const asked = sentences
      .filter((sentence) => REQUEST.test(sentence))
      .flatMap((sentence) => sentence.split(NEXT_QUESTION))
      .flatMap((clause) => leadingSlot(clause, keywords) ?? []);
    if (asked.length > 0) return [...new Set(asked)];
    // In "No room matches. Could you change that?", the topic is in what comes before.
    const implied = leadingSlot(question, keywords);
    return implied === undefined ? [] : [implied];
  };
}

/** The keywords by their first word, longest first. */
function indexKeywords(slots: readonly Slot[]): Map<string, Keyword[]> {
  const byText = new Map<string, Keyword>();
  for (const slot of slots) {
    for (const words of slot.keywords.map(wordsOf)) {
      const keyword = byText.get(words.join(" ")) ?? { words, slots: [] };
      if (!keyword.slots.includes(slot.name)) keyword.slots.push(slot.name);
      byText.set(words.join(" "), keyword);
    }
  }
  const index = new Map<string, Keyword[]>();
  for (const keyword of [...byText.values()].sort((a, b) => b.words.length - a.words.length)) {
    const [first] = keyword.words;
    if (first) index.set(first, [...(index.get(first) ?? []), keyword]);
  }
  return index;
}

/** A phrase outweighs a word and hides the words inside it. A keyword of several slots is shared. */
function leadingSlot(text: string, keywords: Map<string, Keyword[]>): string | undefined {
  const words = wordsOf(text);
  const weights = new Map<string, number>();
  for (let at = 0; at < words.length;) {
    const found = keywords
      .get(words[at] ?? "")
      ?.find((keyword) => keyword.words.every((word, offset) => words[at + offset] === word));
    const weight = found ? (found.words.length * FADE_PER_WORD ** at) / found.slots.length : 0;
    for (const slot of found?.slots ?? []) weights.set(slot, (weights.get(slot) ?? 0) + weight);
    at += found?.words.length ?? 1;
  }
  const [first, second] = [...weights].sort((a, b) => b[1] - a[1]);
  return first && first[1] !== second?.[1] ? first[0] : undefined;
}

/** Hyphens join, so that "a 5-day trip" is not about days. */
function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+(?:(?<=\d)-[\p{L}]+)?/gu) ?? [];
  return words.map(stem);
}

/** Just enough to join "city" with "cities", and "leave" with "leaves" and "leaving". */
function stem(word: string): string {
  if (word.length <= 4) return word;
  return word
    .replace(/ies$/, "y")
    .replace(/(?<=.{4})(?:ing|ed|(?<!s)s)$/, "")
    .replace(/(?<=.{4})e$/, "")
    .replace(/(?<=.{3})(.)\1$/, "$1");
}
