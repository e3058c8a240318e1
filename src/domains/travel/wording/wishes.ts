// The phrasings of preferences. See phrasings.ts for the notation.
import * as added from "./added/wishes.js";
import { widenFact, type Phrasings } from "./wordings.js";

export const CUISINE = widenFact(added.CUISINE, {
  notes: [
    "<it> food",
    "{food|cuisine}: <it>",
    "want <it>",
    "<it> for meals",
    "likes <it> food",
    "{eats|dining|meals}: <it>",
    "<it> {cuisine|restaurants|food please}",
  ],
  phrases: [
    "with {some |good |}<it> food",
    "including <it> {meals|restaurants|cuisine}",
    "{featuring|offering|with options for} <it> {cuisine|dining|food}",
  ],
  sentences: [
    "<I> {love|like|enjoy|really like} <it> {food|cuisine}.",
    "<I'd> like to {try|eat|have} {some |}<it>{| food| cuisine}.",
    "{For meals|For food|As for dining}, <I> {prefer|want} <it>.",
    "No holiday is complete without <it> cooking.",
    "Please {include|find|work in} <it> {restaurants|meals|places to eat}.",
    "<I'm> {craving|in the mood for|big on} <it>.",
    "<I'm> {interested in|keen on|hoping for|looking forward to} {trying |}<it> {food|cuisine|cuisines|dishes}.",
    "Food-wise, {it has to be|<I> want|think} <it>.",
    "{<my> favorite food is|<my> preferred cuisines are|<my> cuisine preferences include} <it>.",
    "{There should be|There has to be|Make sure there is|It would be nice to have} {some |good |}<it> {food|dining}.",
    "<I> {could eat|can't get enough of|would happily live on} <it>{| food}.",
    "Dinner ought to be <it> at least once.",
    "{During the trip|Along the way|While there}, <I'd> like to {enjoy|sample|experience|taste} <it> {cuisine|cuisines|meals}.",
    "<I> {must have|need|insist on} <it> {food|restaurants|options}.",
  ],
});

