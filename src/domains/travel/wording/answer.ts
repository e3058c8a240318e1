import type { Json } from "../../../core/json.js";
import type { Gap } from "../../../core/task/task.js";
import { capitalize, listOf } from "../../../core/text/text.js";
import { asTrip, stopsOf, type Trip } from "../trip.js";
import * as added from "./added/answers.js";
import { factsOf, returnFact, spellLodging, stateFact, type Fact } from "./facts.js";
import { spellCount } from "./spelling.js";
import { inOwnCase, type Voice } from "./voice.js";
import { ROOMS } from "./wishes.js";
import { widen, widenEach, type Wordings } from "./wordings.js";

export interface Reply {
  gap: Gap;
  value: Json;
  /** The value that failed, for an infeasible gap. */
  before: Json;
  /** What the request says. */
  stated: Trip;
}

const BARE = widen(added.BARE, [
  "<it>",
  "<it>.",
  "<it>, {please|thanks|I think}.",
  "Call it <it>.",
  "{Let's say|Probably|That would be} <it>.",
  "{Oh, |Um, |Ah, |Sorry, }<it>{.|!}",
  "{It's|<I> was thinking|Make it|Let's go with} <it>.",
]);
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
const CHANGES = widen(added.CHANGES, [
  "{Make it|Let's do|Let's try|Go with} <it>{| instead| then}.",
  "{How about|What about} <it>{| instead}?",
  "<it>{| instead|, then}.",
  "In that case, put <me> down for <it>.",
  "{Change it|Switch|Change that} to <it>.",
  "<it> {works|would be fine|is fine|will do}{| too| instead| then}.",
  "{<I> can live with|<I'll> take|<I> could do|<I'd> settle for} <it>{| instead}.",
]);
const SWAPS = widen(added.SWAPS, [
  "{Swap|Trade} <old> for <new>.",
  "{Replace|Switch} <old> with <new>{|, same day}.",
  "{Let's do|Go to|Make it|Try} <new> {instead of|rather than} <old>.",
  "<new> can take the place of <old>.",
  "{Skip|Drop|Forget} <old>{,| and} {go to|visit} <new>{| instead}.",
]);
const RAISES = widen(added.RAISES, [
  "<I> can {go up|stretch|raise it} to <it>.",
  "{Raise it|Increase the budget|Bump it up} to <it>.",
  "{Make it|Let's say|The new budget is} <it>.",
  "<I'll> dig deeper: <it>.",
  "<it>{| then| is the most <I> can do}.",
  "<I> {could|can probably|can} {do|manage|find|spend} <it>{| if <I> have to| instead}.",
  "{Would|Does|Will} <it> {work|cover it|do it}?",
  "Take <it> as the new ceiling.",
  "{Let's go up to|Go with|Push it to|Up it to} <it>{|, but no more}.",
]);
const WILL_FLY = [
  "{Flying is|Flights are} {fine|okay} {then|after all}.",
  "<I'll> fly{| if <I> have to| then}.",
];
const WAIVERS = widenEach(added.WAIVERS, {
  housing: [
    "Any {room|place|accommodation} {is fine|will do|works}.",
    "{Forget|Drop|Never mind} {those|the|<my>} {room|lodging} {requirements|wishes}.",
    "No preference{| then|, anything is fine}.",
    "<I'll> sleep wherever there's a bed.",
    "{Just book|<I'll> take} whatever is available.",
    "<I> can {do without|skip|give up} {that|all that}{|, any place is okay}.",
    "{That's not a dealbreaker|It doesn't really matter|<I'm> flexible}, {anything goes|book anything}.",
  ],
  cuisine: [
    "Any {food|cuisine|restaurant} {is fine|will do|works}.",
    "{Forget|Drop|Never mind} the {food|cuisine} {preference|wishes}.",
    "No preference{| then|, anything is fine}.",
    "<I'll> eat what the locals eat.",
    "<I> can eat anything.",
    "{Skip that|<I> can do without it}, {whatever is there is fine|<I'm> not picky}.",
  ],
  transportation: [
    ...WILL_FLY,
    "Any {transport|way of getting there} {is fine|will do}.",
    "A plane it is.",
    "{Forget|Drop} that restriction.",
    "{Go ahead and book|<I> can put up with|<I> guess <I> can handle} {a flight|flights|the plane}.",
  ],
});
const DROPS = [
  "{Forget|Drop|Skip|Never mind} <it>.",
  "<I> can {do without|give up|live without} <it>.",
  "<I> don't {really |}need <it>{| after all}.",
  "Cross <it> off the list.",
];
const KEEPS = ["<I> still {need|want} <it>{|, though}.", "{Just|But} keep <it>."];
const RESTARTS = ["{Forget|Scrap|Ignore} {that|all that|what <I> said}."];

