// Settles how each parameter is spoken of, now that its tool and its neighbours are known.
import type { Tool } from "../../../core/calls/call.js";
import { plural, singular } from "../../../wording/english.js";
import { itemsOf, mainBranch, typeOf } from "../tools/schema.js";
import { ORDER } from "./flags.js";
import type { Intent } from "./intent.js";
import { covers } from "./reading.js";
import { cannedQuestion, lowered } from "./statement.js";
import { labelFromName, readTraits, type Traits } from "./traits.js";
import type { WordedParameter as Parameter } from "./worded.js";
import { isUpdate, isVerb } from "./verbs.js";
import { inFull, wordsOf } from "./words.js";

const SPAN = /^(?:duration |length )?(?:in )?((?:second|minute|hour|day|night|week|month|year)s)$/;
const COUNTED = /^(?:\w+ ){0,3}number of ((?:[\w-]+ ){0,2}?[a-z]+s(?: per \w+)?)\b/;
const AFTER_NOUN =
  / (?:to|in|on|at|by|from|with|where|which|that|when|if|is|being|you|as|or|\w+ed)\b|[^\p{L} -]/u;
const NO_NOUN =
  /^(?:boolean|flag|if|wh|how|list|array|string|dict|filter|sort|only)|\b(?:of|for|the|an?|each)$/;
const JOURNEY = /trip|travel|journey|ride|passenger|airport|station|route|directions|taxi/i;
/** Kinds that are said without their label, so two of one kind would sound the same. */
const UNLABELLED = /place|address|date|time|money|person|path|url|query|email|phone/;
/** These say where a thing is, so an update does not change them. */
const SCOPE = /repo|project|branch|space|organi|owner|channel|folder|region|zone|reason|message/;
/** A program sets these, more often than a person does. */
const PLUMBING = /\b(?:page|cursor|offset|token|sha|etag|metadata|commit id|encoding|fields)\b/;

/** `promptLabel` is the label as release 1 had it. Tuned models' prompts hold it, so it never changes. */
export function wordParameters<T extends Parameter>(
  tool: Tool,
  intent: Intent,
  parameters: readonly T[],
): (T & { promptLabel: string })[] {
  const refined = parameters.map((one) => ({ ...one, traits: refine(one, tool, intent) }));
  return refined.map((parameter, index) => {
    const traits = setApart(parameter, refined);
    const question = parameter.hasFixedQuestion ? parameter.question : cannedQuestion(traits);
    const promptLabel = setApart(parameters[index] as T, parameters).label;
    return { ...parameter, traits, question, promptLabel };
  });
}

/** "In Reno" and "In which city?" will not do for a tool with two such places. Both go by name. */
function setApart(parameter: Parameter, all: readonly Parameter[]): Traits {
  const { traits, name, wording, isRequired } = parameter;
  const { kind, event, choices = [] } = traits;
  const others = all.filter((other) => other !== parameter);
  const asks = (one: Parameter): string =>
    one.hasFixedQuestion ? one.question : cannedQuestion(one.traits);
  const [question, values] = [asks(parameter), new Set(kind === "category" ? choices : [])];
  const isNamed = others.some((other) => {
    const its = other.traits;
    if (asks(other) === question) return true;
    if (its.kind !== kind) return false;
    if (kind === "category") return its.choices?.some((choice) => values.has(choice));
    const isSameEnd = its.event?.side === event?.side;
    return UNLABELLED.test(kind) && isSameEnd && other.isRequired >= isRequired;
  });
  // Two descriptions may begin alike, but two names differ.
  const isTaken = (text = ""): boolean => others.some(({ traits: its }) => its.label === text);
  const isShared = isTaken(traits.alias) || others.some((one) => one.traits.alias === traits.alias);
  if (!isNamed) return isShared ? { ...traits, alias: undefined } : traits;
  const label = isTaken(traits.label) && !wording.label ? labelFromName(name) : traits.label;
  return { ...traits, label, alias: undefined, subjects: undefined, isNamed };
}

