import { oncePer, sumOf } from "../../../core/collections.js";
import type { Random } from "../../../core/random.js";
import { stayCost, transportCost } from "../costs.js";
import { firstOfEachName, type Database, type Restaurant } from "../database/database.js";
import { suitableRooms, unservedCuisines } from "../run.js";
import { CUISINES, HOUSE_RULES, ROOM_TYPES } from "../slots.js";
import { formatStop, legsOf, stopsOf, type Leg, type Trip } from "../trip.js";
import type { Places } from "./places.js";

export const LEVELS = ["easy", "medium", "hard"] as const;
export type Level = (typeof LEVELS)[number];

export type WholeTrip = Trip &
  Required<Pick<Trip, "org" | "dest" | "days" | "departure_date" | "people_number" | "budget">>;

export type UnpricedTrip = Omit<WholeTrip, "budget">;

export interface TripShape {
  level: Level;
  stopCount: number;
  /** The first leg is any drive, any flight, or a flight where there is no road. */
  start: "road" | "flight" | "flight only";
  /** Of departure, unless the trip begins with a flight of its own. */
  date: string;
  /** The transport limits that the trip may have. */
  limits: readonly string[];
}

const PREFERENCE_COUNT: Record<Level, number> = { easy: 0, medium: 1, hard: 3 };
const MEALS_A_DAY = 3;

/** A trip whose stops and legs are all possible, and what its stays and meals cost at the least. */
export interface Draft {
  trip: UnpricedTrip;
  staysAndMeals: number;
}

/** One try. Most fail, so the checks that read the timetable come last. */
export function drawTrip(
  database: Database,
  places: Places,
  random: Random,
  shape: TripShape,
): Draft | undefined {
  const trip = drawRoute(database, places, random, shape);
  if (!trip) return undefined;
  Object.assign(trip, drawPreferences(random, shape));
  const staysAndMeals = costOfStops(database, trip);
  const isConnected = ({ origin, destination, date = "" }: Leg): boolean =>
    Boolean(database.road(origin, destination) ?? database.flights(origin, destination, date)[0]);
  const isPossible = Number.isFinite(staysAndMeals) && legsOf(trip).every(isConnected);
  return isPossible ? { trip, staysAndMeals } : undefined;
}

/** Adds a budget within which the trip has a valid plan, meals and preferences included. */
export function withBudget(
  database: Database,
  random: Random,
  { trip, staysAndMeals }: Draft,
): WholeTrip | undefined {
  const cost =
    staysAndMeals + transportCost(database, legsOf(trip), trip.people_number, trip.transportation);
  if (!Number.isFinite(cost)) return undefined;
  // Too-low budgets are often not round numbers. Some feasible ones aren't either, or that would
  // give the label away.
  const step = random.pick([100, 100, 100, 50, 10, cost > 3000 ? 1000 : 500]);
  return { ...trip, budget: Math.ceil((cost * (1.05 + 0.6 * random.next())) / step) * step };
}

function drawRoute(
  database: Database,
  places: Places,
  random: Random,
  { stopCount, start, date, level }: TripShape,
): UnpricedTrip | undefined {
  const flight = start === "road" ? undefined : database.sampleFlight(random);
  const org = flight?.origin ?? random.pick(places.cities);
  const reachable = flight ? [flight.destination] : places.drivesFrom(org);
  if (reachable.length === 0) return undefined;
  const first = random.pick(reachable);
  if (start === "flight only" && database.road(org, first)) return undefined;
  if (!places.allows(org) || !places.allows(first)) return undefined;
  const onward = stopCount > 1 ? random.shuffle(places.neighboursOf(first)) : [];
  const cities = [first, ...onward.slice(0, stopCount - 1)];
  if (cities.length < stopCount || cities.includes(org) || !places.fits([org, ...cities])) {
    return undefined;
  }
  const days = 2 * stopCount + 1;
  const arrivals = drawArrivals(random, stopCount, days);
  return {
    org,
    dest: cities.map((city, index) => formatStop({ city, day: arrivals[index] ?? 1 })),
    days,
    departure_date: flight?.date ?? date,
    people_number: level === "easy" ? 1 : random.integer(2, 8),
  };
}

/** Usually every other day, but not so surely that a model can ignore what the user says. */
function drawArrivals(random: Random, stopCount: number, days: number): number[] {
  if (random.chance(0.75)) return [1, 3, 5];
  const laterDays = Array.from({ length: days - 2 }, (_, index) => index + 2);
  return [
    1,
    ...random
      .shuffle(laterDays)
      .slice(0, stopCount - 1)
      .sort(),
  ];
}

function drawPreferences(random: Random, { level, limits }: TripShape): Trip {
  // As in TravelPlanner, only hard trips limit the transport.
  const kinds = ["room", "rule", "cuisine", ...(level === "hard" ? ["transport"] : [])];
  const chosen = random.shuffle(kinds).slice(0, PREFERENCE_COUNT[level]);
  const has = (kind: string): boolean => chosen.includes(kind);
  const housing = [
    ...(has("room") ? [random.pick(ROOM_TYPES)] : []),
    ...(has("rule") ? [random.pick(HOUSE_RULES)] : []),
  ];
  const wishes: Trip = housing.length > 0 ? { housing } : {};
  if (has("cuisine"))
    wishes.cuisine = random.shuffle(CUISINES).slice(0, random.pick([1, 1, 2, 2, 3, 4]));
  if (has("transport")) wishes.transportation = random.pick(limits);
  return wishes;
}

/** Whether a stop has all that the trip wants of it. */
export function isHospitable(database: Database, city: string, trip: Trip): boolean {
  const restaurants = database.restaurants(city);
  return (
    database.attractions(city).length > 0 &&
    restaurants.length > 0 &&
    unservedCuisines(restaurants, trip.cuisine ?? []).length === 0 &&
    suitableRooms(database, city, trip.housing).length > 0
  );
}

/** Infinity if a stop lacks a room, a meal or a sight. */
function costOfStops(database: Database, trip: UnpricedTrip): number {
  const people = trip.people_number;
  let cost = 0;
  const stops = stopsOf(trip);
  for (const [index, { city, day }] of stops.entries()) {
    if (!Number.isFinite(cost) || !isHospitable(database, city, trip)) return Infinity;
    const nights = (stops[index + 1]?.day ?? trip.days) - day;
    if (database.attractions(city).length < nights - 1) return Infinity;
    const rooms = suitableRooms(database, city, trip.housing);
    const cuisines = index === 0 ? (trip.cuisine ?? []) : [];
    cost += stayCost(rooms, nights, people);
    cost += people * mealsCost(database, city, MEALS_A_DAY * (nights - 1), cuisines);
  }
  return cost;
}

const cheapestFirst = oncePer((restaurants: readonly Restaurant[]) =>
  firstOfEachName(restaurants).sort((a, b) => a.averageCost - b.averageCost),
);

/** The cheapest meals for the whole days, and on the day of arrival one for each cuisine. */
function mealsCost(database: Database, city: string, meals: number, cuisines: string[]): number {
  const menu = cheapestFirst(database.restaurants(city));
  if (menu.length < meals) return Infinity;
  const special = cuisines.map((cuisine) => menu.find((place) => place.cuisines.includes(cuisine)));
  return sumOf([...menu.slice(0, meals), ...special], (place) => place?.averageCost ?? Infinity);
}
