// Settles how each parameter is spoken of, now that its tool and its neighbours are known.
import type { Tool } from "../../../core/calls/call.js";
import { containsPhrase } from "../../../core/text/text.js";
import { plural, singular } from "../../../wording/english.js";
import { itemsOf, mainBranch, typeOf } from "../tools/schema.js";
import type { Intent } from "./intent.js";
import { covers } from "./reading.js";
import { cannedQuestion, lowered } from "./statement.js";
import { labelFromName, readTraits, type Traits } from "./traits.js";
import type { WordedParameter as Parameter } from "./worded.js";
import { pairs, wordsOf } from "./words.js";

const IN_FULL =
  pairs(`id:ID ids:IDs url:URL urls:URLs sha:SHA sku:SKU ip:IP repo:repository org:organization
  dir:directory dob:date_of_birth qty:quantity msg:message desc:description lang:language db:database
  lat:latitude lon:longitude lng:longitude src:source dest:destination min:minimum max:maximum
  num:number addr:address amt:amount env:environment tz:time_zone kg:in_kg cm:in_cm km:in_km`);
const SPAN = /^(?:duration |length )?(?:in )?((?:second|minute|hour|day|night|week|month|year)s)$/;
const COUNTED = /^(?:\w+ ){0,3}number of ((?:[\w-]+ ){0,2}?[a-z]+s(?: per \w+)?)\b/;
const AFTER_NOUN =
  / (?:to|in|on|at|by|from|with|where|which|that|when|if|is|being|you|as|or|\w+ed)\b|[^\p{L} -]/u;
const NO_NOUN =
  /^(?:boolean|flag|if|wh|how|list|array|string|dict|filter|sort|only)|\b(?:of|for|the|an?|each)$/;
const JOURNEY = /trip|travel|journey|ride|passenger|airport|station|route|directions|taxi/i;
/** Kinds that are said without their label, so two of one kind would sound the same. */
const UNLABELLED = /place|address|date|time|money|person|path|url|query|email|phone/;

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

function refine({ name, schema, traits, wording }: Parameter, tool: Tool, intent: Intent): Traits {
  // A field of an object goes by its own name.
  const field = name.slice(name.lastIndexOf(".") + 1);
  const base = field === name ? traits : readTraits(field, mainBranch(schema), wording);
  const description = String(schema.description ?? "").slice(0, 300);
  const [spoken, described] = [wordsOf(field).join(" "), nounPhraseIn(description)];
  const type = typeOf(mainBranch(itemsOf(schema) ?? schema));
  const isAmount = /integer|number/.test(type) && !/\b(?:id|number)$/.test(spoken);
  const unit = (isAmount && unitOf(spoken, description.toLowerCase())) || base.unit;
  const isCode = /\b(?:zip|postcode|isbn|iban|vin)$/.test(spoken);
  const guessed = type === "object" ? "other" : isAmount && unit ? "count" : isCode && "id";
  const kind = wording.kind ?? (guessed || base.kind);
  const isRecords = type === "object" && itemsOf(schema);
  const guess = isRecords ? `${singular(spoken)} details` : labelOf(base, spoken, described);
  const label = wording.label ?? (kind === "count" && unit ? `number of ${unit}` : guess);
  const isAlias = !wording.label && containsPhrase(described, wordsOf(label).at(-1) ?? "");
  const sort = /^(?:kind|type|cuisine|genre|style|class) of (?:the )?([a-z]+)/i.exec(description);
  const subjects = subjectsOf({ ...base, kind, label }, spoken);
  const family = intent.family.name;
  return {
    ...base,
    kind,
    unit,
    label,
    alias: isAlias ? described : undefined,
    subjects: type === "object" ? [] : itemsOf(schema) ? subjects.map(plural) : subjects,
    thing: (/^(.+) (?:type|kind|category|class)$/.exec(spoken) ?? sort)?.[1],
    isWish: /find|book|show/.test(family) || wordsOf(tool.name)[0] === "get",
    isJourney: JOURNEY.test(`${tool.name} ${tool.description} ${description}`),
    describesObject: /find|book|create|list/.test(family),
  };
}

function unitOf(name: string, description: string): string | undefined {
  if (/^(?:limit|max (?:results|count)|top [kn])$/.test(name)) return "results";
  if (/^per page$|^page size$/.test(name)) return "results per page";
  return (COUNTED.exec(description) ?? SPAN.exec(name))?.[1];
}

/** "The first line of the address, such as…" gives "first line of the address". */
function nounPhraseIn(description: string): string {
  const bare = description.replace(/^(?:\W*(?:optional|required)\W+)?(?:the |an? )?/i, "");
  const phrase =
    lowered(bare.replace("the user's", "the").replace(" of the user", ""))
      .split(AFTER_NOUN)[0]
      ?.trim() ?? "";
  return NO_NOUN.test(phrase) || phrase.split(" ").length > 6 ? "" : phrase;
}

function inFull(text: string): string {
  return text.replace(
    /\p{L}+/gu,
    (word) => IN_FULL.get(word) ?? word.replace(/^[A-Z][a-z]+$/, lowered),
  );
}

function labelOf({ label, kind }: Traits, spoken: string, described: string): string {
  const own = inFull(label.replace(/(\p{L})(\d)/gu, "$1 $2"));
  if (/^where\b/.test(own)) return "location";
  if (!described || /flag|place|date|time/.test(kind)) return own;
  const isCryptic = /\p{L}\d$|^(?!id|cc).{1,2}$| by$|^summary$/u.test(spoken);
  if (isCryptic) return described;
  // "Commit message" says more than `message`, and "pull request number" more than `pull_number`.
  const head = inFull(described.replace(/ (?:of|for) .*/, "").replace(/^unique /, ""));
  if (wordsOf(head).length <= 3 && covers(wordsOf(head), wordsOf(own))) return head;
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