/** By filter or limit. */
export const PREFERENCES: Record<string, Phrasings> = {
  "entire room": widenFact(added.PREFERENCES["entire room"], {
    notes: ["entire {room|home|place}", "whole {place|apartment|house}"],
    phrases: [
      "staying in an entire {room|home|apartment}",
      "with {a whole|an entire} place to stay",
    ],
    sentences: [
      "<I> {need|want|would like} an entire {room|home|apartment}.",
      "<I'd> {like|prefer} {a whole|the whole|an entire} {place|house|apartment}.",
      "{Book|Find|Please book} entire {rooms|homes}{| only}.",
      "Nothing short of a whole flat will do.",
      "<I> want to rent {a whole|an entire} {place|unit}.",
      "<I> {want|need} the {whole|entire} place to <myself>.",
      "{An entire|A whole} {house|home|apartment}{ is a must| would be ideal|, please}.",
      "<I'd> like a place to <myself>, not just a bedroom.",
      "<I> {require|prefer|would prefer} entire rooms{| for the stay}.",
      "{It has to be|Make it|<I'm> after} {an entire|a whole} {place|home|unit}.",
    ],
  }),
  "private room": widenFact(added.PREFERENCES["private room"], {
    notes: ["private {room|rooms}", "own bedroom"],
    phrases: ["staying in {a private room|private rooms}", "with a private room"],
    sentences: [
      "<I> {need|want|would like} {a private room|private rooms}.",
      "A private room {is fine|is a must|would be best}.",
      "<I'd> {like|prefer} a private {room|bedroom}.",
      "Somewhere with <my> own bedroom, please.",
      "{Book|Find|Please book} private rooms{| only}.",
      "<I> {require|prefer|would prefer} private rooms{| for the stay}.",
      "{It has to be|Make it|<I'm> after} a private room.",
      "A room of <my> own is all <I> ask.",
      "{Rooms|The rooms|Accommodations} {should|must} be private.",
    ],
  }),
  "shared room": widenFact(added.PREFERENCES["shared room"], {
    notes: ["shared {room|rooms}", "dorm bed"],
    phrases: ["staying in {a shared room|shared rooms}", "with a shared room"],
    sentences: [
      "<I> {want|would like} {a shared room|shared rooms}.",
      "{Book|Find} a shared room{| to save money| to meet people}.",
      "<I'd> {like|prefer} a {shared room|bed in a dorm}.",
      "Hostel style for <me>, in a shared dorm.",
      "<I> want to share a room{| with other guests}.",
      "<I> {prefer|would prefer|require} shared {rooms|accommodations}.",
      "{It has to be|Make it|<I'm> after} a shared room.",
      "Put <me> in a bunk with other people.",
      "A shared room {keeps it cheap, so book that|is what <I> want}.",
    ],
  }),
  "not shared room": widenFact(added.PREFERENCES["not shared room"], {
    notes: ["no shared {room|rooms}", "non-shared room", "no dorms"],
    phrases: ["with no shared rooms", "in non-shared rooms"],
    sentences: [
      "<I> don't want {a shared room|to share a room|shared rooms}.",
      "{No|Please, no|Avoid|Anything but} shared rooms.",
      "The {room|accommodation} {must not|shouldn't|can't} be shared.",
      "<I> refuse to share a room with strangers.",
      "<I'd> rather not share a room.",
      "<I> {require|prefer|would prefer} {non-shared rooms|rooms that are not shared|not to share rooms}.",
      "Any {kind of room|place} is fine, as long as it {isn't|is not} shared.",
      "Bunking with other guests is out of the question.",
      "{No sharing|No sharing a room|No dorms}{| please| with other people}.",
      "<I'm> not {sharing a room|up for a shared room|comfortable sharing a room}.",
    ],
  }),
  pets: widenFact(added.PREFERENCES.pets, {
    notes: [
      "pet{-| }friendly",
      "pets allowed",
      "bringing a {dog|cat}",
      "{dog|cat} {coming|in tow}",
      "{dogs|pets} ok",
    ],
    phrases: ["with pet-friendly {lodging|stays}", "with <my> {dog|cat|puppy}"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|accept} pets.",
      "<I'm> {bringing|traveling with|taking} {<my>|a|the} {dog|cat|puppy}.",
      "<I> need {pet-friendly lodging|somewhere pet friendly|a place that takes dogs}.",
      "<my> beagle goes wherever <I> go.",
      "{<my>|The} {dog|cat|kitten} is coming{| too| along}.",
      "<I> {have|own} {a dog|a cat|two dogs|pets}{, so that must be allowed| that <I> can't leave behind}.",
      "Pets {need to|must|have to} be {allowed|welcome|permitted}.",
      "<my> four-legged friend needs a bed too.",
      "{<my>|The} {labrador|terrier|poodle|pup|golden retriever|corgi} {comes with <me>|will be joining|is tagging along}.",
      "<I'll> {have|be bringing} <my> {pet|pets|dogs|cats} {along|with <me>}.",
    ],
  }),
  smoking: widenFact(added.PREFERENCES.smoking, {
    notes: ["smoking {allowed|ok|permitted}", "smoker"],
    phrases: ["with lodging that allows smoking"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|permit} smoking.",
      "<I> smoke{|, so that has to be allowed}.",
      "Smoking {needs to|must|should} be {allowed|okay}{| where <I> stay}.",
      "<I> can't get through an evening without a cigarette.",
      "<I> need {a smoking-friendly place|somewhere that's fine with smokers}.",
      "{There's a smoker|There are smokers} {on this trip|staying}, so it {must be allowed|can't be a no-smoking place}.",
      "<I> {need|want|would like} to be able to smoke{| indoors| where <I> stay}.",
      "<I> like to light up after dinner.",
      "<I> {enjoy|like} {a cigar|a smoke} {in the evening|now and then}, so the host has to be okay with it.",
    ],
  }),
  parties: widenFact(added.PREFERENCES.parties, {
    notes: ["parties {allowed|ok}", "party-friendly"],
    phrases: ["with lodging that allows parties"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|permit} parties.",
      "<I> {plan|want|hope} to {throw|host|have} a party{| there| one night}.",
      "Parties {need to|must|should} be {allowed|okay}.",
      "There will be a birthday bash at the rental.",
      "<I> need a party-friendly {place|rental}.",
      "<I'm> {throwing|hosting|planning} a {party|little party|big party} {at the place|where <I> stay|one evening}.",
      "<I> {need|want|would like} to be {able|allowed} to {party|host parties|throw parties}{| there}.",
      "Expect loud music and dancing at the house.",
      "The {host|owner} {has to|must|should} be {okay|fine|cool} with {a party|parties}.",
    ],
  }),
  "children under 10": widenFact(added.PREFERENCES["children under 10"], {
    notes: ["{kid|child}-friendly", "children under 10 allowed", "young kids ok"],
    phrases: ["with lodging that {allows|suits} children under {10|ten}"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|accept} children under {10|ten}.",
      "{A toddler|A baby|<my> little one} will be staying {too|with <me>}.",
      "<I> need {somewhere kid-friendly|a place that takes young children|child-friendly lodging}.",
      "The hosts have to be fine with a preschooler.",
      "{Young kids|Small children|Kids under 10} {must|need to} be {welcome|allowed}.",
      "{<my>|The} {4|5|6|7|three|five|eight}-year-old is coming, so {kids|children} {must|have to} be {allowed|welcome}.",
      "{The rooms|Accommodations|It} {should|must|needs to} be {suitable for|okay for|open to} {children under 10|young children|little kids}.",
      "There's a first grader among the guests.",
      "<I'm> {traveling with|bringing} {young children|children under 10|little kids|a toddler}.",
      "{<my>|The} {kids are|youngest is} {still little|under ten|under 10}, so the place has to take children.",
    ],
  }),
  visitors: widenFact(added.PREFERENCES.visitors, {
    notes: ["visitors {allowed|ok}", "guests allowed"],
    phrases: ["with lodging that allows visitors"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|permit} visitors.",
      "<I> {want|plan|would like} to have {friends|people|guests} over.",
      "Visitors {need to|must|should} be {allowed|okay|welcome}.",
      "A cousin is going to drop by where <I'm> staying.",
      "{Some local friends|Relatives} will {come over|stop by}.",
      "<I'm> {expecting|planning on having|going to have} {visitors|some visitors|company over}.",
      "<I> {need|want|would like} to be {able|allowed} to {have visitors|invite people over|receive guests}.",
      "An old classmate will call on <me> at the rental.",
      "{Family|Friends|Some old friends} {in the area|who live there} will be visiting <me> at the place.",
      "The {host|owner} {has to|must|should} be {okay|fine|cool} with {visitors|outside guests}.",
    ],
  }),
  "no flight": widenFact(added.PREFERENCES["no flight"], {
    notes: [
      "no {flights|flying|planes}",
      "ground travel only",
      "{not|won't be|avoid} flying",
      "{transport|travel}: no {flights|air travel}",
    ],
    phrases: [
      "without {flying|any flights}",
      "with no flights",
      "{avoiding|that avoids|that doesn't involve} {flights|air travel|planes}",
    ],
    sentences: [
      "<I> {don't want to|won't|can't|would rather not} fly.",
      "{No|Please, no|Avoid|Please avoid} {flights|planes|air travel}.",
      "<I'm> {afraid|scared|terrified} of flying.",
      "Keep <me> on the ground the whole way.",
      "{Flying is|Planes are|Flights are} {out|not an option|off the table}.",
      "<I> {hate|can't stand} {flying|planes|airports}.",
      "<I> {prefer|would prefer|plan} not to {fly|take any flights|travel by air}.",
      "No airports for <me> this time.",
      "<I> {don't do|never get on|won't get on} {planes|airplanes}.",
      "{The plan|The trip|Transportation} {should not|shouldn't|must not} {include|involve} {flights|any flying|air travel}.",
      "<I> {get sick|get nervous|panic} on planes, so no flights.",
      "It has to be overland from start to finish.",
      "<I'd> {like|prefer} to avoid {flying|flights|airline travel}.",
    ],
  }),
  "no self-driving": widenFact(added.PREFERENCES["no self-driving"], {
    notes: [
      "no {driving|self-driving}",
      "won't drive",
      "{not|avoid} driving",
      "{transport|travel}: no {self-driving|rental car}",
    ],
    phrases: [
      "without {driving|self-driving}",
      "with no {driving|self-driving}",
      "{avoiding|that avoids|that doesn't involve} {self-driving|driving}",
    ],
    sentences: [
      "<I> {don't want to|won't|can't|would rather not|don't} drive.",
      "{No|Please, no|Avoid|Please avoid} {driving|self-driving}.",
      "<I> don't have a {license|driver's license|car}.",
      "Don't put <me> behind the wheel.",
      "{Driving|Self-driving} is {out|not an option|off the table}.",
      "<I> {hate|can't stand} driving.",
      "<I> {prefer|would prefer|plan} not to {drive|self-drive|drive <myself>}.",
      "Someone else has to do the steering.",
      "{<I> never learned to drive|<I> won't be driving|<I'm> not driving}{| on this trip| anywhere}.",
      "{The plan|The trip|Transportation} {should not|shouldn't|must not} {include|involve} {self-driving|any driving|a rental car}.",
      "<I'm> not {planning|going|willing} to {self-drive|drive|rent a car}.",
      "<my> license has expired.",
      "<I'd> {like|prefer} to avoid {driving|self-driving|driving <myself>}.",
    ],
  }),
};

