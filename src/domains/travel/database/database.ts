import { groupBy } from "../../../core/collections.js";
import type { Random } from "../../../core/random.js";

export type Accommodation = {
  name: string;
  city: string;
  /** "Entire home/apt", "Private room" or "Shared room". */
  roomType: string;
  /** For one room and one night. */
  price: number;
  minimumNights: number;
  maximumOccupancy: number;
  /** Such as "No pets & No smoking". */
  houseRules: string;
  rating: number;
};

export type Restaurant = {
  name: string;
  city: string;
  cuisines: string[];
  /** For one person's meal. */
  averageCost: number;
  rating: number;
};

export type Attraction = { name: string; city: string; address: string };

export type Flight = {
  number: string;
  origin: string;
  destination: string;
  date: string;
  /** For one person. */
  price: number;
  departure: string;
  arrival: string;
};

export type Road = { origin: string; destination: string; kilometres: number; duration: string };

export interface Timetable {
  flights(origin: string, destination: string, date: string): readonly Flight[];
  /** Any flight. Trips start from one, so that they fall on dates that the timetable covers. */
  sampleFlight(random: Random): Flight;
}

/** TravelPlanner's tables, arranged for look-up. Rows keep their file order. */
export interface Database extends Timetable {
  /** Differs when the rows do. */
  name: string;
  /** Each city's state. */
  states: ReadonlyMap<string, string>;
  accommodations(city: string): readonly Accommodation[];
  restaurants(city: string): readonly Restaurant[];
  attractions(city: string): readonly Attraction[];
  /** Only roads that can be driven within a day. */
  road(origin: string, destination: string): Road | undefined;
}

export function groupByCity<Row extends { city: string }>(
  rows: readonly Row[],
): (city: string) => readonly Row[] {
  const groups = groupBy(rows, ({ city }) => city);
  return (city) => groups.get(city) ?? [];
}

/** A plan names a place without an id, so a name always means the first row that has it. */
export function firstOfEachName<Row extends { name: string }>(rows: readonly Row[]): Row[] {
  const byName = new Map<string, Row>();
  for (const row of rows) if (!byName.has(row.name)) byName.set(row.name, row);
  return [...byName.values()];
}
