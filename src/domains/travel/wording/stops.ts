// The ways to name a trip's stops, with the day of each.
import { capitalize, listOf } from "../../../core/text/text.js";
import type { Stop } from "../trip.js";
import * as added from "./added/stops.js";
import { ORDINAL_WORDS, spellCount, withSuffix } from "./spelling.js";
import type { Voice } from "./voice.js";
import { widen } from "./wordings.js";

const FIRST_STOPS = widen(added.FIRST_STOPS, [
  "<city> on day {1|one}",
  "<city> first",
  "<city> (day 1)",
  "<city> to begin with",
  "<city>",
  "<city> on the first day",
  "{first |}<city>",
]);
const LATER_STOPS = widen(added.LATER_STOPS, [
  "<city> on day <count>",
  "<city> on the <ordinal> day",
  "<city> {from|starting|by} day <count>",
  "<city> once day <count> comes",
  "<city> (day <day>)",
  "<city>, arriving {on |}day <count>",
  "<city> {<gap> days later|after <gap> nights}",
]);
const STAYS = [
  "<city> for <stay> {nights|days}",
  "<city> (<stay> nights)",
  "<stay> nights in <city>",
];
const THENS = [", then ", ", then ", " and then ", ", followed by ", ", "];
const FIRST_MOVES = widen(added.FIRST_MOVES, [
  "{The first stop is|First up is|<my> first stop should be} <city>.",
  "<I'd> {like to |}{go to|visit|head to|hit} <city> {first|on day 1|on the first day}.",
  "{Day 1|Day one|The first day} {is|takes <me> to} <city>.",
  "<city> opens the tour.",
]);
const LATER_MOVES = widen(added.LATER_MOVES, [
  "{On|Then on} day <count> <I> {move on to|head to|go to|continue to} <city>.",
  "{Then|After that|Next} {comes|it's|on to} <city> on {day <count>|the <ordinal> day}.",
  "{Day <count>|The <ordinal> day} {is|is for|takes <me> to} <city>.",
  "<city> follows when day <count> arrives.",
  "{By|On} {day <count>|the <ordinal> day} <I> want to {be in|get to|reach} <city>.",
  "After <gap> {nights|days} there, <I'll> {move on|head over|continue} to <city>.",
]);

export function spellCity(voice: Voice, city: string): string {
  const state = voice.random.chance(0.05) ? voice.stateOf(city) : undefined;
  return state ? `${city}, ${state}` : city;
}

/** As a noun phrase. */
export function spellStops(voice: Voice, stops: readonly Stop[]): string {
  const { random } = voice;
  const [{ city } = { city: "" }] = stops;
  if (stops.length === 1) {
    if (random.chance(0.88)) return spellCity(voice, city);
    return voice.say(["<city> {on day 1|(day 1)}"], { city });
  }
  const parts = stops.map((_, index) => valuesOf(voice, stops, index));
  // The last stay is left unsaid, since it would give away the trip's length.
  const byStays = random.chance(0.15);
  const words = parts.map((values, index) => {
    if (byStays)
      return index === parts.length - 1
        ? (values.city as string)
        : singular(voice.say(STAYS, values));
    return singular(voice.say(index === 0 ? FIRST_STOPS : LATER_STOPS, values));
  });
  const list = random.chance(0.5) && !byStays ? listOf(words) : words.join(thenOf(voice));
  const state = random.chance(0.12) ? voice.stateOf(city) : undefined;
  if (!state || stops.some((stop) => voice.stateOf(stop.city) !== state)) return list;
  const count = spellCount(voice, stops.length);
  return voice.say(["{<state>|<count> cities in <state>}{:| -|,} <list>"], { state, count, list });
}

/** As a sentence for each stop. */
export function narrateStops(voice: Voice, stops: readonly Stop[]): string {
  return stops
    .map((_, index) =>
      voice.say(index === 0 ? FIRST_MOVES : LATER_MOVES, valuesOf(voice, stops, index)),
    )
    .map((sentence) => capitalize(singular(sentence)))
    .join(" ");
}

function thenOf({ random, isWide }: Voice): string {
  return random.pick(isWide && random.chance(0.5) ? added.THENS : THENS);
}

function singular(text: string): string {
  return text.replace(/\b(1|one) (night|day)s\b/, "$1 $2");
}

function valuesOf(voice: Voice, stops: readonly Stop[], index: number): Record<string, string> {
  const { city, day } = stops[index] as Stop;
  return {
    city,
    day: String(day),
    count: spellCount(voice, day),
    ordinal: voice.random.pick([ORDINAL_WORDS[day] ?? withSuffix(day), withSuffix(day)]),
    gap: spellCount(voice, day - (stops[index - 1]?.day ?? day)),
    stay: spellCount(voice, (stops[index + 1]?.day ?? day) - day),
  };
}
