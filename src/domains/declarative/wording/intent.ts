// Works out the ways to ask for each tool of a list, such that each fits that tool and no other.
import type { Tool } from "../../../core/calls/call.js";
import { articleFor, isPlural, isUncounted } from "../../../wording/english.js";
import { lines } from "../../../wording/template.js";
import { readDescription, readName, spell, type Clause, type Phrase } from "./clause.js";
import { readTraits } from "./traits.js";
import { familyOf, NEEDS, type VerbFamily } from "./verbs.js";
import { FUNCTION_WORDS, stem, wordsOf } from "./words.js";

/** One way to ask for a tool. */
export interface Act extends Clause {
  /** The verbs that may stand in for its own. */
  synonyms: readonly string[];
  /** Its family's requests that need no verb, unless another tool would fit them too. */
  frames: readonly string[];
}

export interface Intent {
  /** A plain verb phrase that fits "I can …" and "Shall I …?". */
  action: string;
  /** Why the tool should be no goal, unless the user words its requests. */
  obstacle?: string;
  family: VerbFamily;
  /** The things that it deals with, such as "order". */
  nouns: readonly string[];
  acts: readonly Act[];
}

/** Nouns that mean little without the phrase that follows. */
const ASPECT = /\b(?:details?|info(?:rmation)?|list(?:ing)?|status|contents?|results?|data)$/;
const MACHINERY = /\b(?:system|database|api|server|json|format|options|resource|input|array)\b/i;
const FOR_THE_AGENT =
  /^(?:(?:sequential ?)?think(?:ing)?|thought|reason(?:ing)?|reflect|scratch ?pad|final answer|finish|done|noop|ask (?:user|human|followup question)|respond(?: to user)?)$/;
const MAX_WORDS = 12;

interface Reading {
  tool: Tool;
  named: Clause;
  /** The words that the name consists of, and all that the tool is known by. */
  core: string[];
  known: string[];
  /** From the description, and from the name. The shortest come first. */
  described: Clause[];
  fromName: Clause[];
}

export function readIntents(tools: readonly Tool[]): Intent[] {
  const readings = tools.map(read);
  return readings.map((reading, index) => {
    const { core, fromName } = reading;
    const others = readings.filter((other) => other !== reading);
    const rivalOf = (clause: Clause): Reading | undefined =>
      others.find((other) => fitsToo(clause, reading, other));
    const described = reading.described.filter((clause) => !rivalOf(clause));
    const byName = fromName.filter((clause) => !rivalOf(clause)).slice(0, 1);
    const clauses = [
      ...described,
      ...described,
      ...(described[0] && isClumsy(reading) ? [] : byName),
    ];
    const [plainest = fromName.at(-1) as Clause] = clauses;
    const twin = clauses.length === 0 && rivalOf(plainest);
    const isCopy = twin && readings.indexOf(twin) < index;
    const neighbours = others.filter(
      (other) => covers(other.core, core) || covers(core, other.core),
    );
    return {
      action: inSecondPerson(plainest),
      obstacle: isCopy
        ? `nothing that it says tells it from ${twin.tool.name}`
        : obstacleTo(reading),
      family: familyOf(plainest.verb),
      nouns: plainest.phrases.flatMap(({ noun }) =>
        ASPECT.test(noun) || noun === "me" ? [] : noun.replace(/^new /, ""),
      ),
      acts: (clauses[0] ? clauses : [plainest]).map((clause) => toAct(clause, reading, neighbours)),
    };
  });
}

/** "Delivered order items" and "browser click" are a programmer's phrases. */
function isClumsy({ tool, named: { verb, phrases } }: Reading): boolean {
  const noun = phrases[0]?.noun ?? "";
  const most = isPlural(noun) && familyOf(verb).name === "change" ? 1 : 2;
  return !verb || wordsOf(tool.name).at(-1) === verb || wordsOf(noun).length > most;
}

function inSecondPerson({ verb, phrases }: Clause): string {
  return `${verb} ${spell(phrases)}`
    .trim()
    .replace(/\ba (?=(\S+))/g, (_, next: string) => `${articleFor(next)} `)
    .replace(/\bm[ye]\b/g, (word) => (word === "my" ? "your" : "you"))
    .replace(/^(log|sign) (in|out)$/, "$1 you $2");
}

