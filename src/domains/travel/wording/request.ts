import { capitalize } from "../../../core/text.js";
import type { Trip } from "../trip.js";
import { factsOf, stateFact, type Fact } from "./facts.js";
import * as phrasings from "./phrasings.js";
import { spellCount } from "./spelling.js";
import { inOwnCase, type Voice } from "./voice.js";

const OPENINGS = [
  "{Please plan|Plan|Please put together|Please organize} <trip>.",
  "{Can|Could|Would} you {help <me> plan|plan|arrange|create an itinerary for} <trip>?",
  "<I'd> {like|love} {to take|to plan|help with|to book} <trip>.",
  "Any chance you could sketch out <trip>?",
  "<I> {need|want} {a plan for |an itinerary for |}<trip>.",
  "<I'm> {planning|looking for|thinking about|trying to organize} <trip>.",
  "Help <me> {plan|book|figure out|sort out} <trip>.",
  "The time has come for <trip>.",
  "{Looking for|Planning|Need|Hoping to do} <trip>.",
];
const TRIPS = [
  "trip",
  "trip",
  "{vacation|holiday}",
  "jaunt",
  "{getaway|break}",
  "{travel plan|journey|tour}",
];
const HEADINGS = [
  "{Trip|Trip request|New trip}:",
  "{Plan a trip|Need a trip plan|Need an itinerary}:",
  "Travel plan please:",
  "Quick one:",
];
const GREETINGS = [
  "{Hi|Hello|Hey}{!|.| there!}",
  "Good {morning|afternoon|evening}!",
  "{Hi|Hello}, <I> hope you can help.",
  "Greetings from a very excited traveler!",
  "{Okay|Right|So}, here goes.",
];
/** Some hold a number, a day or a person, so that a model learns which of those matter. */
const ASIDES = [
  "<I> haven't had a proper break in {ages|two years|18 months}.",
  "Work has been {exhausting|hectic|crazy} lately.",
  "<I've> never been {there|to that part of the country} before.",
  "A neighbor swears by your suggestions.",
  "It's {to celebrate a promotion|for a 40th birthday|a long overdue treat}.",
  "<I> {like museums and long walks|enjoy taking photos|don't mind early mornings}.",
  "{Nothing fancy|No need for luxury|<I'm> not fussy}.",
  "Last time <I> left the planning far too late.",
  "<I'm> {so excited|really looking forward to it|terrible at planning}!",
  "Hopefully the weather {holds|is good}.",
];
const CLOSINGS = [
  "{Thanks|Thank you|Thanks so much|Many thanks}{!|.}",
  "What {do|would} you {suggest|recommend}?",
  "Can you {make that work|help|put something together}?",
  "Much obliged.",
  "Let <me> know what you {find|come up with}.",
];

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
  const usualPlace: Record<string, number> = { org: 0, dest: 0.5, budget: 3 };
  const disorder = voice.random.pick([1, 3, 10]);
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

function writeProse(voice: Voice, facts: Fact[], { days }: Trip): string {
  const { random, tone } = voice;
  const sometimes = (probability: number, options: readonly string[]): string[] =>
    random.chance(tone === "effusive" ? probability : probability / 6)
      ? [capitalize(voice.say(options))]
      : [];

  // "A five-day trip" takes the place of the length's own fact.
  const length = facts.find((fact) => fact.phrasings === phrasings.LENGTH);
  const adjective = length && days && random.chance(0.4) ? lengthAdjective(voice, days) : "";
  const rest = facts.filter((fact) => !adjective || fact !== length);
  const attached = rest.splice(0, random.integer(0, 5));
  const words = [
    `a ${adjective}${voice.say(TRIPS)}`,
    ...attached.map((fact) => stateFact(voice, fact, "phrases")),
  ];
  const subject = words.reduce((text, phrase, index) => `${text}${index > 2 ? "," : ""} ${phrase}`);

  const sentences = joinSome(
    voice,
    rest.map((fact) => stateFact(voice, fact, "sentences")),
  );
  sentences.splice(random.integer(0, sentences.length), 0, ...sometimes(0.8, ASIDES));
  const opening = capitalize(voice.say(OPENINGS, { trip: subject }));
  // With nothing attached to it, the ask may as well come last.
  const body =
    attached.length === 0 && random.chance(0.5) ? [...sentences, opening] : [opening, ...sentences];
  return [...sometimes(0.8, GREETINGS), ...body, ...sometimes(0.8, CLOSINGS)].join(" ");
}

function lengthAdjective(voice: Voice, days: number): string {
  return days === 7 && voice.random.chance(0.3) ? "week-long " : `${spellCount(voice, days)}-day `;
}

/** Runs some neighbours together with "and", where the second starts with a pronoun. */
function joinSome(voice: Voice, sentences: string[]): string[] {
  const joined: string[] = [];
  for (const sentence of sentences) {
    const previous = joined.at(-1);
    const canJoin =
      previous && !previous.includes(" and ") && /^(?:I|We|It|Our|My|The)\b/.test(sentence);
    if (!canJoin || voice.random.chance(0.65)) joined.push(sentence);
    else {
      const continued = sentence.replace(/^(?!I\b)\w/, (letter) => letter.toLowerCase());
      joined[joined.length - 1] = `${previous.slice(0, -1)}, and ${continued}`;
    }
  }
  return joined;
}
