import type { Step } from "../../core/call.js";
import type { Gap } from "../../core/task.js";
import { listOf, withCommas } from "../../core/text.js";
import { blockedLegs, emptySteps, estimateStep, isUnknownCity } from "./evidence.js";
import { stopsOf, type Trip } from "./trip.js";

const ASK_MISSING: Record<string, string> = {
  org: "Which city are you leaving from?",
  dest: "Which cities would you like to visit, and on which day of the trip is each?",
  days: "How many days should the trip last?",
  departure_date: "What date would you like to leave?",
  people_number: "How many people are going?",
  budget: "What is your budget for the trip?",
};

const ASK_AGAIN: Record<string, string> = {
  org: "Which other city could you leave from?",
  dest: "Which destination would you like instead?",
  days: "How many days should the trip last?",
  housing: "What other accommodation would work?",
  cuisine: "Which cuisine would you like instead?",
  transportation: "Could you change your transport preference?",
  budget: "Can you raise your budget?",
};

export function question({ slot, kind }: Gap, trip: Trip, evidence: readonly Step[]): string {
  const ask = (kind === "missing" ? ASK_MISSING[slot] : undefined) ?? ASK_AGAIN[slot];
  const failure = kind === "infeasible" ? whatFailed(slot, trip, evidence) : undefined;
  return [failure, ask ?? ASK_MISSING[slot]].filter(Boolean).join(" ");
}

function whatFailed(slot: string, trip: Trip, evidence: readonly Step[]): string {
  const [leg] = blockedLegs(trip, evidence);
  const route = leg && `between ${leg.origin} and ${leg.destination}`;
  const [noRooms] = emptySteps(evidence, "AccommodationSearch");
  const [noMeals] = emptySteps(evidence, "RestaurantSearch");
  const unknown = stopsOf(trip).find(({ city }) => isUnknownCity(city, evidence));
  const cost = estimateStep(evidence)?.data.cost;

  if (slot === "org" && trip.org) return `I don't know ${trip.org}.`;
  if (slot === "days") return "The trip would end before you reach your last stop.";
  if (slot === "dest" && unknown) return `I don't know ${unknown.city}.`;
  if (slot === "dest" && route) return `I found no way to travel ${route}.`;
  if (slot === "dest") return "One of your stops has too little on offer for this trip.";
  if (slot === "transportation" && route) return `There is no road ${route}, so it takes flying.`;
  if (slot === "housing" && noRooms)
    return `No room in ${String(noRooms.args.city)} fits your wishes.`;
  if (slot === "cuisine" && noMeals) {
    const cuisines = listOf(noMeals.data.missing as string[], "or");
    return `No restaurant in ${String(noMeals.args.city)} serves ${cuisines} food.`;
  }
  if (slot === "budget" && typeof cost === "number") {
    return `The trip costs at least $${withCommas(cost)}, which is over your budget.`;
  }
  return "That can't be arranged.";
}
