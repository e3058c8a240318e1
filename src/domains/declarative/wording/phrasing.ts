// The ways to state, ask for and answer each kind of value. Each kind has a block of templates,
// whose lines start with their use: "before", "tail", "last", "say", "answer", "ask" or "words".
import { isObject, type Json } from "../../../core/json.js";
import { oncePer } from "../../../core/collections.js";
import { listOf } from "../../../core/text/text.js";
import { singular } from "../../../wording/english.js";
import { lines } from "../../../wording/template.js";
import { flagTemplates } from "./flags.js";
import { dateTemplates, placeTemplates, timeTemplates } from "./place-and-time.js";
import { PEOPLE, truthOf, type Traits } from "./traits.js";
import { only } from "./words.js";

/** Templates, in which `{value}` and `{label}` are filled in. */
export interface Phrasing {
  /** Before the noun: "an *Italian* restaurant". */
  modifiers: readonly string[];
  /** After the noun: "a restaurant *in Reno*". */
  tails: readonly string[];
  /** No other tail can follow one of these. */
  endsClause: boolean;
  /** Statements that stand alone, and show which parameter they are for. */
  sentences: readonly string[];
  /** Replies that only make sense after the question. */
  answers: readonly string[];
  /** The first, with the first of each choice, is the canned question. */
  questions: readonly string[];
  /** Words that mark a question as being about the parameter, besides those of its label. */
  keywords: readonly string[];
}

const LABELLED = `
  last: with (the |){short} {value}
  last: (with|using) {value} as the {label}
  say: The {label} {is} {value}.
  say: (The {label} (should|will|would) be|{label} {is}|{label}:|Here {is} the {label}:) {value}.
  say: (Use|Please use|Let's use|You can use) {value} (as|for) the {label}.
  say: For the {label}, (use|put|go with) {value}.
  ask: What {is} the {label}?
  ask: (Can|Could) you (tell|give) me the {label}?
  ask: (Which|What) {label} should I use?
  ask: Please (tell me|provide) the {label}.
  ask: (May I have|Do you have|What about) the {label}?`;

/** A value with parts of its own can only follow a colon. */
const RECORD = `
  last: with the following {label}: {value}
  say: (The |Here {is} the |){label}: {value}.
  answer: (Sure|Here you go|Okay|Use this): {value}.
  ask: What {is} the {label}?`;

/** Tails for the labels that English has a preposition for. */
const NATURAL_TAILS: readonly [RegExp, string][] = [
  [/^name$/, "tail: (called|named) {value}"],
  [/^(?:(?!commit|job)\w+ )*title$/, "tail: (titled|called) {value}"],
  [/^recipient|^receiver/, "tail: to {value}"],
  [/^(?:author|artist|director)(?: name)?$/, "tail: by {value}"],
  [/^(?:message|body|comment)(?: text)?$/, "tail: (saying|that says) {value}"],
  [/^(?:units?|format|language|currency)$/, "tail: in {value}"],
  [/^sort(?: by)?$|^order by$/, "tail: (sorted|ordered) by {value}"],
  [/^page(?: number)?$/, "last: , page {value}"],
  [/^(?:budget|maximum (?:price|cost))$/, "tail: for (up to|at most|no more than) {value}"],
  [/^(?:search )?(?:query|keywords?|pattern|terms?)$/, "tail: (matching|with the {label}) {value}"],
];

const knownFor = oncePer<Traits, Record<string, Phrasing>>(() => ({}));

export function phrasingOf(traits: Traits, value: Json = null): Phrasing {
  const isRecord = isObject(Array.isArray(value) ? value[0] : value);
  const isFlag = traits.kind === "flag" && !Array.isArray(value);
  const [isOn, isOne] = [!isFlag || (truthOf(value) ?? true), value === 1 || value === "1"];
  return (knownFor(traits)[`${isRecord} ${isFlag} ${isOn} ${isOne}`] ??= readBlock(
    isRecord ? RECORD : isFlag ? flagTemplates(traits, isOn) : templatesOf(traits, isOne),
  ));
}

function readBlock(block: string): Phrasing {
  const all = (use: string): string[] =>
    lines(block).flatMap((line) => (line.startsWith(`${use}: `) ? line.slice(use.length + 2) : []));
  const endsClause = all("tail").length === 0;
  return {
    modifiers: all("before"),
    tails: all(endsClause ? "last" : "tail"),
    endsClause,
    sentences: all("say"),
    answers: all("answer"),
    questions: all("ask"),
    keywords: all("words").flatMap((words) => words.split(", ")),
  };
}

function templatesOf(traits: Traits, isOne: boolean): string {
  const { kind } = traits;
  if (traits.isNamed) return `${endTail(traits)}${LABELLED}`;
  if (/place|address/.test(kind)) return placeTemplates(traits) || `${LABELLED}\nwords: where`;
  if (kind === "date") return dateTemplates(traits) || `${LABELLED}\nwords: when, date`;
  if (kind === "time") return timeTemplates(traits) || `${LABELLED}\nwords: time`;
  if (kind === "count") return countTemplates(traits, isOne);
  return kind === "category" ? categoryTemplates(traits) : plainTemplates(traits);
}

