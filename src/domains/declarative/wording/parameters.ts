// Settles how each parameter is spoken of, now that its tool and its neighbours are known.
import type { Tool } from "../../../core/calls/call.js";
import { singular } from "../../../wording/english.js";
import { itemsOf, mainBranch, typeOf } from "../schema.js";
import type { Intent } from "./intent.js";
import { cannedQuestion } from "./statement.js";
import { labelFromName, readTraits, type Traits } from "./traits.js";
import type { WordedParameter } from "./worded.js";
import { pairs, stem, wordsOf } from "./words.js";

const IN_FULL = pairs(`id:ID ids:IDs url:URL sha:SHA sku:SKU ip:IP repo:repository org:organization
  dir:directory dob:date_of_birth qty:quantity msg:message desc:description lang:language db:database
  lat:latitude lon:longitude lng:longitude src:source dest:destination min:minimum max:maximum
  num:number addr:address amt:amount env:environment tz:time_zone kg:in_kg cm:in_cm km:in_km`);
const SPANS =
  /^(?:duration |length |for )?(?:in )?(seconds|minutes|hours|days|nights|weeks|months|years)$/;
const JOURNEY = /trip|travel|journey|ride|passenger|airport|station|route|directions|taxi/i;
/** Kinds that are said without their label, so two of one kind would sound the same. */
const UNLABELLED = /place|address|date|time|money|person|path|url|query|email|phone/;

/** `promptLabel` is the label as release 1 had it. Tuned models' prompts hold it, so it never changes. */
export function wordParameters<T extends WordedParameter>(
  tool: Tool,
  intent: Intent,
  parameters: readonly T[],
): (T & { promptLabel: string })[] {
  const refined = parameters.map((one) => ({ ...one, traits: refine(one, tool, intent) }));
  return refined.map((parameter, index) => {
    const traits = setApart(parameter, refined);
    return {
      ...parameter,
      traits,
      question: parameter.hasFixedQuestion ? parameter.question : cannedQuestion(traits),
      promptLabel: setApart(parameters[index] as T, parameters).label,
    };
  });
}

/** "In Reno" and "In which city?" will not do for a tool with two such places. Both go by name. */
function setApart(parameter: WordedParameter, all: readonly WordedParameter[]): Traits {
  const { traits, name, wording, isRequired } = parameter;
  const { kind, event, choices = [], alias } = traits;
  const others = all.filter((other) => other !== parameter);
  const questionOf = (one: WordedParameter): string =>
    one.hasFixedQuestion ? one.question : cannedQuestion(one.traits);
  const soundsAlike = ({ traits: its, isRequired: isNeeded }: WordedParameter): boolean =>
    kind === "category"
      ? choices.some((choice) => its.choices?.includes(choice))
      : UNLABELLED.test(kind) && its.event?.side === event?.side && isNeeded >= isRequired;
  const isNamed = others.some(
    (other) =>
      questionOf(other) === questionOf(parameter) ||
      (other.traits.kind === kind && soundsAlike(other)),
  );
  const isShared = others.some((other) => [other.traits.alias, other.traits.label].includes(alias));
  if (!isNamed) return isShared ? { ...traits, alias: undefined } : traits;
  // Two descriptions may begin alike, but two names differ.
  const isTaken = !wording.label && others.some((other) => other.traits.label === traits.label);
  const label = isTaken ? labelFromName(name) : traits.label;
  return { ...traits, label, alias: undefined, subjects: undefined, isNamed };
}

