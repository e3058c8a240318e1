// A request is a clause that names the goal. Each stated value goes inside that clause, after it,
// or in a sentence of its own.
import type { Slots } from "../../../core/task/task.js";
import { isPlural, singular } from "../../../wording/english.js";
import { choose, fieldsIn, fill, say, type Speaker } from "../../../wording/template.js";
import { typeOut } from "../../../wording/typing.js";
import { spell, type Phrase } from "./clause.js";
import { CLOSINGS, OPENINGS, ORDERS, WISHES } from "./frames.js";
import type { Act } from "./intent.js";
import type { Phrasing } from "./phrasing.js";
import { fieldsFor, lowered, phrasingFor } from "./statement.js";
import { familyOf } from "./verbs.js";
import type { WordedGoal as Goal, WordedParameter as Parameter } from "./worded.js";

/** Each part of a request has its own dice, so that adding one value leaves the rest as it was. */
export type SpeakerOf = (part: string) => Speaker;

/** The usual order of tails: what, what sort, where, when, and for how many. */
const TAIL_ORDER = "query id name path category place address date time count money flag";
const MAX_TAILS = 4;
const WHOLE_SENTENCE = /[.?!。？！]$|^(?:i|we|my|can|could|do|is|are|please|wh\w+|how)\b/i;
const NAMING: Record<string, string> = { path: "at", name: "called", id: "with the ID" };

/** A stated value, and the ways to say it. */
interface Stated extends Parameter, Phrasing {
  isList: boolean;
  fields: { value: string };
  speaker: Speaker;
}

/** A `bare` request has no greeting and no closing. */
export function writeRequest(
  goal: Goal,
  slots: Slots,
  speakerOf: SpeakerOf,
  { bare = false } = {},
): string {
  const [speaker, extra] = [speakerOf("request"), speakerOf("extra")];
  const { random } = speaker;
  const isStated = (name: string): boolean => Object.hasOwn(slots, name);
  const given = goal.parameters.filter(({ name }) => isStated(name));
  const stated = given.sort(byUsualOrder).map((parameter): Stated => {
    const [value = null, own] = [slots[parameter.name], speakerOf(`value ${parameter.name}`)];
    const [fields, isList] = [fieldsFor(goal, parameter, value, own), Array.isArray(value)];
    return { ...parameter, ...phrasingFor(parameter, value, own), isList, fields, speaker: own };
  });
  // The user's own requests take the place of the built-in ones, wherever one of them fits.
  const usable = goal.requests.filter((request) => fieldsIn(request).every(isStated));
  const own = usable.length > 0 ? say(usable, speakerOf("own")) : "";
  const picked = random.pick(goal.intent.acts);
  const act = { ...picked, phrases: own ? [] : picked.phrases.map((phrase) => ({ ...phrase })) };
  const apartChance = random.pick([0, 0, 0.2, 0.6]);
  const [tails, sentences]: [string[], string[]] = [[], []];
  let isFull = WHOLE_SENTENCE.test(own);
  for (const one of stated.filter(({ name }) => !own.includes(`{${name}}`))) {
    const dice = one.speaker.random;
    const isApart = dice.chance(apartChance);
    if (!isApart && placeInside(act, one)) continue;
    const tail = one.tails[0] && fill(choose(dice.pick(one.tails), dice), one.fields);
    const isRepeated = tail?.startsWith("with") && tails.some((other) => other.startsWith("with"));
    const isAwkward = isRepeated || phraseFor(act, one) || (one.endsClause && dice.chance(0.5));
    if (!tail || isApart || isFull || isAwkward)
      sentences.push(say(one.sentences, one.speaker, one.fields));
    else isFull = tails.push(tail) >= MAX_TAILS || one.endsClause;
  }
  const values = Object.fromEntries(stated.map(({ name, fields }) => [name, fields.value]));
  const text = [fill(own, values), ...tails].join(" ");
  const ending = !/[\w}]$/.test(own) ? "" : /^(?:i|we|my|please)\b/i.test(own) ? "." : "?";
  const clause = !own
    ? compose(act, tails, speaker)
    : WHOLE_SENTENCE.test(own)
      ? text + ending
      : frame(text, speaker);
  const [opening = "", closing = ""] = [OPENINGS, CLOSINGS].map((all) =>
    extra.random.chance(0.14) && !bare ? say(all, extra) : "",
  );
  const body = [clause, ...runTogether(sentences, extra)];
  return typeOut([opening, ...body, clause.endsWith("?") ? "" : closing], random);
}