function refine(parameter: Parameter, tool: Tool, intent: Intent): Traits {
  const { name, schema, traits, wording, isRequired } = parameter;
  // A field of an object goes by its own name, unless that is as vague as "name".
  const field = /\.(?:name|id)$/.test(name) ? name : name.slice(name.lastIndexOf(".") + 1);
  const base = field === name ? traits : readTraits(field, mainBranch(schema), wording);
  const description = String(schema.description ?? "").slice(0, 300);
  const [spoken, described] = [wordsOf(field).join(" "), nounPhraseIn(description)];
  const [items, family] = [itemsOf(schema), intent.family.name];
  const type = typeOf(mainBranch(items ?? schema));
  const isAmount = /integer|number/.test(type) && !/\b(?:id|number)$/.test(spoken);
  const unit = (isAmount && unitOf(spoken, description.toLowerCase())) || base.unit;
  const isCode = /\b(?:zip|postcode|isbn|iban|vin)$/.test(spoken);
  const isOther = type === "object" || (items && base.kind === "count" && !isAmount);
  const hasDay = base.kind === "time" && /date-time|8601|3339/.test(schema.format + description);
  const guessed = isOther ? "other" : isAmount && unit ? "count" : isCode ? "id" : hasDay && "date";
  const kind = wording.kind ?? (guessed || base.kind);
  const noun = type === "object" && items ? spoken : labelOf(base, spoken, described, intent);
  const subjects = type === "object" ? [] : subjectsOf({ ...base, kind, label: noun }, spoken);
  const isNewValue = isNewIn(tool, intent, parameter, [noun, ...subjects]);
  const guess = kind === "count" && unit ? `number of ${unit}` : noun;
  const label = wording.label ?? (isNewValue ? guess.replace(/^(?:new )?/, "new ") : guess);
  const isAlias = !wording.label && !isNewValue && described.endsWith(` ${label}`);
  const sort = /^(?:kind|type|cuisine|genre|style|class) of (?:the )?([a-z]+)/i.exec(description);
  return {
    ...base,
    kind,
    unit,
    label,
    isNewValue,
    alias: isAlias ? described : undefined,
    subjects: isNewValue ? [] : items ? subjects.map(plural) : subjects,
    thing: (/^(.+) (?:type|kind|category|class)$/.exec(spoken) ?? sort)?.[1],
    order: kind === "flag" && !isRequired ? orderIn(description) : undefined,
    frequency: frequencyOf(parameter, tool, intent),
    isWish: /find|book|show/.test(family) || wordsOf(tool.name)[0] === "get",
    isJourney: JOURNEY.test(`${tool.name} ${tool.description} ${description}`),
    describesObject: /find|book|create|list/.test(family),
  };
}

/** `nouns` are what the parameter may be called. */
function isNewIn(
  tool: Tool,
  { acts: [act] }: Intent,
  parameter: Parameter,
  nouns: string[],
): boolean {
  const [{ name, path, isRequired, traits }, [object, owner] = []] = [parameter, act?.phrases];
  const isKey = traits.kind === "id" && name !== "password";
  if (traits.kind === "flag" || !isUpdate(act?.verb ?? "")) return /^new_(?:date|time)$/.test(name);
  // In "change the card of an order", the card is what changes.
  if (owner?.preposition === "of" && nouns.some((noun) => object?.noun.endsWith(noun))) return true;
  if (isKey || SCOPE.test(nouns.join()) || PLUMBING.test(nouns.join())) return false;
  // Beside an `id`, a required name does not say which thing is meant.
  return (
    !isRequired || path.length > 1 || name.startsWith("new") || "id" in tool.parameters.properties
  );
}

function frequencyOf({ name, path }: Parameter, tool: Tool, intent: Intent): Traits["frequency"] {
  const [words, verb] = [wordsOf(name).join(" "), intent.acts[0]?.verb ?? ""];
  if (words === "id") return path.length === 1 && isUpdate(verb) ? "always" : "rarely";
  const isKey = ` ${wordsOf(tool.name).join(" ")} `.includes(` by ${words} `);
  if (isKey || (verb.endsWith(" in") && /^(?:user ?name|password)$/.test(words))) return "always";
  const isCreated = intent.family.name === "create" && path.length > 1;
  if (isCreated && /^(?:\w+ id|user ?name|quantity)$/.test(name.includes(".") ? "" : words))
    return "always";
  const isState = isCreated && /status$|^complete/.test(words);
  return isState || PLUMBING.test(words) || name.endsWith(".id") ? "rarely" : undefined;
}

