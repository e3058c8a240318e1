// Reads what a tool does from its name and description, as a verb and the thing that it acts on.
import type { Tool } from "../../../core/calls/call.js";
import { topicOf, type Topic } from "./topics.js";
import { familyOf, OTHER_VERB, type VerbFamily } from "./verbs.js";
import {
  FUNCTION_WORDS,
  isPlural,
  isUncounted,
  singular,
  stem,
  wordSet,
  wordsOf,
} from "./words.js";

export interface Intent {
  /** A plain verb phrase that fits "I can …" and "Shall I …?". */
  action: string;
  /** Why no request can be worded for the tool, if none can. */
  obstacle?: string;
  family: VerbFamily;
  /** The tool's own verbs. */
  verbs: readonly string[];
  /** Nouns for the thing, the plainest first. Empty for a tool such as `logout`. */
  nouns: readonly string[];
  article: "a" | "the" | "my";
  /** The description as a user would say it, such as "check the money in my account". */
  clause?: string;
  topic?: Topic;
  /** Another tool acts on the same thing, so looser words could mean either. */
  hasRival: boolean;
}

const PREPOSITION = / (?=(?:of|in|on|at|for|to|from|by|with|as|into|between|across|within) )/;
const ASIDE =
  /[,;:(]| - | (?:based on|using|given(?= (?:a|an|the|its)\b)|that|which|so|if|when|and (?=\w+ it\b))\b/;
const PLACEHOLDER = /\b(?:given|certain|particular|specifi(?:c|ed)|provided|selected|desired) /g;
const NAME_NOISE = wordSet("available all api tool v1 v2 v3 mcp");
const MAX_CLAUSE_WORDS = 10;

export function readIntents(tools: readonly Tool[]): Intent[] {
  const intents = tools.map(readIntent);
  const keyOf = ({ family, nouns }: Intent): string =>
    `${["find", "show", "book"].includes(family.name) || family.markers[0]} ${stem(nouns[0]?.split(" ").at(-1) ?? "")}`;
  const counts = new Map<string, number>();
  for (const intent of intents) {
    for (const key of [keyOf(intent), intent.clause ?? ""])
      counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return intents.map((intent) => ({
    ...intent,
    clause: counts.get(intent.clause ?? "") === 1 ? intent.clause : undefined,
    hasRival: counts.get(keyOf(intent)) !== 1,
  }));
}

function readIntent(tool: Tool): Intent {
  const named = readName(tool.name);
  const described = readDescription(tool);
  // "Get" says little: the description tells a search from a booking.
  const isVague = !named.verb || named.verb === "get";
  const verb = (isVague ? described?.verb : undefined) ?? named.verb ?? "get";
  const family = familyOf(verb) ?? OTHER_VERB;
  const hasObject = Boolean(named.noun) || !named.verb;
  const isSought = family.name !== "change";
  const other = (isSought && hasObject) || !named.noun ? described?.noun : undefined;
  const nouns = [...new Set([named.noun, other])].flatMap((noun) => noun || []);
  return {
    action: described?.clause.replace(/\bmy\b/g, "your") ?? `${verb} the ${named.noun}`,
    family,
    verbs: [...new Set([named.verb ?? verb, verb])],
    nouns: hasObject || isSought ? nouns : [],
    article: articleOf(family, nouns[0] ?? "", described),
    clause: described?.clause,
    topic: topicOf(named.noun),
    hasRival: false,
  };
}

function articleOf(family: VerbFamily, noun: string, described?: Described): Intent["article"] {
  if (family.name === "find" || family.name === "book") return "a";
  if (/\bmy\b/.test(described?.clause ?? "") && family.name === "show") return "my";
  if (isPlural(noun) || isUncounted(noun)) return "the";
  return family.name === "change" || described?.article === "a" ? "a" : "the";
}

/** `github.create_issue` and `issue-create` both give "create" and "issue". */
function readName(name: string): { verb?: string; noun: string } {
  const words = wordsOf(name).filter((word) => !NAME_NOISE.has(word));
  const position = words.findIndex(familyOf);
  if (position < 0) return { noun: words.join(" ") };
  const particle = /^log(in|out)$/.exec(words[position] ?? "")?.[1];
  if (particle) return { verb: `log ${particle}`, noun: "" };
  const isPair = /^(?:or|and)$/.test(words[position + 1] ?? "");
  const after = words.slice(position + (isPair ? 3 : 1));
  const object = after.length > 0 ? after : words.slice(0, position).slice(-2);
  const noun = object
    .join(" ")
    .replace(/^(?:up|for|a|an|the|my) /, "")
    .replace(/(?:^| )by .*/, "");
  return { verb: words[position] === "new" ? "create" : words[position], noun };
}

interface Described {
  verb: string;
  noun: string;
  article?: "a" | "the";
  clause: string;
}

/** The first sentence that starts with a verb, less the parts that stand for the arguments. */
function readDescription(tool: Tool): Described | undefined {
  const sentences = tool.description.slice(0, 2000).split(/[.!:]\s+|\n|\.$/);
  for (const sentence of sentences) {
    const bare = sentence.trim().replace(/^(?:use )?this (?:tool|function) (?:to |will )?/i, "");
    const [first = "", ...rest] = (bare.split(ASIDE)[0] ?? "").trim().split(/\s+/);
    const word = first.toLowerCase();
    const verb = [word, word.replace(/s$/, ""), singular(word)].find(familyOf);
    const text = rest.join(" ");
    if (!verb || !/^[\p{L}\p{N}' -]+$/u.test(text)) continue;
    const [object = "", ...phrases] = text.replace(/^(?:for|up) /, "").split(PREPOSITION);
    const end = phrases.findIndex((phrase) => standsForArgument(phrase, tool));
    const kept = end < 0 ? phrases : phrases.slice(0, end);
    // Of "at one of the branches", no part can stay.
    if (phrases[end]?.startsWith("of ") && !kept.at(-1)?.startsWith("of ")) kept.pop();
    const particle = /^(?:for|up) /.exec(text)?.[0] ?? "";
    const clause = [verb, particle + object, ...kept]
      .join(" ")
      .replace(PLACEHOLDER, "")
      .replace(/\b(?:(?:a|the) )?(?:current )?user's|\byour\b/g, "my");
    if (clause.split(" ").length > MAX_CLAUSE_WORDS) return undefined;
    const [, article, noun = ""] =
      /^(?:(an?|the) )?(.*)$/.exec(object.replace(PLACEHOLDER, "")) ?? [];
    const isWhole = !phrases[0]?.startsWith("of ") || kept.length === 0;
    return {
      verb,
      noun: isWhole && !/\b(?:all|or|and|user's|your)\b/.test(noun) ? noun : "",
      article: article === undefined ? undefined : article === "the" ? "the" : "a",
      clause,
    };
  }
  return undefined;
}

function standsForArgument(phrase: string, tool: Tool): boolean {
  if (/user's|\byour\b/.test(phrase)) return false;
  if (
    phrase.search(PLACEHOLDER) >= 0 ||
    /^(?:by|with) | (?:one|another) |^to (?!an? |the )/.test(phrase)
  )
    return true;
  const names = Object.keys(tool.parameters.properties).flatMap(wordsOf).map(stem);
  return wordsOf(phrase).some(
    (word) =>
      /^(?:city|location|date|time)$/.test(word) ||
      (!FUNCTION_WORDS.has(word) && names.includes(stem(word))),
  );
}
