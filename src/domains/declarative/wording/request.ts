// A request is a clause that names the goal, with each stated value before its noun, after it, or
// in a sentence of its own.
import { phrasingsFor } from "../../../core/task/holdout.js";
import type { Slots } from "../../../core/task/task.js";
import type { WordedGoal as Goal, WordedParameter as Parameter } from "./worded.js";
import { CLOSINGS, OPENINGS, ORDERS, SEARCH_CLOSINGS, WISHES } from "./frames.js";
import type { Intent } from "./intent.js";
import { phrasingOf } from "./phrasing.js";
import { fieldsFor, phrasingFor } from "./statement.js";
import {
  choose,
  fieldsIn,
  fill,
  pickCommon,
  say,
  typeOut,
  type Voice,
} from "../../../wording/template.js";
import { isPlural, isUncounted, plural, singular } from "./words.js";

/** Each part of a request has its own dice, so that adding one value leaves the rest as it was. */
export type VoiceOf = (part: string) => Voice;

/** The usual order of tails: what sort, where, when, and for how many. */
const TAIL_ORDER = ["category", "flag", "place", "address", "date", "time", "count"];

interface Parts {
  modifiers: string[];
  /** A value that stands in for the noun: "a dermatologist", for a doctor of that type. */
  noun?: string;
  tails: string[];
  sentences: string[];
}

export function writeRequest(goal: Goal, stated: Slots, voiceOf: VoiceOf): string {
  const voice = voiceOf("request");
  const { random } = voice;
  const { intent } = goal;
  const own = ownRequest(goal, stated, voiceOf("own"));
  const idiom = own ?? idiomOf(intent, voiceOf("idiom"));
  const parts = placeValues(goal, stated, voiceOf, idiom);
  const tails = parts.tails.join(" ");
  const clause = idiom
    ? withTails(idiom, parts, voice)
    : composeClause(intent, parts, tails, voice);

  const extra = voiceOf("extra");
  const reasons = isSought(intent) ? (intent.topic?.reasons ?? []) : [];
  const opening = extra.random.chance(0.12) ? say(OPENINGS, extra) : "";
  const reason = reasons.length > 0 && extra.random.chance(0.18) ? `${say(reasons, extra)}.` : "";
  const closings =
    intent.family.name === "find" && extra.random.chance(0.5) ? SEARCH_CLOSINGS : CLOSINGS;
  const closing = extra.random.chance(clause.endsWith("?") ? 0.06 : 0.22)
    ? say(closings, extra)
    : "";
  const [first = "", ...others] = parts.sentences;
  const body = extra.random.chance(0.2) ? [first, clause, ...others] : [clause, first, ...others];
  return typeOut([opening, reason, ...runTogether(body.filter(Boolean), extra), closing], random);
}

/** "I need a bus. I'm in Reno." may become "I need a bus and I'm in Reno." */
function runTogether(sentences: string[], { random }: Voice): string[] {
  const [before = "", last = ""] = sentences.slice(-2);
  if (!before.endsWith(".") || !/^(?:I\b|It|The|My|We)/.test(last) || !random.chance(0.35))
    return sentences;
  const rest = last.replace(/^(?!I\b)./, (letter) => letter.toLowerCase());
  return [
    ...sentences.slice(0, -2),
    `${before.slice(0, -1)}${random.pick([" and", ", and", ","])} ${rest}`,
  ];
}

function isSought({ family }: Intent): boolean {
  return family.name !== "change";
}

/** A ready-made clause, in which values can only follow. */
interface Idiom {
  text: string;
  form: "order" | "wish" | "question" | "sentence";
  /** The parameters that it states itself. */
  uses?: readonly string[];
}

function ownRequest(goal: Goal, stated: Slots, voice: Voice): Idiom | undefined {
  const usable = phrasingsFor(goal.requests, voice.split).filter((request) =>
    fieldsIn(request).every((name) => Object.hasOwn(stated, name)),
  );
  if (usable.length === 0 || !voice.random.chance(0.7)) return undefined;
  const template = voice.random.pick(usable);
  const uses = fieldsIn(template);
  const values = goal.parameters
    .filter(({ name }) => uses.includes(name))
    .map((parameter) => [
      parameter.name,
      fieldsFor(goal, parameter, stated[parameter.name] ?? null, voice).value,
    ]);
  const text = fill(choose(template, voice.random), Object.fromEntries(values));
  return { text, uses, form: /[.?!。？！]$/.test(template) ? "sentence" : "order" };
}

function idiomOf(intent: Intent, { random }: Voice): Idiom | undefined {
  const { topic, clause } = intent;
  if (
    topic &&
    isSought(intent) &&
    !intent.hasRival &&
    random.chance(intent.family.name === "show" ? 0.35 : 0.18)
  ) {
    const isQuestion =
      random.chance(intent.family.name === "show" ? 0.65 : 0.12) && topic.questions.length > 0;
    const idioms = isQuestion ? topic.questions : topic.wishes;
    if (idioms.length > 0)
      return { text: choose(random.pick(idioms), random), form: isQuestion ? "question" : "wish" };
  }
  return clause && random.chance(topic ? 0.05 : 0.3) ? { text: clause, form: "order" } : undefined;
}

function withTails({ text, form }: Idiom, { tails }: Parts, voice: Voice): string {
  if (form === "sentence") return text;
  const act = [text, ...tails].join(" ");
  if (form === "question") return `${act}?`;
  const isWish = form === "wish" || (voice.random.chance(0.4) && !/\bme\b/.test(text));
  return say(isWish ? WISHES : ORDERS, voice, { act });
}

