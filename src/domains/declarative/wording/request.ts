// A request is a clause that names the goal. Each stated value goes inside that clause, after it,
// or in a sentence of its own.
import type { Json } from "../../../core/json.js";
import type { Slots } from "../../../core/task/task.js";
import { isPlural, singular } from "../../../wording/english.js";
import {
  choose,
  fieldsIn,
  fill,
  pickPhrasing,
  say,
  type Speaker,
} from "../../../wording/template.js";
import { typeOut } from "../../../wording/typing.js";
import { spell, type Phrase } from "./clause.js";
import { CLOSINGS, OPENINGS, ORDERS, WISHES } from "./frames.js";
import type { Act } from "./intent.js";
import { fieldsFor, lowered, phrasingFor } from "./statement.js";
import { familyOf } from "./verbs.js";
import type { WordedGoal, WordedParameter } from "./worded.js";
import { only, pairs } from "./words.js";

/** Each part of a request has its own dice, so that adding one value leaves the rest as it was. */
export type SpeakerOf = (part: string) => Speaker;

/** The usual order of tails: what, what sort, where, when, and for how many. */
const TAIL_ORDER = "query id name path category place address date time count money flag".split(
  " ",
);
const MAX_TAILS = 4;
const WHOLE_SENTENCE = /[.?!。？！]$|^(?:i|we|my|can|could|do|is|are|please|wh\w+|how)\b/i;

interface Draft {
  /** Its phrases are this request's own, and there are none where the user worded the request. */
  act: Act;
  /** The phrases that already hold a value. */
  filled: Set<Phrase>;
  tails: string[];
  /** The clause can take no more tails. */
  isFull: boolean;
  sentences: string[];
  /** How likely a value is to get a sentence of its own. */
  apartChance: number;
}

/** A `bare` request has no greeting and no closing. */
export function writeRequest(
  goal: WordedGoal,
  stated: Slots,
  speakerOf: SpeakerOf,
  { bare = false } = {},
): string {
  const [speaker, extra] = [speakerOf("request"), speakerOf("extra")];
  const { random } = speaker;
  const act = random.pick(goal.intent.acts);
  const own = ownRequest(goal, stated, speakerOf("own"));
  const isWhole = own !== undefined && WHOLE_SENTENCE.test(own);
  const draft: Draft = {
    act: { ...act, phrases: own ? [] : act.phrases.map((phrase) => ({ ...phrase })) },
    filled: new Set(),
    tails: [],
    isFull: isWhole,
    sentences: [],
    apartChance: random.pick([0, 0, 0.2, 0.6]),
  };
  const values: Record<string, string> = {};
  for (const parameter of goal.parameters.toSorted((one, other) => rankOf(one) - rankOf(other))) {
    const { name } = parameter;
    if (!Object.hasOwn(stated, name)) continue;
    const [value = null, teller] = [stated[name], speakerOf(`value ${name}`)];
    if (own?.includes(`{${name}}`)) values[name] = fieldsFor(goal, parameter, value, teller).value;
    else place(goal, parameter, value, draft, teller);
  }
  const text = own && [fill(own, values), ...draft.tails].join(" ");
  const ending = only(
    /[\w}]$/.test(own ?? ""),
    /^(?:i|we|my|please)\b/i.test(own ?? "") ? "." : "?",
  );
  const clause = !text ? compose(draft, speaker) : isWhole ? text + ending : frame(text, speaker);
  const opening = extra.random.chance(0.14) && !bare ? say(OPENINGS, extra) : "";
  const closing =
    extra.random.chance(0.15) && !bare && !clause.endsWith("?") ? say(CLOSINGS, extra) : "";
  const sentences = extra.random.chance(0.3)
    ? extra.random.shuffle(draft.sentences)
    : draft.sentences;
  return typeOut([opening, clause, ...runTogether(sentences, extra), closing], random);
}

/** "The owner is Ana. The title is Fix." may become "The owner is Ana and the title is Fix." */
function runTogether(sentences: readonly string[], { random }: Speaker): string[] {
  const joined: string[] = [];
  for (const sentence of sentences) {
    const canJoin =
      /^(?:I\b|It|The|My|We)/.test(sentence) && /^(?!.* and ).*\.$/.test(joined.at(-1) ?? "");
    const start = canJoin && random.chance(0.5) ? joined.pop()?.slice(0, -1) : undefined;
    joined.push(
      start ? `${start}${random.pick([" and", ", and", ","])} ${lowered(sentence)}` : sentence,
    );
  }
  return joined;
}

/** The user's own requests take the place of the built-in ones, wherever one of them fits. */
function ownRequest({ requests }: WordedGoal, stated: Slots, speaker: Speaker): string | undefined {
  const usable = requests.filter((one) =>
    fieldsIn(one).every((name) => Object.hasOwn(stated, name)),
  );
  return usable.length > 0 ? pickPhrasing(usable, speaker) : undefined;
}

