// The ways to state, ask for and answer each kind of value.
import type { Json } from "../../../core/json.js";
import { listOf } from "../../../core/text/text.js";
import { flagPhrasing } from "./flags.js";
import { datePhrasing, placePhrasing, timePhrasing } from "./place-and-time.js";
import { lines } from "../../../wording/template.js";
import { PEOPLE, type Traits } from "./traits.js";
import { isPlural, singular } from "./words.js";

/** Templates, in which `{value}` and `{label}` are filled in. */
export interface Phrasing {
  /** Before the noun: "an *Italian* restaurant". */
  modifiers?: readonly string[];
  /** After the noun: "a restaurant *in Reno*". */
  tails: readonly string[];
  /** Statements that stand alone, in a request or as an answer. */
  sentences: readonly string[];
  /** Replies that only make sense after the question. */
  answers?: readonly string[];
  /** Tails that touch on the parameter and give no value: "a restaurant *nearby*". */
  vague?: readonly string[];
  /** The first, with the first of each choice, is the canned question. */
  questions: readonly string[];
  /** Words that mark a question as being about the parameter, besides those of its label. */
  keywords?: readonly string[];
}

export const LABELLED: Phrasing = {
  tails: lines(`
    with (the |){label} {value}
    (with|using) {value} as the {label}
    , {label} {value}
    where the {label} is {value}
    , {label}: {value}`),
  sentences: lines(`
    The {label} (is|is|should be|will be) {value}.
    Use {value} (as|for) the {label}.
    (Set the {label} to|For the {label}, use) {value}.
    Put {value} down as the {label}.
    {label}: {value}.`),
  questions: lines(`
    What (is|should be) the {label}?
    (Which|What) {label} (should I use|do you want|would you like)?
    (Can|Could) you (tell|give) me the {label}?
    What shall I put as the {label}?
    Please (tell me|provide|specify) the {label}.`),
};

export function phrasingOf(traits: Traits, value: Json = null): Phrasing {
  if (traits.kind === "flag" ? Array.isArray(value) : traits.isNamed) return LABELLED;
  switch (traits.kind) {
    case "place":
    case "address":
      return placePhrasing(traits);
    case "date":
      return datePhrasing(traits);
    case "time":
      return timePhrasing(traits);
    case "flag":
      return flagPhrasing(traits, value);
    case "count":
      return countPhrasing(traits.unit ?? "", String(value) === "1");
    case "category":
      return categoryPhrasing(traits);
    default:
      return plainPhrasing(traits);
  }
}

function countPhrasing(units: string, isOne: boolean): Phrasing {
  const one = singular(units);
  if (PEOPLE.has(units)) return peoplePhrasing(units, isOne);
  const short = one.replace(/(?<=.)room$/, "");
  const unit = isOne
    ? `(${one}|${one}|${short})`
    : `(${units}|${units}|${short === one ? units : `${short}s`})`;
  const isSpan = /^(?:nights|days|hours|minutes|weeks|months|years)$/.test(units);
  return {
    modifiers: [`{value}( |-| )(${one}|${one}|${short})`],
    tails: isSpan
      ? [`for {value} ${unit}`]
      : [`with {value} ${unit}`, `(that has|having|with) {value} ${unit}`],
    sentences: lines(`
      (I|We) (need|want|would like) {value} ${unit}.
      It (should|must|needs to) (have|be) {value} ${unit}.
      {value} ${unit}( please| would be (good|great|enough)| will do|).
      Make that {value} ${unit}.
      I'm (looking for|thinking|hoping for) (one with |){value} ${unit}.`),
    answers: [
      `{value} ${unit}.`,
      "(I need|I want|Just|Only) {value}.",
      "{value} (is enough|will do).",
    ],
    questions: lines(`
      How many ${units}( do you need| do you want| would you like| are you looking for|)?
      (What|Which) number of ${units} (do you need|should it have)?
      (Please tell me|Can you tell me) (how many ${units} you (need|want)|the number of ${units}).`),
    keywords: ["how many", units, one],
  };
}

function peoplePhrasing(units: string, isOne: boolean): Phrasing {
  const unit = isOne ? `(person|person|${singular(units)})` : `(people|people|${units})`;
  const us = isOne
    ? ["(It's |It'll be |)(just|only) (me|myself).", "I'm (going |traveling |)(alone|by myself)."]
    : ["There (are|will be) {value} of us.", "We're (a (group|party) of |){value}."];
  return {
    tails: [
      `for {value} ${unit}`,
      "for {value}",
      isOne
        ? "(just for me|for just me|just for myself)"
        : "for (the {value} of us|a (group|party) of {value})",
    ],
    sentences: [
      `(It's|It will be|I need it) for {value}( ${unit}|).`,
      ...us,
      `Count on {value} ${unit}.`,
      units === "guests"
        ? `It's for {value} ${unit}.`
        : `(I|We) need {value} ${isOne ? "seat" : "seats"}.`,
      `{value} ${unit}( in total| will be going|).`,
    ],
    answers: [`(Just |Only ||){value} ${unit}.`, isOne ? "(Just|Only) {value}." : "{value} of us."],
    questions: lines(`
      (For how many people|How many people (is it for|are going|will there be))?
      How many (${units}|${units === "guests" ? "people" : "seats"})( are there| do you need|)?
      (How many are in your (party|group)|What is the number of ${units}|For how many)?`),
    keywords: ["how many", "people", "seats", "party", "group", units],
  };
}