function placeValues(goal: Goal, stated: Slots, voiceOf: VoiceOf, idiom?: Idiom): Parts {
  const parts: Parts = { modifiers: [], tails: [], sentences: [] };
  const { random } = voiceOf("layout");
  const apartChance = idiom?.form === "sentence" ? 1 : random.pick([0, 0.1, 0.25, 0.6]);
  const parameters = random.chance(0.75)
    ? goal.parameters.toSorted((first, second) => rankOf(first) - rankOf(second))
    : random.shuffle(goal.parameters);
  const hasNoun = !idiom && goal.intent.nouns.length > 0;

  for (const parameter of parameters) {
    if (idiom?.uses?.includes(parameter.name)) continue;
    const voice = voiceOf(`value ${parameter.name}`);
    const value = Object.hasOwn(stated, parameter.name) ? stated[parameter.name] : undefined;
    if (value === undefined) {
      const { vague } = phrasingOf(parameter.traits);
      if (vague && parameter.isRequired && voice.random.chance(0.1))
        parts.tails.push(say(vague, voice));
      continue;
    }
    const phrasing = phrasingFor(parameter, value, voice);
    const fields = fieldsFor(goal, parameter, value, voice);
    // What belongs before a noun makes a clumsy tail.
    const isClumsy =
      phrasing.modifiers &&
      parameter.traits.kind !== "count" &&
      !hasNoun &&
      voice.random.chance(0.6);
    if (voice.random.chance(apartChance) || isClumsy || parts.tails.length >= 4) {
      parts.sentences.push(say(phrasing.sentences, voice, fields));
    } else if (hasNoun && namesTheThing(parameter, value) && voice.random.chance(0.8)) {
      parts.noun = fields.value;
    } else if (
      hasNoun &&
      phrasing.modifiers &&
      parts.modifiers.length < 2 &&
      voice.random.chance(0.7)
    ) {
      parts.modifiers.push(say(phrasing.modifiers, voice, fields));
    } else {
      parts.tails.push(say(phrasing.tails, voice, fields));
    }
  }
  return parts;
}

function rankOf({ traits }: Parameter): number {
  const rank = TAIL_ORDER.indexOf(traits.kind);
  const isClosingDate =
    traits.event?.side === "end" && (traits.kind === "date" || traits.kind === "time");
  return rank + (isClosingDate ? 1.5 : traits.event?.side === "end" ? 0.5 : 0);
}

/** Words for trades, such as "plumber" or "dentist", are nouns in their own right. */
function namesTheThing({ name, traits }: Parameter, value: unknown): boolean {
  const isSort = traits.kind === "category" && /^(?:type|kind|category|special)/i.test(name);
  return isSort && /(?:ist|ian|[^s]er|or)$/.test(String(value));
}

function composeClause(intent: Intent, parts: Parts, tails: string, voice: Voice): string {
  const { random } = voice;
  const { family, verbs, nouns, hasRival } = intent;
  const useSynonym =
    family.synonyms[0] && random.chance(hasRival ? (isSought(intent) ? 0 : 0.3) : 0.65);
  const verb = useSynonym
    ? choose(pickCommon(family.synonyms, random), random)
    : random.pick(verbs);
  const frames = /\bme$/.test(verb) || random.chance(0.5) ? ORDERS : WISHES;
  if (nouns.length === 0) return say(frames, voice, { act: `${verb} ${tails}` });

  const noun = nounOf(intent, voice);
  const praise =
    family.name === "find" && random.chance(0.12)
      ? random.pick(["good", "good", "nice", "decent"])
      : "";
  const before = [praise, ...parts.modifiers].filter(Boolean);
  const phrase = (head: string): string => [...before, parts.noun ?? head, tails].join(" ").trim();
  const article = intent.article === "my" && random.chance(0.25) ? "the" : intent.article;
  const one = article === "a" ? singular(noun) : noun;
  const thing = `${article === "a" && isUncounted(one) ? "some" : article} ${phrase(one)}`;
  const things = phrase(plural(noun));

  if (random.chance(0.04)) {
    const needsVerb = hasRival || !isSought(intent);
    return `${needsVerb ? verb : ""} ${phrase(noun)}${random.pick([", please.", "."])}`;
  }
  const ownVerbs = isSought(intent) && !hasRival ? (intent.topic?.verbs ?? []) : [];
  if (ownVerbs.length > 0 && random.chance(0.22)) {
    return say(WISHES, voice, { act: `${random.pick(ownVerbs)} ${thing}` });
  }
  if (family.frames.length > 0 && !hasRival && random.chance(0.42)) {
    return say(family.frames, voice, {
      thing,
      things,
      is: isPlural(one.replace(/ (?:with|of|for|in) .*/, "")) ? "are" : "is",
    });
  }
  const inPlural = family.name === "find" && !parts.noun && random.chance(0.25);
  return say(frames, voice, {
    act: `${verb} ${inPlural ? random.pick(["", "some "]) + things : thing}`,
  });
}

function nounOf({ nouns, topic, hasRival, article }: Intent, { random }: Voice): string {
  const [plainest = ""] = nouns;
  if (topic && random.chance(0.55)) {
    // "pull request file" keeps its first words when "file" is swapped.
    const qualifiers = plainest.slice(0, plainest.lastIndexOf(" ") + 1);
    const synonym = choose(pickCommon(topic.nouns, random), random);
    if (!hasRival)
      return qualifiers + (isPlural(plainest) && article !== "a" ? plural(synonym) : synonym);
  }
  return hasRival || random.chance(0.6) ? plainest : random.pick(nouns);
}
