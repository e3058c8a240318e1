import { existsSync } from "node:fs";
import { join } from "node:path";
import type { TableRow } from "../../../core/domain.js";
import { at, InputError, quote } from "../../../core/errors.js";
import { fingerprintOf } from "../../../core/hash.js";
import { parseNumber } from "../../../core/numbers.js";
import { forEachRow } from "../../../io/table.js";
import { readText } from "../../../io/text.js";
import { groupByCity } from "./database.js";
import type { Accommodation, Attraction, Database, Restaurant, Road } from "./database.js";
import { openTimetable } from "./timetable.js";

export const TABLE_FILES = {
  cities: "background/citySet.txt",
  states: "background/citySet_with_states.txt",
  accommodations: "accommodations/clean_accommodations_2022.csv",
  restaurants: "restaurants/clean_restaurant_2022.csv",
  attractions: "attractions/attractions.csv",
  roads: "googleDistanceMatrix/distance.csv",
  flights: "flights/clean_Flights_2022.csv",
};

/** Opens a TravelPlanner database in its published layout. */
export function loadDatabase(folder: string): Database {
  const pathOf = findTables(folder);
  const states = readStates(pathOf("cities"), pathOf("states"));
  const accommodations = readAccommodations(pathOf("accommodations"));
  const restaurants = readRestaurants(pathOf("restaurants"));
  const attractions = readAttractions(pathOf("attractions"));
  const roads = readRoads(pathOf("roads"));
  const { checksum, ...timetable } = openTimetable(pathOf("flights"));
  return {
    name() {
      const roadRows = [...roads.values()].map((onward) => [...onward.values()]);
      const tables = [[...states], accommodations, restaurants, attractions, roadRows, checksum];
      return `travelplanner-${fingerprintOf(tables)}`;
    },
    states,
    accommodations: groupByCity(accommodations),
    restaurants: groupByCity(restaurants),
    attractions: groupByCity(attractions),
    road: (origin, destination) => roads.get(origin)?.get(destination),
    ...timetable,
  };
}

/** Takes the folder that holds the tables, or the one above it, which `tt pull` fills. */
function findTables(folder: string): (table: keyof typeof TABLE_FILES) => string {
  const root = existsSync(join(folder, "database")) ? join(folder, "database") : folder;
  const absent = Object.values(TABLE_FILES).find((file) => !existsSync(join(root, file)));
  if (absent) {
    const problem = existsSync(root) ? `It lacks ${absent}.` : "There is no such folder.";
    throw new InputError(problem, {
      place: root,
      fix: "Give --env a TravelPlanner database. To download one: tt pull --out DIR",
    });
  }
  return (table) => join(root, TABLE_FILES[table]);
}

function readStates(citiesPath: string, statesPath: string): Map<string, string> {
  const stateOf = new Map(readList(statesPath).map(([city, state]) => [city, state]));
  // A city without a state can still be visited, on its own.
  return new Map(readList(citiesPath).map(([city = ""]) => [city, stateOf.get(city) ?? city]));
}

/** The lines of a list without a header, split into cells. */
function readList(path: string): string[][] {
  return readText(path)
    .split("\n")
    .map((line) => line.split(/[\t;,|]/).map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")))
    .filter(([first]) => first);
}

/** TravelPlanner ignores a row with any empty cell, and its labels depend on that. */
function readFullRows<T>(path: string, columns: string[], convert: (row: TableRow) => T): T[] {
  const rows: T[] = [];
  forEachRow(path, columns, (row) => {
    if (!row.hasBlank()) rows.push(convert(row));
  });
  return rows;
}

function readAccommodations(path: string): Accommodation[] {
  const numbers = ["price", "minimum nights", "maximum occupancy", "review rate number"];
  return readFullRows(path, ["NAME", "city", "room type", "house_rules", ...numbers], (row) => ({
    name: row.text("NAME"),
    city: row.text("city"),
    roomType: row.text("room type"),
    price: row.number("price"),
    minimumNights: row.number("minimum nights"),
    maximumOccupancy: row.number("maximum occupancy"),
    houseRules: row.text("house_rules"),
    rating: row.number("review rate number"),
  }));
}

function readRestaurants(path: string): Restaurant[] {
  const columns = ["Name", "City", "Cuisines", "Average Cost", "Aggregate Rating"];
  return readFullRows(path, columns, (row) => ({
    name: row.text("Name"),
    city: row.text("City"),
    cuisines: row.text("Cuisines").split(/\s*,\s*/),
    averageCost: row.number("Average Cost"),
    rating: row.number("Aggregate Rating"),
  }));
}

function readAttractions(path: string): Attraction[] {
  return readFullRows(path, ["Name", "City", "Address"], (row) => ({
    name: row.text("Name"),
    city: row.text("City"),
    address: row.text("Address"),
  }));
}

/** A pair's first row decides, even when it says that there is no road. */
function readRoads(path: string): Map<string, Map<string, Road | undefined>> {
  const roads = new Map<string, Map<string, Road | undefined>>();
  forEachRow(path, ["origin", "destination", "duration", "distance"], (row) => {
    const [origin, destination] = [row.text("origin"), row.text("destination")];
    const [duration, distance] = [row.text("duration"), row.text("distance")];
    const onward = roads.get(origin) ?? new Map<string, Road | undefined>();
    roads.set(origin, onward);
    if (onward.has(destination)) return;
    if (!distance || !duration || /day/i.test(duration))
      return void onward.set(destination, undefined);
    const kilometres = at("column distance", () => parseKilometres(distance));
    onward.set(destination, { origin, destination, kilometres, duration });
  });
  return roads;
}

function parseKilometres(text: string): number {
  const [, amount, unit = "km"] = /^([^a-z]+)(km|m)?$/i.exec(text) ?? [];
  if (amount) return parseNumber(amount.trim()) / (unit === "m" ? 1000 : 1);
  throw new InputError(`${quote(text)} is not a distance.`, { fix: 'Write it as "1,144 km".' });
}
