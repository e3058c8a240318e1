import type { Slot } from "../../core/domain.js";

export const ROOM_TYPES = ["entire room", "private room", "shared room", "not shared room"];
export const HOUSE_RULES = ["parties", "smoking", "children under 10", "pets", "visitors"];
export const CUISINES = [
  "Chinese",
  "American",
  "Italian",
  "Mexican",
  "Indian",
  "Mediterranean",
  "French",
];
export const TRANSPORT_LIMITS = ["no flight", "no self-driving"];

/** In the order of asking. The other slots are preferences, which are never asked for. */
export const REQUIRED_SLOTS = ["org", "dest", "departure_date", "days", "people_number", "budget"];

const keywords = (list: string): string[] => list.trim().split(/,\s+/);

export const SLOTS: readonly Slot[] = [
  {
    name: "org",
    label: "the city of departure",
    keywords: keywords(`
      origin, originate, from, depart from, leave from, start from, travel from, fly from,
      fly out of, come from, set off from, set out from, departure city, city of departure,
      departure point, departure location, departure airport, starting point, starting city,
      starting location, home city, where will you start, where do you start,
      where does the trip start, where does the trip begin, where are you based, where do you live`),
    example: "Chicago",
  },
  {
    name: "dest",
    label: "the destinations",
    keywords: keywords(`
      destination, visit, stop, stops, city, where to, go, headed, heading, travel to, fly to,
      arrive, reach, get to, day do you get, day will you get, day do you arrive,
      day will you arrive, when do you arrive, when will you arrive, arrival day, arrival date,
      somewhere else, elsewhere`),
    example: ["Denver on day 1"],
  },
  {
    name: "days",
    label: "the length of the trip",
    keywords: keywords(`
      how long, how many days, how many nights, number of days, duration, length, days, nights`),
    example: 3,
  },
  {
    name: "departure_date",
    label: "the departure date",
    keywords: keywords(`
      date, dates, when, what day, which day, departure date, start date, first day`),
    example: "2022-03-01",
  },
  {
    name: "people_number",
    label: "the number of travellers",
    keywords: keywords(`
      people, person, traveller, traveler, passenger, guest, adult, group, party, headcount,
      how many of you, how many are, how many will, who, alone, solo, anyone`),
    example: 2,
  },
  {
    name: "budget",
    label: "the budget",
    keywords: keywords(`
      budget, spend, how much, money, afford, cost, costs, price, funds, dollars, pay`),
    example: 2000,
  },
  {
    name: "housing",
    label: "the kind of accommodation",
    keywords: keywords(`
      accommodation, room, rooms, lodging, hotel, housing, rental, house rule, place to stay,
      pets, smoking, visitors`),
  },
  {
    name: "cuisine",
    label: "the cuisines",
    keywords: keywords(`
      cuisine, food, foods, eat, dine, dining, meal, meals, restaurant`),
  },
  {
    name: "transportation",
    label: "the means of travel",
    keywords: keywords(`
      transport, transportation, flight, fly, flying, plane, drive, driving, car, taxi,
      way to travel, means of travel, mode of travel, get around`),
  },
];
