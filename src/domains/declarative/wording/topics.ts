// Other words for what assistants are most often asked about. A tool on any other topic is worded
// from its own name and description alone.
import { singular } from "./words.js";

export interface Topic {
  /** Other nouns for the thing. */
  nouns: readonly string[];
  /** What one does with the thing, once it is found or booked. */
  verbs: readonly string[];
  /** What a user wants to do, where the tool finds, shows or books the thing. */
  wishes: readonly string[];
  /** Whole questions to the same end, without their question mark. */
  questions: readonly string[];
  /** Remarks that lead up to such a request. */
  reasons: readonly string[];
}

/** Each row is: markers; nouns; wishes; questions; reasons; verbs. Cells may be left off the end. */
const TABLE = [
  "restaurant; place to eat, (dinner|lunch) (spot|place), eatery, place; eat out, (get|grab) (something to eat|a bite|some food), go out (to eat|for (dinner|lunch)), find somewhere to (eat|dine), (have|get) (dinner|lunch); where (can|should) (I|we) eat; I'm (hungry|starving), I don't feel like cooking; eat at, go to, try",
  "hotel; place to stay, hotel room, room; stay somewhere, stay the night; where can I stay; I have a trip coming up; stay at, book",
  "apartment flat house property; apartment, (place|new place) to live, (rental|home|place to rent); (rent|move into) a (new |)(place|apartment), move; ; I'm (moving|planning to move|relocating), my lease is (up|ending); rent, move into, get",
  "doctor physician; (doctor|physician), specialist; (see|visit|consult) a doctor, get a checkup; ; I'm not feeling well, I (feel|have been) sick, I have a health (problem|issue); see, visit, consult",
  "dentist; dental clinic; see a dentist, get my teeth checked; ; my tooth hurts; see, visit",
  "salon stylist barber; hair salon, hairdresser; get a haircut; ; my hair is getting long",
  "taxi cab ride; cab, taxi, (ride|cab ride|lift); (call|get|book) a (cab|taxi); ; I (have|need) to (get|go) somewhere, I don't want to drive; call, take, catch",
  "bus coach; bus, bus (ticket|trip|ride), seat on a bus; (take|catch|ride) (a|the) bus, (travel|go|get there) by bus; (what|which) buses (are there|run|go); I'm (planning|taking|going on) a trip, I'm (going|heading) out of town; take, catch, get",
  "train; train (ticket|trip); (take|catch) (a|the) train, travel by train; which trains run; I'm planning a trip; take, catch",
  "car vehicle; (car|vehicle), (rental car|car rental), car to rent; (rent|hire) a (car|vehicle); what (cars|rentals) are available; I need (something to drive|a way to get around), I'll be traveling; rent, rent, hire, pick up",
  "weather forecast; (weather|weather forecast), (forecast|weather report|temperature); know (what the weather (is|will be) like|if it will rain); (what's|what will be) the weather like, how('s| is| will be) the weather, (will it|is it going to) (rain|be (hot|cold|sunny|nice)), how (hot|cold|warm) (is it|will it be); I'm (planning|thinking of) (a day out|a trip), I don't know what to wear",
  "balance; (balance|account balance), (bank balance|account|funds); (know|see|check|find out) how much (money |)I have; how much (money |)(do I have|is there|have I got)( left|); I have (some bills to pay|shopping to do), I'm going over my finances",
  "movie film; movie, film; (see|watch) a (movie|film); what's (showing|playing); I'm bored",
  "song music track; song, track; listen to (something|some music); ; it's too quiet",
  "event concert; event, thing to do; go out; what's (on|happening); I'm bored",
  "attraction sight; attraction, place to visit; go sightseeing; what's worth seeing; I have some free time",
  "appointment meeting; appointment, meeting",
  "reservation booking; reservation, booking",
  "product item; product, item",
  "order purchase; order, purchase",
  "package parcel shipment; package, parcel, delivery",
  "payment; payment, transfer",
  "invoice bill; invoice, bill",
  "email mail; email, message",
  "reminder; reminder, alert",
  "task todo; task, to-do",
  "news; news, headlines; catch up on the news; what's in the news; ",
  "recipe; recipe, dish to make; cook something; what can I cook; I'm hungry",
  "job; job, opening, position; ; who is hiring; I'm between jobs",
  "directory folder; directory, folder",
  "repository repo; repository, repo",
  "document doc; document, doc",
  "photo image picture; photo, image, picture",
  "customer client; customer, client",
];

const TOPICS = new Map(
  TABLE.flatMap((row) => {
    const [markers = [], nouns = [], wishes = [], questions = [], reasons = [], verbs = []] = row
      .split(";")
      .map((cell) => cell.split(",").flatMap((item) => item.trim() || []));
    const topic: Topic = { nouns, verbs, wishes, questions, reasons };
    return (markers[0] ?? "").split(" ").map((marker) => [marker, topic] as const);
  }),
);

/** The topic of a noun phrase, by its last word. */
export function topicOf(phrase: string): Topic | undefined {
  return TOPICS.get(singular(phrase.slice(phrase.lastIndexOf(" ") + 1)));
}
