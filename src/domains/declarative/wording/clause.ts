// Reads a tool's name, or its description, as a verb and the phrases that follow it.
import type { Tool } from "../../../core/calls/call.js";
import { singular } from "../../../wording/english.js";
import { isVerb } from "./verbs.js";
import { FUNCTION_WORDS, stem, wordSet, wordsOf } from "./words.js";

/** "in a delivered order". The verb's own object has no preposition. */
export interface Phrase {
  preposition: string;
  determiner: string;
  noun: string;
  /** The description marks it as something to be given: "a certain city". */
  isOpen?: boolean;
}

export interface Clause {
  /** With its particle, as in "search for". */
  verb: string;
  phrases: Phrase[];
}

const PREPOSITIONS =
  "of|in|on|at|for|to|from|by|with|as|into|about|between|across|within|near|via|under|over|through";
const PHRASE_START = new RegExp(` (?=(?:${PREPOSITIONS}) )`);
const PHRASE = new RegExp(
  `^(?:(${PREPOSITIONS}) )?(?:(an?|the|my|all(?: the| my)?|some|any) )?(.*)$`,
);
const PREAMBLE =
  /^(?:(?:use|call) (?:this|the|it)(?: \w+)? to|(?:(?:this|an?) )?(?:tool|function|endpoint|method|api)(?: (?:is used to|will|can|to|that))?|(?:allows?|enables?|lets?|helps?) (?:you|(?:the )?\w+)(?: to)?|used? to|\w+(?<!pp|rep)ly) /i;
const ASIDE =
  /[,;:(]| [-–—] | (?:based on|using|(?<!\b(?:an?|the|two) )given|that|which|so|if|whether|when|where|while|without|matching|including|containing|according|along|such as|e\.g)\b/;
const SECOND_VERB = / (?:and|or) (?:\w+ly|then|\w+ (?:an?|the|it|them|its))\b.*/;
const OPEN = /\b(?:given|certain|particular|specifi(?:c|ed)|provided|selected|desired|chosen) /;
const FILLER = /\b(?:existing|single|whole|currently|authenticated|logged[- ]in) /g;
const NAME_NOISE = wordSet("available api tool v1 v2 v3 mcp");

function parse(verb: string, rest: string): Clause {
  const particle = /^(?:up|out|off|down|back)\b|^(?:on|in)(?= (?:an?|the) |$)/.exec(rest)?.[0];
  const seeks = /^(?:search|look)$/.test(verb) && !particle;
  const text = rest.slice(particle?.length).trim();
  const phrases = (seeks ? text.replace(/^for /, "") : text).split(PHRASE_START).map((part) => {
    const bare = part
      .replace(/^by name (?=\w+$)/, "by name and ")
      .replace(OPEN, "")
      .replace(FILLER, "");
    const [, preposition = "", determiner = "", noun = ""] = PHRASE.exec(bare) ?? [];
    return {
      preposition,
      determiner: determiner.replace(/^an$/, "a"),
      noun,
      isOpen: OPEN.test(part),
    };
  });
  return {
    verb: [verb, seeks ? "for" : particle].filter(Boolean).join(" "),
    phrases: phrases.filter(({ noun }) => noun),
  };
}

/** Where a tool takes no user as an argument, its "user" is whoever is talking. */
function inFirstPerson(text: string, tool: Tool): string {
  const own = text.replace(/\b(?:(?:an?|the) )?(?:current )?(?:user|customer)'s|\byour\b/g, "my");
  const takesUser = Object.keys(tool.parameters.properties).some((name) => /user|mail/i.test(name));
  const user =
    /\bthe (?:current(?:ly)? )?(?:authenticated |logged[- ]in )?user\b(?= (?:to|in|of|out)\b|$)/;
  return takesUser ? own : own.replace(user, "me");
}

/** The first sentence that starts with a verb, up to its first aside. */
export function readDescription(tool: Tool): Clause | undefined {
  const nameWords = wordsOf(tool.name);
  const nameStems = nameWords.map(stem);
  for (const sentence of tool.description
    .slice(0, 2000)
    .split(/[.!:]\s+|\n|[.!]$/)
    .slice(0, 4)) {
    const bare = sentence.trim().replace(PREAMBLE, "").replace(PREAMBLE, "");
    // Of "create or update a file", the first verb will do.
    const [first = "", ...words] = bare.replace(/^(\w+)(?:\/| or | and )\w+ /, "$1 ").split(/\s+/);
    const word = first.toLowerCase();
    const forms = [word, word.replace(/s$/, ""), singular(word)];
    const takesObject = /^(?:an?|the|all|some|your)$/.test(words[0] ?? "");
    let verb = forms.find(isVerb) ?? (takesObject ? singular(word) : undefined);
    if (!verb || FUNCTION_WORDS.has(word) || /^(?:use|only|not)$|ing$/.test(verb)) continue;
    // "Order details for a customer" starts with a noun.
    if (!takesObject && word === verb && nameWords.indexOf(word) > 0 && isVerb(nameWords[0] ?? ""))
      continue;
    if (verb === "return" && nameWords[0] !== "return") verb = "get";
    const lowered = words.map((one) =>
      /^[A-Z][a-z]+$/.test(one) && nameStems.includes(stem(one.toLowerCase()))
        ? one.toLowerCase()
        : one,
    );
    const text = (` ${lowered.join(" ")}`.split(ASIDE)[0] ?? "")
      .replace(SECOND_VERB, "")
      .replace(/ one or more | one of /, " ")
      .replace(
        / (?!an? )[\w-]+ or (?!an? |the |specified )[\w-]+(?= (?!from|in|to|by|of|for|on)\w)| or (?:an? |the |specified )?[\w-]+/,
        "",
      )
      .trim();
    if (/^[\p{L}\p{N}' -]+$/u.test(text)) return parse(verb, inFirstPerson(text, tool));
  }
  return undefined;
}

/** `github.create_issue` and `issue-create` both give "create" and "issue". The verb may be "". */
export function readName(tool: Tool, describedVerb = ""): Clause {
  const words = wordsOf(tool.name).filter((word) => !NAME_NOISE.has(word));
  const described = words.indexOf(describedVerb.split(" ")[0] ?? "");
  // In `order_status`, which is described as "Get the…", "order" is no verb.
  const isNoun = (word: string): boolean =>
    /^(?:get|show|retrieve|fetch|provide)$/.test(describedVerb) &&
    !/^(?:get|list|read|search|find|check|show|view|fetch|lookup|calculate|track)$/.test(word);
  const position =
    described >= 0 ? described : words.findIndex((word) => isVerb(word) && !isNoun(word));
  if (position < 0) return parse("", words.join(" "));
  const verb = (words[position] ?? "").replace(/^new$/, "create");
  const particle = /^(?:log|sign|look)(in|out|up)$/.exec(verb)?.[1];
  const after = words.slice(position + (/^(?:or|and)$/.test(words[position + 1] ?? "") ? 3 : 1));
  const before = words.slice(0, position);
  if (particle && particle !== "up")
    return { verb: `${verb.slice(0, -particle.length)} ${particle}`, phrases: [] };
  // What comes before the verb is the object, or else the service that the tool belongs to.
  const rest =
    after.length === 0
      ? before.slice(-2)
      : before.length > 0
        ? [...after, "via", ...before]
        : after;
  return parse(particle ? "look" : verb, [particle ?? [], rest].flat().join(" "));
}

export function spell(phrases: readonly Phrase[]): string {
  return phrases
    .flatMap(({ preposition, determiner, noun }) => [preposition, determiner, noun])
    .filter(Boolean)
    .join(" ");
}