function refine(
  { name, schema, traits, wording }: WordedParameter,
  tool: Tool,
  { family, acts }: Intent,
): Traits {
  // A field of an object goes by its own name.
  const field = name.slice(name.lastIndexOf(".") + 1);
  const base =
    field === name ? traits : readTraits(field, mainBranch(schema), { kind: wording.kind });
  const description = String(schema.description ?? "").slice(0, 300);
  const spoken = wordsOf(field).join(" ");
  const type = typeOf(mainBranch(itemsOf(schema) ?? schema));
  const isAmount = /integer|number/.test(type) && !/\b(?:id|number)$/.test(spoken);
  const unit = (isAmount && unitOf(spoken, description)) || base.unit;
  const isCode = /\b(?:zip|postcode|isbn|iban|vin)$/.test(spoken);
  const kind =
    wording.kind ??
    (type === "object" ? "other" : isAmount && unit ? "count" : isCode ? "id" : base.kind);
  const described = nounPhraseIn(description);
  const isRecords = type === "object" && itemsOf(schema) !== undefined;
  const guess = isRecords ? `${singular(spoken)} details` : labelOf(base, spoken, described);
  const label = wording.label ?? (kind === "count" && unit ? `number of ${unit}` : guess);
  const isAlias = wordsOf(described)
    .map(stem)
    .includes(stem(wordsOf(label).at(-1) ?? ""));
  const sort = /^(?:kind|type|cuisine|genre|style|class) of (?:the )?([a-z]+)/i.exec(description);
  const isWish =
    /find|book/.test(family.name) ||
    acts.some(({ verb, frames }) => frames.length > 0 && verb !== "list");
  return {
    ...base,
    kind,
    unit,
    label,
    alias: isAlias && !wording.label ? described : undefined,
    subjects: type === "object" ? undefined : subjectsOf({ ...base, kind, label }, spoken),
    thing: (/^(.+) (?:type|kind|category|class)$/.exec(spoken) ?? sort)?.[1],
    isWish,
    isJourney: JOURNEY.test(`${tool.name} ${tool.description} ${description}`),
    describesObject: /find|book|create|list/.test(family.name),
  };
}

function unitOf(name: string, description: string): string | undefined {
  const counted = /^(?:\w+ ){0,3}number of ((?:[\w-]+ ){0,2}?[a-z]+s(?: per \w+)?)\b/i.exec(
    description,
  );
  if (counted) return counted[1]?.toLowerCase();
  if (/^(?:limit|max results|top [kn])$/.test(name)) return "results";
  return /^per page$|^page size$/.test(name) ? "results per page" : SPANS.exec(name)?.[1];
}

/** "The first line of the address, such as…" gives "first line of the address". */
function nounPhraseIn(description: string): string {
  const [phrase = ""] = description
    .replace(/^\W*(?:optional|required)\W+/i, "")
    .replace(/^(?:the|an?) /i, "")
    .replace(/\bthe user's\b/, "the")
    .replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())
    .split(
      / (?:to|in|on|at|by|from|with|where|which|that|when|if|is|being|you|as|or|\w+ed)\b|[^\p{L} -]/u,
    );
  const isNoun =
    !/^(?:boolean|flag|if|whether|what|how|list|array|string|dict|filter|sort|only)|\b(?:of|for|the|an?|each) ?$/.test(
      phrase,
    );
  return isNoun && phrase.trim().split(" ").length <= 5 ? phrase.trim() : "";
}

function labelOf({ label, kind }: Traits, spoken: string, described: string): string {
  const inFull = (text: string): string =>
    text.replace(/\p{L}+/gu, (word) => IN_FULL.get(word) ?? word);
  const own = inFull(label.replace(/(\p{L})(\d)/gu, "$1 $2"));
  const [head = ""] = described.split(/ (?:of|for) /);
  if (!described || /flag|place|date|time/.test(kind)) return own;
  if (/\p{L}\d$|^.{1,2}$/u.test(spoken) && !/id|cc/.test(spoken)) return described;
  // "Commit message" says more than `message`, and "pull request number" more than `pull_number`.
  const words = wordsOf(inFull(head));
  if (
    wordsOf(own).every((word) => words.includes(word)) &&
    words.length <= 3 &&
    !words.includes("unique")
  )
    return inFull(head);
  const owner = /^name of the (\w+)$/.exec(described)?.[1];
  return owner && /^(?:head|base|source|target)$/.test(own) ? `${own} ${owner}` : own;
}

/** The nouns that the value can pick out: an order's ID picks out an "order". */
function subjectsOf({ kind, label, isFolder }: Traits, spoken: string): string[] | undefined {
  if (spoken === "amount") return ["amount", "money", "fund"];
  if (
    kind === "path" &&
    /^(?:file ?|dir(?:ectory)? )?(?:path|name)s?$|^(?:file|dir|folder)/.test(spoken)
  )
    return [...(isFolder ? [] : ["file"]), "directory", "folder", "path"];
  if (!/^(?:id|name|other|text|url|person)$/.test(kind)) return undefined;
  const suffix = /id|name/.test(kind) ? / (?:id|number|code|name|key)$/ : /$/;
  return [label.toLowerCase(), spoken].map((text) => singular(text).replace(suffix, ""));
}
