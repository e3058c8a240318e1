// The ways to say who is going.
import type { Fact } from "./facts.js";
import * as phrasings from "./phrasings.js";
import { spellCount } from "./spelling.js";
import type { Voice } from "./voice.js";

const SOLO = [
  "{one|1} person",
  "just {me|myself}",
  "{one|1|a solo} {traveler|adult}",
  "me on my own",
  "{only me|me alone}",
  "a single {person|traveler}",
  "{one|1} {person|individual}",
];
const PAIR = ["{a couple|the two of us|both of us}", "<count> {people|adults|travelers}"];
const GROUP = [
  "<count> people",
  "<count> {adults|travelers|friends|persons|individuals}",
  "a {group|party|family} of <count>",
  "a crew of <count>",
  "{the |}<count> of us",
  "<count> people",
  "a {group|party} of <count> {people|friends|adults}",
  "<count> travellers in all",
];
const COMPANION = [
  "my {wife|husband|partner|girlfriend|boyfriend|fiancée}",
  "my {sister|brother|friend|best friend|mom|dad|roommate|teenage son}",
  "a {friend|colleague|buddy}",
  "my other half",
];
const COMPANIONS = [
  "<others> {friends|others|coworkers|colleagues}",
  "my <others> {sisters|brothers|cousins|roommates}",
  "<others> {of my|college|old} {friends|buddies}",
];

export function peopleFact(voice: Voice, people: number): Fact {
  const { random } = voice;
  const slot = "people_number";
  const count = spellCount(voice, people);
  if (people === 1) {
    const it = voice.say(SOLO);
    return { slot, it, phrasings: random.chance(0.55) ? phrasings.ALONE : phrasings.PEOPLE };
  }
  if (random.chance(people === 2 ? 0.55 : 0.3)) {
    const it = spellCompany(voice, people - 1);
    return { slot, it, phrasings: phrasings.COMPANY, subject: `${it} and I` };
  }
  if (random.chance(0.45)) {
    return { slot, it: count, phrasings: phrasings.HEAD_COUNT, subject: `${count} of us` };
  }
  return { slot, it: spellGroup(voice, people), phrasings: phrasings.PEOPLE };
}

function spellGroup(voice: Voice, people: number): string {
  const count = (number: number): string => spellCount(voice, number);
  if (people === 2) return voice.say(PAIR, { count: count(2) });
  if (people % 2 === 0 && voice.random.chance(0.12)) return `${count(people / 2)} couples`;
  if (people > 3 && voice.random.chance(0.08)) {
    return `${count(people - 2)} adults and ${count(2)} teenagers`;
  }
  return voice.say(GROUP, { count: count(people) });
}

function spellCompany(voice: Voice, others: number): string {
  if (others === 1) return voice.say(COMPANION);
  if (others === 2 && voice.random.chance(0.3)) return voice.say(["my {parents|in-laws}"]);
  if (others > 2 && voice.random.chance(0.2)) {
    const rest = spellCount(voice, others - 1);
    return voice.say(["my {wife|husband|partner} and {our <rest> teenagers|<rest> friends}"], {
      rest,
    });
  }
  return voice.say(COMPANIONS, { others: spellCount(voice, others) });
}