function byUsualOrder(...pair: [Parameter, Parameter]): number {
  const [first = 0, second = 0] = pair.map(({ traits: { kind, event } }) => {
    const rank = `${TAIL_ORDER} ${kind}`.split(" ").indexOf(kind);
    return rank + (event?.side !== "end" ? 0 : /date|time/.test(kind) ? 1.5 : 0.5);
  });
  return first - second;
}

/** The phrase whose noun the value picks out, as an order's ID does for "an order". */
function phraseFor({ phrases }: Act, { traits, wording, isList }: Stated): Phrase | undefined {
  const subjects = wording.phrases ? [] : (traits.subjects ?? []);
  return phrases.find(({ preposition, noun, isFilled }) => {
    if (isFilled || preposition === "by" || isPlural(noun) !== isList || / and /.test(noun))
      return false;
    return subjects.some((subject) => ` ${singular(noun)}`.toLowerCase().endsWith(` ${subject}`));
  });
}

/** Puts a value into one of the act's own phrases, if it fits there. */
function placeInside(act: Act, stated: Stated): boolean {
  const { name, traits, modifiers, fields, speaker } = stated;
  const [object] = act.phrases;
  const phrase = phraseFor(act, stated) ?? (modifiers[0] && speaker.random.chance(0.75) && object);
  if (!phrase || phrase.isFilled) return false;
  const naming = phrase === object && familyOf(act.verb).name === "create" && NAMING[traits.kind];
  const standsAlone = traits.kind === "money" || (traits.kind === "path" && !/ /.test(phrase.noun));
  if (modifiers[0]) {
    const modifier = fill(choose(modifiers[0], speaker.random), fields);
    // "A dermatologist" needs no "doctor" after it.
    const isTrade = /^(?:type|kind|special)/i.test(name) && /(?:ist|ian|ioner)\W?$/.test(modifier);
    phrase.noun = isTrade
      ? modifier
      : phrase.noun.replace(/^(?:new |available )?/, (kept) => `${kept}${modifier} `);
  } else if (naming) phrase.noun += ` ${naming} ${fields.value}`;
  else {
    phrase.determiner = standsAlone || traits.kind === "id" ? "" : "the";
    phrase.noun = standsAlone ? fields.value : `${phrase.noun} ${fields.value}`;
  }
  phrase.isFilled = true;
  return true;
}

function compose(
  { verb, phrases, synonyms, frames }: Act,
  tails: string[],
  speaker: Speaker,
): string {
  const { random, split } = speaker;
  const [{ name }, object = { noun: "", determiner: "", preposition: "" }] = [
    familyOf(verb),
    phrases[0],
  ];
  // One searches for "rental cars", or for "a rental car".
  const isOne = name === "find" && !/ and /.test(object.noun) && random.chance(0.4);
  if (isOne && isPlural(object.noun))
    [object.determiner, object.noun] = ["a", singular(object.noun)];
  const thing = [spell(phrases), ...tails].join(" ").trim();
  // "What is the status?" asks to see it. "What is a ticket?" and "Give me a ticket" do not.
  const isKnown = name !== "show" || (/^(?:the|my)$/.test(object.determiner) && !object.isFilled);
  if (frames.length > 0 && isKnown && random.chance(split === "test" ? 0.12 : 0.4))
    return say(frames, speaker, { thing, is: isPlural(object.noun) ? "are" : "is" });
  const verbs = synonyms.filter((synonym) => isKnown || !/^g\w+ me$/.test(synonym));
  return frame(`${verbs[0] && random.chance(0.55) ? random.pick(verbs) : verb} ${thing}`, speaker);
}

function frame(act: string, { random, split }: Speaker): string {
  const { plain, varied } = /\bme\b/.test(act) || random.chance(0.55) ? ORDERS : WISHES;
  const isPlain = split !== "test" && random.chance(0.55);
  return isPlain ? say(plain, { random }, { act }) : say(varied, { random, split }, { act });
}

/** "The owner is Ana. The title is Fix." may become "The owner is Ana and the title is Fix." */
function runTogether(sentences: readonly string[], { random }: Speaker): string[] {
  const joined: string[] = [];
  for (const next of random.chance(0.3) ? random.shuffle(sentences) : sentences) {
    const canJoin =
      /^(?:I\b|It|The|My|We)/.test(next) && /^(?!.* and ).*\.$/.test(joined.at(-1) ?? "");
    const start = canJoin && random.chance(0.5) && joined.pop()?.slice(0, -1);
    joined.push(start ? `${start}${random.pick([" and", ", and", ","])} ${lowered(next)}` : next);
  }
  return joined;
}