function categoryPhrasing({ label, choices }: Traits): Phrasing {
  if (/\b(?:units?|format|language|currency|sort|order|direction|method)\b/.test(label)) {
    return plainPhrasing({ kind: "other", label });
  }
  const isFood = /cuisine|food/.test(label);
  const named = isFood ? "{value}( food| food| cuisine|)" : "{value}";
  const sort = isFood ? "(kind of food|type of food|cuisine|type of cuisine)" : "{label}";
  // "account type" is also said as "my savings account".
  const owner = /^(.*(?:account|card|wallet|plan)) (?:type|kind|category)$/.exec(label)?.[1];
  const one = isFood ? named : owner ? `(my |the |){value}( ${owner}|)` : "(a |){value}";
  const tails = isFood
    ? [`(that serves|serving|with|that has|for) ${named}`]
    : owner
      ? [`(in|in|for|of|on) (my|my|my|the) {value}( ${owner}| ${owner}|)`]
      : [", (preferably|ideally|specifically) {value}", ...LABELLED.tails.slice(0, 2)];
  return {
    modifiers: ["{value}"],
    tails,
    sentences: lines(`
      (I'd like|I want|I need|I prefer) ${one}.
      I'm (looking for|${isFood ? "in the mood for|craving" : "after"}|interested in) ${one}.
      (It should be|Make it|Preferably) ${named}.
      I have ${named} in mind.
      ${owner ? `(Use|It's|Try) (my|the) {value} ${owner}.` : `(Something|Maybe) ${named}.`}
      The {label} (is|should be) {value}.`),
    answers: owner
      ? [`(My |The |){value} ${owner}(, please|).`, "(The {value} one|My {value})."]
      : [
          `${named}(, please|).`,
          isFood ? `(Some|Find me some) ${named}.` : "(A|Find me a) {value}.",
        ],
    vague: isFood ? ["with (good|decent) food"] : undefined,
    questions: [
      `(Which|What) ${isFood ? "(cuisine|kind of food|type of food)" : "{label}"} (would you like|do you want|do you need|are you looking for)?`,
      `What (kind|type|sort)( of ${isFood ? "food" : (owner ?? "{noun}")}|) (do you (want|need)|are you (looking for|interested in))?`,
      choices
        ? `(Do you want |Is that |)${listOf(choices.map(inert), "or")}?`
        : `(Any|Do you have a) (preferred|particular) ${sort}?`,
    ],
    keywords: ["kind", "type", "sort", ...(isFood ? ["food", "eat"] : []), ...(choices ?? [])],
  };
}

/** Text from a schema must not be read as part of a template. */
function inert(text: string): string {
  return text.replace(/[(){}|]/g, " ");
}

function plainPhrasing({ kind, label, event }: Pick<Traits, "kind" | "label" | "event">): Phrasing {
  const [, end, thing] =
    /^(source|src|origin|destination|dest|target|recipient)\b ?(.*)/.exec(label) ?? [];
  const natural =
    event && end
      ? [`${event.side === "start" ? "from" : "to"} (${thing} ||){value}`]
      : naturalTails(kind, label);
  const be = isPlural(label) ? "are" : "is";
  return {
    tails: [...natural, ...natural, ...natural, ...LABELLED.tails],
    sentences: LABELLED.sentences.map((sentence) => sentence.replace("is|is", `${be}|${be}`)),
    questions: [`What ${be} the {label}?`, ...LABELLED.questions.slice(1)],
    keywords: kind === "money" ? ["how much"] : kind === "person" ? ["who", "whom"] : [],
  };
}

function naturalTails(kind: Traits["kind"], label: string): string[] {
  if (/^(?:name|title)$/.test(label)) return [`(called|${label}d) {value}`];
  if (/^(?:recipient|receiver)/.test(label)) return ["to {value}"];
  if (/^(?:author|artist|director|creator)/.test(label)) return ["by {value}"];
  if (/^(?:message|body|text|content|comment)$/.test(label)) return ["(saying|that says) {value}"];
  if (/^(?:subject|topic)$/.test(label)) return ["about {value}"];
  if (/^(?:repo|repository|project|channel|branch|folder|directory|workspace)$/.test(label)) {
    return ["in ({label} |){value}", "in the {value} {label}"];
  }
  if (/\b(?:units?|format|language|currency)$/.test(label)) return ["in {value}"];
  if (/^(?:sort|order)(?: by)?$/.test(label))
    return [`(sorted|ordered) ${label === "order" ? "" : "by "}{value}`];
  if (label === "owner") return ["(owned by|under) {value}"];
  if (kind === "money")
    return [/max|budget/.test(label) ? "for (up to|at most) {value}" : "(for|of) {value}"];
  if (kind === "query") return ["(matching|about|for) {value}"];
  if (kind === "path" || kind === "url") return ["at {value}"];
  if (kind === "person") return ["for {value}"];
  return kind === "id" ? ["(with|for) {label} {value}"] : [];
}
