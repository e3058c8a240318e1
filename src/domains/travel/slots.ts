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

export const SLOTS: readonly Slot[] = [
  {
    name: "org",
    label: "the city of departure",
    keywords: ["origin", "from", "departure city", "starting point", "starting city", "home city"],
    example: "Chicago",
  },
  {
    name: "dest",
    label: "the destinations",
    keywords: ["destination", "destinations", "visit", "stop", "stops", "cities", "go", "headed"],
    example: ["Denver on day 1"],
  },
  {
    name: "days",
    label: "the length of the trip",
    keywords: ["how long", "how many days", "duration", "length", "nights"],
    example: 3,
  },
  {
    name: "departure_date",
    label: "the departure date",
    keywords: ["date", "dates", "when", "what day", "which day"],
    example: "2022-03-01",
  },
  {
    name: "people_number",
    label: "the number of travellers",
    keywords: ["people", "travellers", "travelers", "group", "party", "how many of you", "alone"],
    example: 2,
  },
  {
    name: "budget",
    label: "the budget",
    keywords: ["budget", "spend", "how much", "money", "afford"],
    example: 2000,
  },
  {
    name: "housing",
    label: "the kind of accommodation",
    keywords: ["accommodation", "room", "rooms", "lodging", "hotel", "housing", "place to stay"],
  },
  {
    name: "cuisine",
    label: "the cuisines",
    keywords: ["cuisine", "cuisines", "food", "eat", "restaurant", "restaurants"],
  },
  {
    name: "transportation",
    label: "the means of travel",
    keywords: ["transport", "transportation", "flying", "fly", "driving", "drive"],
  },
];
