// Turns slot values into facts: a spelled value, and the phrasings that can carry it.
import { addDays } from "../../../core/dates.js";
import { capitalize, listOf } from "../../../core/text.js";
import { stopsOf, type Stop, type Trip } from "../trip.js";
import * as phrasings from "./phrasings.js";
import {
  ORDINAL_WORDS,
  spellCount,
  spellDate,
  spellDateRange,
  spellMoney,
  withSuffix,
} from "./spelling.js";
import type { Voice } from "./voice.js";

export interface Fact {
  slot: string;
  phrasings: phrasings.Phrasings;
  /** The value as this user spells it. A preference's phrasings hold their own. */
  it: string;
}

const SOLO = [
  "{one|1} person",
  "just {me|myself}",
  "{one|1|a solo} {traveler|adult}",
  "me on my own",
  "{only me|me alone}",
  "a single person",
];
const PAIR = [
  "my {wife|husband|partner|girlfriend|boyfriend} and me",
  "me and my {sister|brother|friend|mom|dad|wife|husband}",
  "{a couple|the two of us|both of us}",
  "my other half and me",
  "me and a {friend|colleague}",
];
const GROUP = [
  "<count> people",
  "<count> {adults|travelers|friends|persons}",
  "a {group|party|family} of <count>",
  "a crew of <count>",
  "{the |}<count> of us",
  "<count> people",
  "me {and|plus} <others> {friends|others|coworkers}",
  "<count> travellers in all",
];

const FIRST_STOPS = [
  "<city> on day {1|one}",
  "<city> first",
  "<city> (day 1)",
  "<city> to begin with",
  "<city>",
  "<city> on the first day",
];
const LATER_STOPS = [
  "<city> on day <count>",
  "<city> on the <ordinal> day",
  "<city> {from|starting|by} day <count>",
  "<city> once day <count> comes",
  "<city> (day <day>)",
  "<city>, arriving {on |}day <count>",
];

/** The facts of every slot that `trip` has. */
export function factsOf(voice: Voice, trip: Trip): Fact[] {
  const facts = timeFacts(voice, trip);
  const add = (slot: string, forms: phrasings.Phrasings | undefined, it = ""): void => {
    if (forms) facts.push({ slot, phrasings: forms, it });
  };
  if (trip.org) add("org", phrasings.ORIGIN, trip.org);
  if (trip.dest) add("dest", phrasings.DESTINATION, spellStops(voice, stopsOf(trip)));
  if (trip.people_number)
    add("people_number", phrasings.PEOPLE, spellPeople(voice, trip.people_number));
  if (trip.budget) add("budget", phrasings.BUDGET, spellMoney(voice, trip.budget));
  for (const filter of trip.housing ?? []) add("housing", phrasings.PREFERENCES[filter]);
  if (trip.cuisine) add("cuisine", phrasings.CUISINE, listOf(trip.cuisine));
  if (trip.transportation) add("transportation", phrasings.PREFERENCES[trip.transportation]);
  return facts;
}

export function stateFact(voice: Voice, fact: Fact, form: keyof phrasings.Phrasings): string {
  const text = voice.say(fact.phrasings[form], { it: fact.it });
  return form === "sentences" ? capitalize(text) : text;
}

/** The length given as the day of coming home. */
export function returnFact(voice: Voice, departure: string, days: number): Fact {
  const it = spellDate(voice, addDays(departure, days - 1));
  return { slot: "days", phrasings: phrasings.RETURN_DATE, it };
}

function timeFacts(voice: Voice, { departure_date: departure, days }: Trip): Fact[] {
  const { random } = voice;
  if (departure && days && random.chance(0.25)) {
    const it = spellDateRange(voice, departure, addDays(departure, days - 1));
    if (it) return [{ slot: "departure_date", phrasings: phrasings.DATE_RANGE, it }];
  }
  const facts: Fact[] = [];
  if (departure) {
    facts.push({
      slot: "departure_date",
      phrasings: phrasings.DEPARTURE,
      it: spellDate(voice, departure),
    });
  }
  if (days && departure && random.chance(0.12)) facts.push(returnFact(voice, departure, days));
  else if (days)
    facts.push({ slot: "days", phrasings: phrasings.LENGTH, it: spellLength(voice, days) });
  return facts;
}

function spellLength(voice: Voice, days: number): string {
  if (days === 7 && voice.random.chance(0.35)) return voice.say(["{a|one|a full|a whole} week"]);
  if (voice.random.chance(0.08)) return `${spellCount(voice, days - 1)} nights`;
  return `${spellCount(voice, days)} days`;
}

function spellPeople(voice: Voice, people: number): string {
  if (people === 1) return voice.say(SOLO);
  if (people === 2) {
    if (voice.random.chance(0.5)) return voice.say(PAIR);
    return `${spellCount(voice, 2)} ${voice.random.pick(["people", "adults", "travelers"])}`;
  }
  return voice.say(GROUP, {
    count: spellCount(voice, people),
    others: spellCount(voice, people - 1),
  });
}

function spellStops(voice: Voice, [first, ...later]: Stop[]): string {
  const city = first?.city ?? "";
  if (later.length === 0)
    return voice.random.chance(0.8) ? city : voice.say(["<city> {on day 1|(day 1)}"], { city });
  const stops = later.map(({ city, day }) =>
    voice.say(LATER_STOPS, {
      city,
      day,
      count: spellCount(voice, day),
      ordinal: voice.random.pick([ORDINAL_WORDS[day] ?? withSuffix(day), withSuffix(day)]),
    }),
  );
  const all = [voice.say(FIRST_STOPS, { city }), ...stops];
  return voice.random.chance(0.5) ? listOf(all) : all.join(", then ");
}