/** `<it>` is dishes, which stand for their cuisines. */
export const MEALS: Phrasings = {
  notes: ["{want|need|craving} <it>", "{food|eats}: <it>"],
  phrases: ["with {plenty of|some good|lots of} <it>"],
  sentences: [
    "<I'm> {craving|hungry for|dreaming of} <it>.",
    "<I> {want|need|would love|have} to {eat|get|find} {some |good |}<it>.",
    "{Make sure there's|There had better be|Please work in} {some |good |}<it>.",
    "Feed <me> <it> and <I'll> be happy.",
    "<I> {love|can't go without|live for} <it>.",
  ],
};

export const DISHES: Record<string, string> = {
  Chinese: "{dim sum|dumplings|Peking duck|chow mein}",
  American: "{burgers|barbecue|diner food|burgers and fries}",
  Italian: "{pasta|pizza|risotto|lasagna}",
  Mexican: "{tacos|burritos|enchiladas}",
  Indian: "{curry|biryani|tikka masala|curry and naan}",
  Mediterranean: "{falafel|hummus|gyros}",
  French: "{crepes|croissants|coq au vin}",
};

/** `<it>` is a place to stay, such as "a private room that allows pets". */
export const LODGING = widenFact(added.LODGING, {
  notes: ["<it>", "{lodging|stay|accommodation|room}: <it>", "{need|want} <it>"],
  phrases: ["with <it>", "staying in <it>", "{that includes|including} <it>"],
  sentences: [
    "<I> {need|want|require|would like|prefer} <it>.",
    "<I'd> {like|prefer|love} to stay in <it>.",
    "{For lodging|As for accommodation|For the stay|Regarding where <I> sleep}, <I> {need|want|prefer|require} <it>.",
    "Nothing but <it> is going to work.",
    "{Please book|Find <me>|Look for|Make sure to get} <it>.",
    "<I'm> {looking for|after|hoping for} <it>.",
    "{It's important|It is essential|It matters} that <I> {get|have|stay in} <it>.",
  ],
});

export const ROOMS: Record<string, { one: string; many: string }> = {
  any: { one: "{place|rental|room|property}", many: "{accommodations|places|rooms|lodgings}" },
  "entire room": {
    one: "{entire|whole} {place|home|apartment|house}",
    many: "entire {rooms|rooms|homes|apartments}",
  },
  "private room": { one: "private {room|room|bedroom}", many: "private rooms" },
  "shared room": { one: "shared room", many: "shared rooms" },
  "not shared room": { one: "non-shared room", many: "{non-shared|unshared} rooms" },
};

/** What a house rule lets in, and the word for a place that does. */
export const ALLOWED: Record<string, { noun: string; adjective: string }> = {
  pets: { noun: "{pets|pets|dogs|cats}", adjective: "{pet|dog}-friendly" },
  smoking: { noun: "smoking", adjective: "{smoking|smoker}-friendly" },
  parties: { noun: "parties", adjective: "party-friendly" },
  "children under 10": {
    noun: "{children under 10|children under ten|young kids|small children}",
    adjective: "{kid|child}-friendly",
  },
  visitors: { noun: "visitors", adjective: "visitor-friendly" },
};