function obstacleTo({ tool, named, described }: Reading): string | undefined {
  const name = wordsOf(tool.name).join(" ");
  if (FOR_THE_AGENT.test(name))
    return "it is for the agent's own use, and no user would ask for it";
  if (/(?:^|[.[(] ?)deprecated\b/i.test(tool.description)) return "it is deprecated";
  const hasNoun = /\p{L}{4}|\p{Lo}/u.test(name.replace(/func(?:tion)?|tool|handler|action/g, ""));
  if (described.length > 0 || named.verb || hasNoun) return undefined;
  return "neither its name nor its description says what it does";
}

function toAct(clause: Clause, { named }: Reading, neighbours: readonly Reading[]): Act {
  const {
    verb,
    phrases: [object],
  } = clause;
  const family = familyOf(verb);
  const verbs = neighbours.map(({ fromName }) => fromName[0]?.verb ?? "");
  const kin = verbs.filter((other) => familyOf(other) === family);
  const isPlain =
    object?.preposition === "" && object.noun !== "me" && /^\w+(?: for)?$|^look up$/.test(verb);
  if (!isPlain || (family.name !== "show" && kin.some((other) => other !== verb)))
    return { ...clause, synonyms: [], frames: [] };
  // "I need a table" could be a search or a booking, where there is a tool for each.
  const isTaken = verbs.some(
    (other) => !kin.includes(other) && /find|book|create/.test(familyOf(other).name),
  );
  const frames = named.verb === "get" && family.name === "change" ? lines(NEEDS) : family.frames;
  return {
    ...clause,
    synonyms: family.synonyms,
    frames: isTaken && !/show|list/.test(family.name) ? [] : frames,
  };
}

function read(tool: Tool): Reading {
  const description = readDescription(tool);
  const named = readName(tool, description?.verb);
  // "Get" says little: the description tells a search from a booking.
  const isVague =
    named.verb === "get" && !/show|list/.test(familyOf(description?.verb ?? "get").name);
  const verb = isVague || !named.verb ? (description?.verb ?? "get") : named.verb;
  const end = named.phrases.findIndex(({ preposition }) => /^(?:by|with|via)$/.test(preposition));
  const [short, whole] = [end < 0 ? undefined : end, undefined].map((length) =>
    withDeterminers({ verb, phrases: named.phrases.slice(0, length) }, tool),
  ) as [Clause, Clause];
  const isPlainest = /^(?:log|sign) (?:in|out)$/.test(verb);
  const described = description && !isPlainest ? shorten(description, stemsOf(short), tool) : [];
  const core = stemsOf(whole);
  const known = [...core, ...described.flatMap(stemsOf)];
  return { tool, named, core, known, described, fromName: [short, whole] };
}

/** The shortest and the longest start of a description that a user could say as it stands. */
function shorten({ verb, phrases }: Clause, core: readonly string[], tool: Tool): Clause[] {
  const parameters = Object.entries(tool.parameters.properties);
  const values = parameters
    .filter(([name, schema]) =>
      /place|date|time|count|category|number/.test(readTraits(name, schema).kind),
    )
    .map(([name]) => stem(wordsOf(name).at(-1) ?? ""));
  const things = parameters
    .flatMap(([name]) => wordsOf(name).map(stem))
    .filter((word) => word.length > 3);
  const headOf = ({ noun }: Phrase): string => stem(wordsOf(noun).at(-1) ?? "");
  const isThing = (phrase: Phrase): boolean =>
    /\bm[ye]\b/.test(spell([phrase])) ||
    (!values.includes(headOf(phrase)) && things.some((word) => headOf(phrase).startsWith(word)));
  const standsForValue = (phrase: Phrase): boolean =>
    /^(?:by|with|as|between|via) (?!me$)|^to (?!(?:a|the|my) )|^\w+ (?:one|another)\b/.test(
      spell([phrase]),
    ) ||
    (!isThing(phrase) &&
      !core.includes(headOf(phrase)) &&
      (phrase.isOpen || [...values, "city", "location", "dat", "tim"].includes(headOf(phrase))));
  const stop = phrases.findIndex(
    (phrase, at) => at > 0 && (standsForValue(phrase) || MACHINERY.test(phrase.noun)),
  );
  const usable = phrases.slice(0, stop < 0 ? undefined : stop);
  const wanted = core.filter((word) => stemsOf({ verb, phrases: usable }).includes(word));
  const starts = usable.flatMap((last, at) => {
    const noun = last.noun.replace(/(?<=s) \w+ed$| (?:available|stored|associated|related)$/, "");
    const clause = { verb, phrases: [...usable.slice(0, at), { ...last, noun }] };
    const text = spell(clause.phrases);
    const isCut =
      usable[at + 1]?.preposition === "of" ||
      (at === 0 && ASPECT.test(noun) && /^(?:\w+ed )?\w+$/.test(noun));
    // A tool that moves one file is not asked to "move files and directories".
    const isBroad = familyOf(verb).name === "change" && /^\w+s and \w+s$/.test(text);
    const isOdd =
      wordsOf(text).length >= MAX_WORDS ||
      MACHINERY.test(text) ||
      /\b(?:its?|their|this|of me)\b/.test(text);
    return isCut || isBroad || isOdd || !covers(stemsOf(clause), wanted) ? [] : [clause];
  });
  const longest = starts.findLast(({ phrases }) => isThing(phrases.at(-1) as Phrase));
  return [...new Set([starts[0], longest])].flatMap((one) =>
    one ? withDeterminers(one, tool) : [],
  );
}

/** Names, and many descriptions, leave out "a" and "the". */
function withDeterminers({ verb, phrases }: Clause, tool: Tool): Clause {
  const { name } = familyOf(verb);
  const keys = Object.keys(tool.parameters.properties).map((key) => wordsOf(key).join(" "));
  const complete = (phrase: Phrase): Phrase => {
    const { preposition, determiner, noun } = phrase;
    if (
      determiner ||
      /^(?:me|multiple|two|several)\b/.test(noun) ||
      /by|with|via/.test(preposition)
    )
      return phrase;
    if (/^user ./.test(noun) && !keys.some((key) => /user|name|mail|id/.test(key)))
      return { preposition, determiner: "my", noun: noun.slice(5) };
    const isMass = isPlural(noun) || isUncounted(noun) || /\b(?:money|music)$/.test(noun);
    const isRead = /show|list/.test(name) || ASPECT.test(noun);
    if (isMass) return { ...phrase, determiner: isRead && !preposition ? "the" : "" };
    const isPicked = keys.some(
      (key) => key.startsWith(`${noun.split(" ")[0]} `) || /^(?:id|path)$/.test(key),
    );
    return {
      ...phrase,
      determiner:
        (isRead && !isPicked) || ASPECT.test(noun) || /^(?:set|calculate)$/.test(verb)
          ? "the"
          : "a",
    };
  };
  return { verb, phrases: phrases.map(complete) };
}

/** What a clause is about. Asking for many things counts as a word of its own. */
function stemsOf({ verb, phrases }: Clause): string[] {
  const words = phrases.flatMap(({ noun }) => wordsOf(noun));
  const isMany =
    verb === "list" || phrases.some(({ noun }) => isPlural(noun) && !ASPECT.test(noun));
  const stems = words
    .filter((word) => !FUNCTION_WORDS.has(word) && !/^(?:list|listing|new)$/.test(word))
    .map(stem);
  return isMany && /show|list/.test(familyOf(verb).name) ? [...stems, "many"] : stems;
}

function covers(words: readonly string[], wanted: readonly string[]): boolean {
  return wanted.every((word) => words.includes(word));
}

function fitsToo(clause: Clause, own: Reading, other: Reading): boolean {
  const groupOf = (verb: string): unknown => {
    const family = familyOf(verb);
    return /show|list/.test(family.name) ? "read" : family.name === "find" ? family : verb;
  };
  const group = groupOf(clause.verb);
  if (![...other.described, ...other.fromName].some(({ verb }) => groupOf(verb) === group))
    return false;
  const words = stemsOf(clause);
  const [isOwn, isOther] = [covers(words, own.core), covers(words, other.core)];
  if (isOwn !== isOther) return isOther;
  return isOwn ? covers(other.core, own.core) : covers(other.known, words);
}
