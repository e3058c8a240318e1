import { CUISINES, HOUSE_RULES, ROOM_TYPES, TRANSPORT_LIMITS } from "./slots.js";

/** What a prompted agent is told, and a tuned one learns. */
export const GUIDANCE = {
  clarification: `A trip needs six details: the city of departure, the destinations with the day of arrival in each, the departure date, the number of days, the number of people, and the budget. Ask for one that the user has not given.
A detail is impossible when the results rule it out:
- the destination, when some leg has neither a road nor flights;
- the accommodation wishes, when a stop has no rooms;
- a cuisine, when a stop does not serve it;
- a refusal to fly, when some leg has no road;
- the budget, when it is below the estimate.
A leg that has a road or flights is fine. Ask for missing details before impossible ones, and about a low budget last.`,

  execution: `1. For each stop: AccommodationSearch, RestaurantSearch and AttractionSearch.
2. If you know the home city and the stops, for each leg (out, onward and home): DistanceMatrix by "taxi"; DistanceMatrix by "self-driving", unless the user won't drive; and FlightSearch, unless they won't fly or the dates are unknown.
3. BudgetEstimator, if you know the home city, the stops, the dates and the number of people.
The dates are known once the departure date, the number of days and the stops all are. Day 1 is the departure date. The leg to a stop is on that stop's day, and the leg home is on the last day.`,

  state: `dest lists each stop with its day of arrival, where day 1 is the departure date. people_number includes the user. budget is in dollars.
housing is a list from: ${[...ROOM_TYPES, ...HOUSE_RULES].join(", ")}. The last five say what the room must allow.
cuisine is a list from: ${CUISINES.join(", ")}.
transportation is one of: ${TRANSPORT_LIMITS.join(", ")}.`,
};
