import { capitalize } from "../../../core/text/text.js";
import { REQUIRED_SLOTS } from "../slots.js";
import type { Trip } from "../trip.js";
import * as added from "./added/remarks.js";
import { factsOf, stateFact, type Fact } from "./facts.js";
import * as phrasings from "./phrasings.js";
import { ASIDES, CLOSINGS, GREETINGS, HOMECOMINGS, NON_ANSWERS } from "./remarks.js";
import { spellCount } from "./spelling.js";
import { inOwnCase, type Voice } from "./voice.js";
import { widen, type Wordings } from "./wordings.js";

const OPENINGS = widen(added.OPENINGS, [
  "{Please plan|Plan|Please put together|Please organize} <trip>.",
  "{Can|Could|Would} you {help <me> plan|plan|arrange|create an itinerary for} <trip>?",
  "<I'd> {like|love} {to take|to plan|help with|to book} <trip>.",
  "Any chance you could sketch out <trip>?",
  "<I> {need|want} {a plan for |an itinerary for |}<trip>.",
  "<I'm> {planning|looking for|thinking about|trying to organize} <trip>.",
  "Help <me> {plan|book|figure out|sort out} <trip>.",
  "The time has come for <trip>.",
  "{Looking for|Planning|Need|Hoping to do} <trip>.",
  "{Thinking about|Dreaming of|Trying to pull off|Finally taking} <trip>{.|!}",
  "<I've> been {put in charge of|asked to organize|meaning to book} <trip>.",
  "What would <trip> look like?",
  "{Set up|Map out|Find <me>|Put together} <trip>{|, please}.",
]);
const FORMAL_OPENINGS = [
  "{Could|Can|Would} you {please |kindly |}{create|design|prepare|draft|develop|devise} <trip>?",
  "{Please|Kindly} {create|arrange|provide|prepare|assist in planning|help with} <trip>.",
  "<I> {require|would appreciate|would like|request} {assistance with |help organizing |}<trip>.",
  "This is to ask for <trip>.",
  "<I'm> {seeking|interested in|in need of|writing about} <trip>.",
];
const GROUP_OPENINGS = [
  "<who> {are planning|want to take|would love|need|are hoping to do} <trip>.",
  "<who> {are thinking about|have decided on|are going on} <trip>.",
];
const TRIPS = [
  "trip",
  "trip",
  "{vacation|holiday}",
  "jaunt",
  "{getaway|break}",
  "{travel plan|journey|tour}",
  "{little|quick|spring|round} trip",
];
const FORMAL_TRIPS = ["travel plan", "{travel itinerary|travel schedule}", "{trip|journey}"];
const HEADINGS = [
  "{Trip|Trip request|New trip}:",
  "{Plan a trip|Need a trip plan|Need an itinerary}:",
  "Travel plan please:",
  "Quick one:",
];
const LINKS = ["Also, ", "Oh, and ", "By the way, ", "Just so you know, ", "One more thing: "];
const STARTS_WITH_PRONOUN = /^(?:I|We|It|Our|My|The)\b/;

/** A first message that states every slot of `trip`, and no other. */
export function writeRequest(voice: Voice, trip: Trip): string {
  const facts = arrange(voice, factsOf(voice, trip));
  return inOwnCase(
    voice,
    voice.tone === "terse" ? writeNotes(voice, facts) : writeProse(voice, facts, trip),
  );
}

/** Any order occurs, but the route most often comes first and the budget last, as people write. */
function arrange(voice: Voice, facts: Fact[]): Fact[] {
  const usualPlace: Record<string, number> = { org: 0, dest: 0.5, departure_date: 1, budget: 3 };
  const disorder = voice.random.pick([1, 1, 3, 10]);
  return facts
    .map((fact) => ({
      fact,
      place: (usualPlace[fact.slot] ?? 1.5) + disorder * voice.random.next(),
    }))
    .sort((first, second) => first.place - second.place)
    .map(({ fact }) => fact);
}

function writeNotes(voice: Voice, facts: Fact[]): string {
  const separator = voice.random.pick([", ", ", ", "; ", ". ", " / ", "\n"]);
  const notes = facts.map((fact) => stateFact(voice, fact, "notes")).join(separator);
  return voice.random.chance(0.5) ? `${voice.say(HEADINGS)} ${notes}` : capitalize(notes);
}