/** The user's reply to the question on one gap. */
export function writeAnswer(voice: Voice, reply: Reply): string {
  const isMissing = reply.gap.kind === "missing";
  const answer = capitalize(isMissing ? supply(voice, reply) : revise(voice, reply));
  const hasPreface = voice.random.chance(
    { terse: 0, plain: 0.25, formal: 0.1, effusive: 0.8 }[voice.tone],
  );
  const preface = hasPreface ? `${capitalize(voice.say(isMissing ? OVERSIGHTS : REGRETS))} ` : "";
  return inOwnCase(voice, preface + answer);
}

function supply(voice: Voice, { gap: { slot }, value, stated }: Reply): string {
  const { random } = voice;
  if (slot === "days" && stated.departure_date && random.chance(0.15)) {
    return stateFact(voice, returnFact(voice, stated.departure_date, Number(value)), "sentences");
  }
  const [fact] = factsOf(voice, asTrip({ [slot]: value })) as [Fact];
  if (!random.chance(voice.tone === "terse" ? 0.9 : 0.45)) {
    return stateFact(voice, fact, "sentences");
  }
  // The question says what is being counted.
  const isCount = typeof value === "number" && random.chance(0.35);
  // Companions alone would leave it open whether the user is counted.
  if (!isCount && (fact.subject || random.chance(0.25)))
    return `${stateFact(voice, fact, "notes")}.`;
  return voice.say(BARE, { it: isCount ? spellCount(voice, value) : fact.it });
}

function revise(voice: Voice, { gap: { slot }, value, before }: Reply): string {
  const isList = slot === "housing" || slot === "cuisine";
  if (isList && voice.random.chance(value === null ? 0.25 : 0.65)) {
    return reviseWishes(voice, slot, before as string[], (value ?? []) as string[]);
  }
  if (value === null) return voice.say(WAIVERS[slot] ?? []);
  const facts = factsOf(voice, asTrip({ [slot]: value }));
  const it = facts[0]?.it ?? "";
  if (slot === "budget") return voice.say(RAISES, { it });
  if (slot === "dest") return reviseStops(voice, before, value) ?? voice.say(CHANGES, { it });
  // The new wishes replace all of the old ones, and the answer has to make that plain.
  const wishes = facts.map((fact) => stateFact(voice, fact, "sentences")).join(" ");
  return `${voice.say(slot === "transportation" ? WILL_FLY : RESTARTS)} ${wishes}`;
}

/** Names what changes. A wish that goes unmentioned stands, unless one of its kind replaces it. */
function reviseWishes(voice: Voice, slot: string, before: string[], after: string[]): string {
  const gained = after.filter((wish) => !before.includes(wish));
  const kept = after.filter((wish) => before.includes(wish));
  const isReplaced = (wish: string): boolean =>
    slot === "cuisine"
      ? before.length === 1 && gained.length > 0
      : wish in ROOMS && gained.some((other) => other in ROOMS);
  const dropped = before.filter((wish) => !after.includes(wish) && !isReplaced(wish));
  const say = (options: Wordings, wishes: string[]): string[] => {
    if (wishes.length === 0) return [];
    const it = slot === "cuisine" ? `${listOf(wishes)} food` : spellLodging(voice, wishes);
    return [capitalize(voice.say(options, { it }))];
  };
  return [
    ...say(DROPS, dropped),
    ...say(CHANGES, gained),
    ...(voice.random.chance(0.7) ? say(KEEPS, kept) : []),
  ].join(" ");
}

/** Mostly names only the stop that changes, which the question has named too. */
function reviseStops(voice: Voice, before: Json, value: Json): string | undefined {
  if (voice.random.chance(0.3)) return undefined;
  const [old = [], stops = []] = [before, value].map((dest) => stopsOf(asTrip({ dest })));
  const changed = stops.findIndex((stop, index) => stop.city !== old[index]?.city);
  const city = stops[changed]?.city ?? "";
  if (voice.random.chance(0.35)) return voice.say(CHANGES, { it: city });
  return voice.say(SWAPS, { old: old[changed]?.city ?? "", new: city });
}
