import type { Json } from "../../../core/json.js";
import type { Gap } from "../../../core/task.js";
import { capitalize } from "../../../core/text.js";
import { asTrip, stopsOf, type Trip } from "../trip.js";
import { factsOf, returnFact, stateFact, type Fact } from "./facts.js";
import { spellCount } from "./spelling.js";
import { inOwnCase, type Voice } from "./voice.js";

export interface Reply {
  gap: Gap;
  value: Json;
  /** The value that failed, for an infeasible gap. */
  before: Json;
  /** What the request says. */
  stated: Trip;
}

const BARE = [
  "<it>",
  "<it>.",
  "<it>, {please|thanks|I think}.",
  "Call it <it>.",
  "{Let's say|Probably|That would be} <it>.",
];
const OVERSIGHTS = [
  "{Oh, sorry!|Sorry, forgot to say.|Oops.}",
  "{Sure.|Of course.|Good question.}",
  "{Ah, right.|Oh, yes.}",
  "Silly of <me> to leave that out.",
];
const REGRETS = [
  "{Okay|OK|Fine|All right}{.|, then.}",
  "{That's a shame.|Too bad.|Oh no.}",
  "{No problem.|Got it.|I see.|Hmm.}",
  "Well, it can't be helped.",
];
const CHANGES = [
  "{Make it|Let's do|Let's try|Go with} <it>{| instead| then}.",
  "{How about|What about} <it>{| instead}?",
  "<it>{| instead|, then}.",
  "In that case, put <me> down for <it>.",
  "{Change it|Switch|Change that} to <it>.",
];
const SWAPS = [
  "{Swap|Trade} <old> for <new>.",
  "{Replace|Switch} <old> with <new>{|, same day}.",
  "{Let's do|Go to|Make it|Try} <new> {instead of|rather than} <old>.",
  "<new> can take the place of <old>.",
  "{Skip|Drop|Forget} <old>{,| and} {go to|visit} <new>{| instead}.",
];
const RAISES = [
  "<I> can {go up|stretch|raise it} to <it>.",
  "{Raise it|Increase the budget|Bump it up} to <it>.",
  "{Make it|Let's say|The new budget is} <it>.",
  "<I'll> dig deeper: <it>.",
  "<it>{| then| is the most <I> can do}.",
];
const WAIVERS: Record<string, readonly string[]> = {
  housing: [
    "Any {room|place|accommodation} {is fine|will do|works}.",
    "{Forget|Drop|Never mind} {those|the|<my>} {room|lodging} {requirements|wishes}.",
    "No preference{| then|, anything is fine}.",
    "<I'll> sleep wherever there's a bed.",
    "{Just book|<I'll> take} whatever is available.",
  ],
  cuisine: [
    "Any {food|cuisine|restaurant} {is fine|will do|works}.",
    "{Forget|Drop|Never mind} the {food|cuisine} {preference|wishes}.",
    "No preference{| then|, anything is fine}.",
    "<I'll> eat what the locals eat.",
    "<I> can eat anything.",
  ],
  transportation: [
    "{Flying is|Flights are} {fine|okay} {then|after all}.",
    "<I'll> fly{| if <I> have to| then}.",
    "Any {transport|way of getting there} {is fine|will do}.",
    "A plane it is.",
    "{Forget|Drop} that restriction.",
  ],
};

/** The user's reply to the question on one gap. */
export function writeAnswer(voice: Voice, reply: Reply): string {
  const isMissing = reply.gap.kind === "missing";
  const answer = capitalize(isMissing ? supply(voice, reply) : revise(voice, reply));
  const hasPreface = voice.random.chance({ terse: 0, plain: 0.25, effusive: 0.8 }[voice.tone]);
  const preface = hasPreface ? `${capitalize(voice.say(isMissing ? OVERSIGHTS : REGRETS))} ` : "";
  return inOwnCase(voice, preface + answer);
}

function supply(voice: Voice, { gap: { slot }, value, stated }: Reply): string {
  const { random } = voice;
  if (slot === "days" && stated.departure_date && random.chance(0.15)) {
    return stateFact(voice, returnFact(voice, stated.departure_date, Number(value)), "sentences");
  }
  const [fact] = factsOf(voice, asTrip({ [slot]: value })) as [Fact];
  if (!random.chance(voice.tone === "terse" ? 0.9 : 0.4))
    return stateFact(voice, fact, "sentences");
  // The question says what is being counted.
  const isCount = typeof value === "number" && random.chance(0.35);
  return voice.say(BARE, { it: isCount ? spellCount(voice, value) : fact.it });
}

function revise(voice: Voice, { gap: { slot }, value, before }: Reply): string {
  if (value === null) return voice.say(WAIVERS[slot] ?? []);
  const facts = factsOf(voice, asTrip({ [slot]: value }));
  const it = facts[0]?.it ?? "";
  if (slot === "budget") return voice.say(RAISES, { it });
  if (slot === "dest") return reviseStops(voice, before, value) ?? voice.say(CHANGES, { it });
  // The new wishes replace all of the old ones, and the answer has to make that plain.
  const wishes = facts.map((fact) => stateFact(voice, fact, "sentences")).join(" ");
  const restart = slot === "transportation" ? WAIVERS.transportation?.slice(0, 2) : undefined;
  return `${voice.say(restart ?? ["{Forget|Scrap|Ignore} {that|all that|what <I> said}."])} ${wishes}`;
}

/** Half of the time, names only the stop that changes. */
function reviseStops(voice: Voice, before: Json, value: Json): string | undefined {
  if (voice.random.chance(0.5)) return undefined;
  const [old = [], stops = []] = [before, value].map((dest) => stopsOf(asTrip({ dest })));
  const changed = stops.findIndex((stop, index) => stop.city !== old[index]?.city);
  return voice.say(SWAPS, { old: old[changed]?.city ?? "", new: stops[changed]?.city ?? "" });
}