function writeProse(voice: Voice, facts: Fact[], trip: Trip): string {
  const { random, tone } = voice;
  const sometimes = (probability: number, options: Wordings): string[] =>
    random.chance(tone === "effusive" ? probability : probability / 6)
      ? [capitalize(voice.say(options))]
      : [];

  const { opening, rest, isBare } = writeOpening(voice, facts, trip);
  const sentences = rest.map((fact) =>
    tone !== "formal" && random.chance(0.12)
      ? `${capitalize(stateFact(voice, fact, "notes"))}.`
      : stateFact(voice, fact, "sentences"),
  );
  for (const remark of [...sometimes(0.8, ASIDES), ...nonAnswers(voice, trip)]) {
    sentences.splice(random.integer(0, sentences.length), 0, remark);
  }
  if (voice.isWide && trip.org && random.chance(0.08)) {
    sentences.push(capitalize(voice.say(HOMECOMINGS, { home: trip.org })));
  }
  const told = joinSome(voice, sentences);
  // With nothing attached to it, the ask may as well come last.
  const body = isBare && random.chance(0.6) ? [...told, opening] : [opening, ...told];
  return [...sometimes(0.7, GREETINGS), ...body, ...sometimes(0.6, CLOSINGS)].join(" ");
}

/** The sentence that asks for a trip, with some of the facts worked into it. */
function writeOpening(
  voice: Voice,
  facts: Fact[],
  { days }: Trip,
): { opening: string; rest: Fact[]; isBare: boolean } {
  const { random } = voice;
  const isFormal = voice.tone === "formal";
  // "A five-day trip" takes the place of the length's own fact, as "Four of us" does the people's.
  const length = facts.find((fact) => fact.phrasings === phrasings.LENGTH && random.chance(0.45));
  const group = facts.find(({ subject }) => subject && random.chance(0.35));
  const rest = facts.filter((fact) => fact !== length && fact !== group);
  const attached = rest.splice(0, isFormal ? random.integer(2, 5) : random.integer(0, 4));
  const adjective = length && days ? lengthAdjective(voice, days) : "";
  const trip = [
    `a ${adjective}${voice.say(isFormal ? FORMAL_TRIPS : TRIPS)}`,
    ...attached.map((fact) => stateFact(voice, fact, "phrases")),
  ].reduce((text, phrase, index) => `${text}${index > 2 ? "," : ""} ${phrase}`);
  const openings = group ? GROUP_OPENINGS : isFormal ? FORMAL_OPENINGS : OPENINGS;
  const opening = capitalize(voice.say(openings, { trip, who: group?.subject ?? "" }));
  return { opening, rest, isBare: attached.length === 0 };
}

function lengthAdjective(voice: Voice, days: number): string {
  if (days === 7 && voice.random.chance(0.3)) return "week-long ";
  return `${spellCount(voice, days)}${voice.random.pick(["-", "-", "-", " "])}day `;
}

function nonAnswers(voice: Voice, trip: Trip): string[] {
  return Object.entries(NON_ANSWERS)
    .filter(([slot]) => !(slot in trip))
    .filter(([slot]) => voice.random.chance(REQUIRED_SLOTS.includes(slot) ? 0.2 : 0.05))
    .map(([, options]) => capitalize(voice.say(options)));
}

/** Runs some neighbours together, or links them, where the second starts with a pronoun. */
function joinSome(voice: Voice, sentences: string[]): string[] {
  const { random } = voice;
  const joined: string[] = [];
  for (const sentence of sentences) {
    const previous = joined.at(-1);
    if (!previous || !STARTS_WITH_PRONOUN.test(sentence) || random.chance(0.55)) {
      joined.push(sentence);
      continue;
    }
    const continued = sentence.replace(/^(?!I\b)\w/, (letter) => letter.toLowerCase());
    if (previous.includes(" and ") || random.chance(0.15)) {
      joined.push(random.chance(0.4) ? random.pick(LINKS) + continued : sentence);
    } else {
      const link = random.pick([", and ", ", and ", ", and ", "; ", " — ", ", "]);
      joined[joined.length - 1] = previous.slice(0, -1) + link + continued;
    }
  }
  return joined;
}