function rankOf({ traits: { kind, event } }: WordedParameter): number {
  if (!TAIL_ORDER.includes(kind)) return TAIL_ORDER.length;
  return (
    TAIL_ORDER.indexOf(kind) + (event?.side !== "end" ? 0 : /date|time/.test(kind) ? 1.5 : 0.5)
  );
}

function place(
  goal: WordedGoal,
  parameter: WordedParameter,
  value: Json,
  draft: Draft,
  speaker: Speaker,
): void {
  const { random } = speaker;
  const { modifiers, tails, endsClause, sentences } = phrasingFor(parameter, value, speaker);
  const fields = fieldsFor(goal, parameter, value, speaker);
  const word = (templates: readonly string[]): string =>
    fill(choose(random.pick(templates), random), fields);
  const { act, filled } = draft;
  const [object] = act.phrases;
  const named = act.phrases.find(
    (phrase) =>
      !filled.has(phrase) && phrase.preposition !== "by" && picksOut(parameter, value, phrase),
  );
  const isApart = random.chance(draft.apartChance);
  if (named && !isApart) {
    const isNew = named === object && familyOf(act.verb).name === "create";
    filled.add(Object.assign(named, withValue(named, parameter.traits.kind, fields.value, isNew)));
  } else if (
    !isApart &&
    modifiers.length > 0 &&
    object &&
    !filled.has(object) &&
    random.chance(0.75)
  ) {
    // "A dermatologist" needs no "doctor" after it.
    const isTrade =
      /^(?:type|kind|special)/i.test(parameter.name) && /(?:ist|ian|ioner)$/.test(String(value));
    const noun = object.noun.replace(
      /^(?:new |available )?/,
      (kept) => `${kept}${word(modifiers)} `,
    );
    filled.add(Object.assign(object, { noun: isTrade ? fields.value : noun }));
  } else {
    const tail = word(tails);
    const isRepeated = /^with/.test(tail) && draft.tails.some((one) => one.startsWith("with"));
    const isAwkward =
      isRepeated || typeof [value].flat()[0] === "object" || (endsClause && random.chance(0.5));
    if (isApart || named || isAwkward || draft.isFull)
      draft.sentences.push(say(sentences, speaker, fields));
    else draft.isFull = draft.tails.push(tail) >= MAX_TAILS || endsClause;
  }
}

/** Whether the value says which one the phrase means, as an order's ID does for "an order". */
function picksOut({ traits, wording }: WordedParameter, value: Json, { noun }: Phrase): boolean {
  if (wording.phrases || isPlural(noun) !== Array.isArray(value) || / and /.test(noun))
    return false;
  return (traits.subjects ?? []).some((one) =>
    ` ${singular(noun)}`.toLowerCase().endsWith(` ${one}`),
  );
}

function withValue(
  { noun, determiner }: Phrase,
  kind: string,
  value: string,
  isNew: boolean,
): Partial<Phrase> {
  const link = isNew && pairs("path:at name:called id:with_ID").get(kind);
  if (link) return { determiner, noun: `${noun} ${link} ${value}` };
  if (kind === "money" || (kind === "path" && !noun.includes(" ")))
    return { determiner: "", noun: value };
  return { determiner: kind === "id" ? "" : "the", noun: `${noun} ${value}` };
}

function compose({ act, filled, tails }: Draft, speaker: Speaker): string {
  const { random } = speaker;
  const { name } = familyOf(act.verb);
  const [object] = act.phrases;
  // One searches for "rental cars", or for "a rental car".
  if (
    object &&
    name === "find" &&
    isPlural(object.noun) &&
    !/ and /.test(object.noun) &&
    random.chance(0.4)
  )
    Object.assign(object, { determiner: "a", noun: singular(object.noun) });
  const thing = [spell(act.phrases), ...tails].join(" ").trim();
  // "What is the status?" is a request, and "What is a ticket?" is none.
  const isAskable =
    name !== "show" || (object && /^(?:the|my)$/.test(object.determiner) && !filled.has(object));
  if (act.frames.length > 0 && isAskable && random.chance(speaker.split === "test" ? 0.12 : 0.4))
    return say(act.frames, speaker, { thing, is: isPlural(object?.noun ?? "") ? "are" : "is" });
  const verb =
    act.synonyms.length > 0 && random.chance(0.55) ? random.pick(act.synonyms) : act.verb;
  // "Give me a ticket" would ask for a new one.
  return frame(
    `${isAskable || !/^g\w+ me$/.test(verb) ? verb : act.verb} ${thing}`.trim(),
    speaker,
  );
}

function frame(act: string, speaker: Speaker): string {
  const { random, split } = speaker;
  const { plain, varied } = /\bme\b/.test(act) || random.chance(0.55) ? ORDERS : WISHES;
  const isPlain = split !== "test" && random.chance(0.55);
  return isPlain ? say(plain, { random }, { act }) : say(varied, speaker, { act });
}
