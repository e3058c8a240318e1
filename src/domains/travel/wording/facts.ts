// Turns slot values into facts: a spelled value, and the phrasings that can carry it.
import { addDays } from "../../../core/text/dates.js";
import { capitalize, listOf } from "../../../core/text/text.js";
import { stopsOf, type Trip } from "../trip.js";
import { peopleFact } from "./people.js";
import * as phrasings from "./phrasings.js";
import { spellCount, spellDate, spellDateRange, spellLaterDate, spellMoney } from "./spelling.js";
import { narrateStops, spellCity, spellStops } from "./stops.js";
import type { Voice } from "./voice.js";
import { ALLOWED, CUISINE, DISHES, LODGING, MEALS, PREFERENCES, ROOMS } from "./wishes.js";
import type { Phrasings } from "./wordings.js";

export interface Fact {
  slot: string;
  phrasings: Phrasings;
  /** The value as this user spells it. A preference's phrasings may hold their own. */
  it: string;
  /** The city of departure, in a fact that gives the whole route. */
  home?: string;
  /** Its own sentences, in place of one from the phrasings. */
  story?: string;
  /** The travellers, as the plural subject of a sentence. */
  subject?: string;
}

const RULE_CLAUSES = [
  "that <allow> <noun>",
  "where <noun> <are> {allowed|permitted|okay|welcome}",
  "{allowing|permitting|with no rule against} <noun>",
  "that won't object to <noun>",
  "that <be> {fine with|okay with|open to|suitable for} <noun>",
];

/** The facts of every slot that `trip` has. */
export function factsOf(voice: Voice, trip: Trip): Fact[] {
  const { people_number: people, budget, housing, cuisine, transportation } = trip;
  const facts = [...placeFacts(voice, trip), ...timeFacts(voice, trip)];
  if (people) facts.push(peopleFact(voice, people));
  if (budget) {
    facts.push({ slot: "budget", phrasings: phrasings.BUDGET, it: spellMoney(voice, budget) });
  }
  if (housing) facts.push(...housingFacts(voice, housing));
  if (cuisine) facts.push(cuisineFact(voice, cuisine));
  if (transportation) facts.push(preferenceFact("transportation", transportation));
  return facts;
}

export function stateFact(voice: Voice, fact: Fact, form: keyof Phrasings): string {
  if (form === "sentences" && fact.story) return fact.story;
  const text = voice.say(fact.phrasings[form], { it: fact.it, home: fact.home ?? "" });
  return form === "sentences" ? capitalize(text) : text;
}

/** The length given as the day of coming home. */
export function returnFact(voice: Voice, departure: string, days: number): Fact {
  const it = spellLaterDate(voice, addDays(departure, days - 1), departure);
  return { slot: "days", phrasings: phrasings.RETURN_DATE, it };
}

function placeFacts(voice: Voice, trip: Trip): Fact[] {
  const home = trip.org && spellCity(voice, trip.org);
  const stops = stopsOf(trip);
  const it = trip.dest && spellStops(voice, stops);
  if (home && it && voice.random.chance(stops.length > 1 ? 0.2 : 0.45)) {
    return [{ slot: "org", phrasings: phrasings.ROUTE, it, home }];
  }
  const facts: Fact[] = home ? [{ slot: "org", phrasings: phrasings.ORIGIN, it: home }] : [];
  if (!it) return facts;
  const story = stops.length > 1 && voice.random.chance(0.45) ? narrateStops(voice, stops) : "";
  return [...facts, { slot: "dest", phrasings: phrasings.DESTINATION, it, story }];
}

function timeFacts(voice: Voice, { departure_date: departure, days }: Trip): Fact[] {
  const { random } = voice;
  const length: Fact[] = days
    ? [{ slot: "days", phrasings: phrasings.LENGTH, it: spellLength(voice, days) }]
    : [];
  if (!departure) return length;
  const slot = "departure_date";
  const start: Fact = { slot, phrasings: phrasings.DEPARTURE, it: spellDate(voice, departure) };
  if (!days || random.chance(0.55)) return [start, ...length];
  const range =
    random.chance(0.7) && spellDateRange(voice, departure, addDays(departure, days - 1));
  const ends = range
    ? [{ slot, phrasings: phrasings.DATE_RANGE, it: range }]
    : [start, returnFact(voice, departure, days)];
  // People often give the length as well as both dates.
  return random.chance(0.4) ? [...ends, ...length] : ends;
}

function spellLength(voice: Voice, days: number): string {
  if (days === 7 && voice.random.chance(0.35)) return voice.say(["{a|one|a full|a whole} week"]);
  if (voice.random.chance(0.06)) return `${spellCount(voice, days - 1)} nights`;
  return `${spellCount(voice, days)} days`;
}

function preferenceFact(slot: string, value: string): Fact {
  return { slot, phrasings: PREFERENCES[value] as Phrasings, it: "" };
}

function cuisineFact(voice: Voice, cuisines: readonly string[]): Fact {
  if (voice.random.chance(0.8))
    return { slot: "cuisine", phrasings: CUISINE, it: listOf(cuisines) };
  const dishes = cuisines.map((cuisine) => voice.say([DISHES[cuisine] ?? cuisine]));
  return { slot: "cuisine", phrasings: MEALS, it: listOf(dishes) };
}

function housingFacts(voice: Voice, filters: readonly string[]): Fact[] {
  if (voice.random.chance(0.6)) return filters.map((filter) => preferenceFact("housing", filter));
  return [{ slot: "housing", phrasings: LODGING, it: spellLodging(voice, filters) }];
}

/** A room type, a house rule or both, as one noun phrase. */
export function spellLodging(voice: Voice, filters: readonly string[]): string {
  const { random } = voice;
  const room = ROOMS[filters.find((filter) => filter in ROOMS) ?? "any"];
  const rule = ALLOWED[filters.find((filter) => filter in ALLOWED) ?? ""];
  const isPlural = random.chance(voice.tone === "formal" ? 0.7 : 0.25);
  let words = voice.say([(isPlural ? room?.many : room?.one) ?? ""]);
  if (rule && random.chance(0.3)) words = `${voice.say([rule.adjective])} ${words}`;
  else if (rule) {
    const noun = voice.say([rule.noun]);
    const verbs = {
      allow: random.pick(["allow", "allow", "permit", "accept"]) + (isPlural ? "" : "s"),
      be: isPlural ? "are" : "is",
      are: noun === "smoking" ? "is" : "are",
    };
    words += ` ${voice.say(RULE_CLAUSES, { noun, ...verbs })}`;
  }
  return isPlural ? words : `${/^[aeiou]/.test(words) ? "an" : "a"} ${words}`;
}