/** "Whether to notify the guests." gives "notify the guests". */
function orderIn(description: string): string | undefined {
  const [, lead, order = "", verb = ""] =
    /^(whether to |(?:set to |if )?true,? (?:to )?)?((\w+)(?: [\w'-]+(?:\.\w+)?){1,7}?)(?= (?:using|instead|if|when|without)\b|[.,;(]? *(?:$|\()|\. )/i.exec(
      description,
    ) ?? [];
  const isOrder = lead?.endsWith("to ") || isVerb(lowered(verb)) || ORDER.test(lowered(verb));
  return isOrder ? lowered(order) : undefined;
}

function unitOf(name: string, description: string): string | undefined {
  if (/^(?:limit|max (?:results|count)|top [kn])$/.test(name)) return "results";
  if (/^per page$|^page size$/.test(name)) return "results per page";
  const end = /\b(first|last) n (\w+s)\b/.exec(description);
  if (end) return `${end[1]} ${end[2]}`;
  return (COUNTED.exec(description) ?? SPAN.exec(name))?.[1];
}

/** "The first line of the address, such as…" gives "first line of the address". */
function nounPhraseIn(description: string): string {
  const bare = description.replace(/^(?:\W*(?:optional|required)\W+)?(?:the |an? )?/i, "");
  const phrase =
    lowered(bare.replace("the user's", "the").replace(/ of the user\b/, ""))
      .split(AFTER_NOUN)[0]
      ?.trim() ?? "";
  return NO_NOUN.test(phrase) || phrase.split(" ").length > 6 ? "" : phrase;
}

function labelOf(traits: Traits, spoken: string, described: string, { nouns }: Intent): string {
  const { label, kind, isFolder } = traits;
  const own = inFull(label.replace(/(\p{L})(\d)/gu, "$1 $2").replace(/(?<=.) to \w+$/, ""));
  if (/^where\b/.test(own)) return "location";
  if (own === "path") return `${isFolder ? "folder" : "file"} path`;
  if (own === "body" && !described) return /comment/.test(nouns[0] ?? "") ? "comment" : "body text";
  if (own === "ID" && /^\w+$/.test(nouns[0] ?? "")) return `${singular(nouns[0] ?? "")} ID`;
  if (!described || /flag|place|date|time/.test(kind)) return own;
  const isCryptic = /\p{L}\d$|^(?!id|cc).{1,2}$| by$|^(?:summary|event)$/u.test(spoken);
  if (isCryptic) return described.replace(/^summary of the (?=issue|problem)/, "");
  // "Commit message" says more than `message`, and "pull request number" more than `pull_number`.
  const head = inFull(described.replace(/ (?:of|for) .*| values?$/, "").replace(/^unique /, ""));
  if (wordsOf(head).length <= 3 && covers(wordsOf(head), wordsOf(own)))
    return head.replace(/\b[A-Z][a-z]+\b/g, lowered);
  const owner = /^name of the (\w+)$/.exec(described)?.[1];
  return owner && /^(?:head|base|source|target)$/.test(own) ? `${own} ${owner}` : own;
}

/** The nouns that the value can pick out: an order's ID picks out an "order". */
function subjectsOf({ kind, label, isFolder }: Traits, spoken: string): string[] {
  if (spoken === "amount" && kind === "money") return ["amount", "money", "fund"];
  const isPath = kind === "path" && /^(?:path|file|dir|folder)/.test(spoken);
  if (isPath) return [isFolder ? "folder" : "file", "directory", "folder", "path"];
  if (!/^(?:id|name|other|text|url|person)$/.test(kind)) return [];
  const suffix = /id|name/.test(kind) ? / (?:id|number|code|name|key)$/ : /$/;
  return [label.toLowerCase(), spoken].map((text) => singular(text).replace(suffix, ""));
}