function countTemplates({ unit: units = "", isWish }: Traits, isOne: boolean): string {
  const one = units.replace(/^.*?(?= per |$)/, singular);
  const isPeople = PEOPLE.has(units);
  const isSpan = /^(?:nights|days|hours|minutes|seconds|weeks|months|years)$/.test(units);
  const plain = (isOne ? one : units).replace(/^(bed|bath)(?:room)?/, "$1(room|)");
  const amount = `{value} ${isPeople ? `(${plain}|${isOne ? "person" : "people"})` : plain}`;
  const us = isOne
    ? "say: (It's (just|only) (me|for me)|I'm (by myself|alone))."
    : "say: (There (are|will be) {value} of us|We're a (group|party) of {value}).";
  return `
    ${only(isWish && /^(?:bed|bath|star)/.test(one), `before: {value}( |-)${one}`)}
    ${units.startsWith("results") ? "last: , showing" : `tail: ${isPeople || isSpan ? "for" : "with"}`} ${amount}
    ${only(isPeople && isWish, `tail: for {value}\n${us}`)}
    say: ${isPeople || isSpan ? "(It's|It will be|I need it) for" : "(I|We) (need|want|would like)"} ${amount}.
    say: ${amount}(, please| will do|).
    say: (Make it|It should be|Let's say) ${amount}.
    answer: ${amount}.
    answer: (Just|Only|I need|Make it) {value}.
    ${only(isPeople, "ask: (For how many people|How many people is it for)?\nwords: people, seats, party, group")}
    ask: How many ${units}( do you need| do you want| would you like| should it be|)?
    ask: (Please tell me|Can you tell me) (how many ${units}|the number of ${units}).
    words: how many, ${units}, ${one}`;
}

const SORTS =
  /\b(?:type|kind|category|genre|cuisine|style|class|colou?r|size|brand|model|speciali?ty|price range)\b/;

function categoryTemplates(traits: Traits): string {
  const { label, choices = [], thing, describesObject } = traits;
  // Text from a schema must not be read as part of a template.
  const few = choices.length > 4 ? [] : choices.map((one) => one.replace(/[(){}|_\n]/g, " "));
  const options = only(few.length > 1, `ask: What {is} the {label}: ${listOf(few, "or")}?`);
  const words = `words: ${["kind", "type", "sort", ...few].join(", ")}`;
  const isState = /^(?:status|state)$/.test(label) && !choices.includes("all");
  if (!SORTS.test(label)) {
    return `
      ${only(describesObject && /^(?:priority|severity)$/.test(label), "before: {value}( |-){label}")}
      ${only(describesObject && isState, "before: {value}")}
      ${only(traits.isWish, "ask: Which {label} would you like?")}
      ${plainTemplates(traits)}\n${options}\n${words}`;
  }
  const named = thing
    ? `({value}|${thing === "food" ? "" : describesObject ? "a " : "the "}{value} ${thing})`
    : "{value}";
  return `
    ${only(describesObject, "before: {value}")}
    ${only(thing && !describesObject, `tail: for (my|the) {value} ${thing}`)}
    last: , (preferably|ideally|specifically) {value}
    say: (I'd like|I want|I need|I prefer) ${named}.
    say: (It should be|Make it|Let's go with|Go for) ${named}.
    ${only(describesObject, `say: (I'm (looking for|interested in|thinking)|Preferably) ${named}.`)}
    say: The {label} ({is}|should be) {value}.
    answer: ${named}(, please|).
    ask: (Which|What) {label} (would you like|do you want|should it be)?
    ${only(thing, `ask: What (kind|type|sort) of ${thing}( do you want| is it|)?`)}
    ${options}\n${words}`;
}

/** "From savings to checking" tells two ends apart without their labels. */
function endTail({ label, kind }: Traits): string {
  const [, start, end] = /^(?:(source|origin)|(destination|target))\b/.exec(label) ?? [];
  return only(
    (start ?? end) && !/number|money|time/.test(kind),
    `tail: ${start ? "from" : "to"} {value}`,
  );
}

function plainTemplates(traits: Traits): string {
  const [{ kind, label }, subject] = [traits, traits.subjects?.[0]];
  const home = /^(repository|project|channel|folder|\w+space)(?: name)?$/.exec(label)?.[1];
  const isOwn = /^(?:user ?name|password|(?:first|last|full) name|date of birth)$/.test(label);
  const isPicked = kind === "id" && subject !== label && !/zip|post|phone|pay|s$/.test(label);
  return `
    ${endTail(traits)}
    ${only(home, `tail: in (${home} {value}|the {value} ${home})`)}
    ${NATURAL_TAILS.find(([marker]) => marker.test(label))?.[1] ?? ""}
    ${only(isOwn, "say: My {label} is {value}.")}
    ${only(kind === "person" && !/name/.test(label), "ask: Who {is} the {label}?")}${LABELLED}
    ${only(isPicked && subject, `say: (It's|That's) ${subject} {value}.\nask: Which ${subject}( do you mean|)?`)}
    ${kind === "money" ? "words: how much" : only(kind === "person", "words: who, whom")}`;
}
