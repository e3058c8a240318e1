// `{a|b}` is a choice and `<name>` a value. Of every eight phrasings in a list, the fourth and the
// eighth are held out (see `phrasingsFor`), so add new ones at the end.

/** The three ways to state a fact. */
export interface Phrasings {
  /** A note on its own, as in a list. */
  notes: readonly string[];
  /** Words that follow "a trip". */
  phrases: readonly string[];
  sentences: readonly string[];
}

export const ORIGIN: Phrasings = {
  notes: [
    "from <it>",
    "{origin|start|home}: <it>",
    "{leaving|departing|out of} <it>",
    "based in <it>",
    "start in <it>",
  ],
  phrases: [
    "from <it>",
    "{starting|beginning} {in|from} <it>",
    "{leaving|departing} {from |}<it>",
    "that sets out from <it>",
    "out of <it>",
    "{originating|that starts} in <it>",
  ],
  sentences: [
    "<I> live in <it>.",
    "<I'll> be {leaving|starting|coming|traveling} from <it>.",
    "{Home is|<my> home base is|The starting point is} <it>.",
    "<it> is where <I'll> be setting off.",
    "<I'm> {based |}in <it>{| right now| at the moment}.",
    "{It|The trip} {starts|starts and ends|begins} in <it>.",
    "<I> {leave|depart|start} from <it>.",
    "<I'd> head out from <it>.",
    "<I> need {a break from|to get out of|to escape} <it>{| for a bit}.",
  ],
};

export const DESTINATION: Phrasings = {
  notes: [
    "to <it>",
    "{destination|where|going to}: <it>",
    "{visit|visiting|see} <it>",
    "bound for <it>",
    "going to <it>",
  ],
  phrases: [
    "to <it>",
    "{visiting|covering} <it>",
    "{heading|going|traveling} to <it>",
    "that takes in <it>",
    "to <it>",
    "{ending up in|with time in|to see} <it>",
  ],
  sentences: [
    "<I> want to {visit|see|go to} <it>.",
    "<I'd> {like|love} to {visit|explore|get to} <it>.",
    "{The plan is|The idea is|The destination is} <it>.",
    "<I've> set <my> heart on <it>.",
    "<I'm> {headed|going|off} to <it>.",
    "{Take|Get} <me> to <it>.",
    "<I'm> {thinking|thinking of|keen on|hoping to see} <it>.",
    "On the wish list: <it>.",
    "<I> {have|need} to be in <it>.",
  ],
};

export const DEPARTURE: Phrasings = {
  notes: [
    "<it>",
    "{leaving|depart|starting} <it>",
    "{date|start date|when}: <it>",
    "outbound <it>",
    "on <it>",
  ],
  phrases: [
    "{starting|beginning} {on |}<it>",
    "{leaving|departing} {on |}<it>",
    "on <it>",
    "that kicks off on <it>",
    "with a {start|departure} date of <it>",
  ],
  sentences: [
    "<I> {leave|depart|head out} on <it>.",
    "<I'd> like to {leave|start|go|set off} on <it>.",
    "{The start date|The departure date|The first day|Departure} is <it>.",
    "<it> is the day <I> hit the road.",
    "<I'm> {free|off work|available} {from|starting} <it>.",
    "{It|The trip} {should start|starts|begins} on <it>.",
    "<I'll> be {leaving|traveling|setting out} {on |}<it>.",
    "Circle <it> as the day it all begins.",
  ],
};

export const DATE_RANGE: Phrasings = {
  notes: ["<it>", "dates: <it>"],
  phrases: ["<it>"],
  sentences: [
    "<I'll> be {away|traveling|gone} <it>.",
    "The {dates are|trip runs} <it>.",
    "<I> {have time off|can travel|want to go} <it>.",
    "<my> calendar is clear <it>.",
    "{It's|It would be} <it>.",
  ],
};

export const RETURN_DATE: Phrasings = {
  notes: ["{back|return|returning|home} <it>"],
  phrases: ["{returning|coming back|ending} on <it>"],
  sentences: [
    "<I> {need|have|want} to be {back|home} on <it>.",
    "<I> {come back|return|head home} on <it>.",
    "The last day is <it>.",
    "It all wraps up on <it>.",
    "The return date is <it>.",
  ],
};

export const LENGTH: Phrasings = {
  notes: ["<it>", "{length|duration}: <it>", "for <it>", "<it> all told", "<it> total"],
  phrases: ["for <it>", "lasting <it>", "{over|spanning} <it>", "that runs <it>", "of <it>"],
  sentences: [
    "{It|The trip} {should last|lasts|will be} <it>.",
    "<I> have <it>{| off| to spare| in total}.",
    "<I'll> be {away|gone|traveling} for <it>.",
    "All in all it comes to <it>.",
    "{Make it|Plan for|Let's say} <it>.",
    "<I> can {only |}{get away|stay|go} for <it>.",
    "<it> {is what <I> have in mind|should be enough|in all}.",
    "<I've> set aside <it>.",
  ],
};

export const PEOPLE: Phrasings = {
  notes: ["<it>", "for <it>", "{who|travelers|party}: <it>", "booking for <it>"],
  phrases: ["for <it>", "for <it>", "{that suits|meant for} <it>"],
  sentences: [
    "{It's|It is|This is} for <it>.",
    "{It'll|It will|It's going to} be <it>.",
    "{Plan|Book it|Please plan} for <it>.",
    "As for who is coming, that's <it>.",
    "{It's|That's} <it>{| going| traveling| this time}.",
    "Count on <it>.",
  ],
};

export const BUDGET: Phrasings = {
  notes: [
    "budget{:|} <it>",
    "<it> {budget|max|total}",
    "{max|under|up to} <it>",
    "<it> ceiling",
    "<it> to spend",
  ],
  phrases: [
    "{with|on} a budget of <it>",
    "for {no more than|at most|under} <it>",
    "{within|on} a <it> budget",
    "that stays below <it>",
    "with <it> to spend",
    "costing {up to|less than} <it>",
  ],
  sentences: [
    "{<my>|The|The total} budget is {|set at |about }<it>.",
    "<I> can {spend|afford} {up to |}<it>.",
    "{Keep it|Please keep it|It has to stay|Keep the total} {under|within} <it>.",
    "<it> is as far as the wallet stretches.",
    "<I've> {got|saved|saved up|put aside} <it> for {it|this|everything}.",
    "<I> {can't|don't want to} {go over|spend more than} <it>.",
    "<it> is {the|<my>} {limit|maximum|cap}{|, all in}.",
    "Everything together mustn't top <it>.",
    "<I> have <it> to {spend|work with|play with}.",
  ],
};

export const CUISINE: Phrasings = {
  notes: ["<it> food", "{food|cuisine}: <it>", "want <it>", "<it> for meals", "likes <it> food"],
  phrases: ["with {some |good |}<it> food", "including <it> {meals|restaurants|cuisine}"],
  sentences: [
    "<I> {love|like|enjoy|really like} <it> {food|cuisine}.",
    "<I'd> like to {try|eat|have} {some |}<it>{| food| cuisine}.",
    "{For meals|For food|As for dining}, <I> {prefer|want} <it>.",
    "No holiday is complete without <it> cooking.",
    "Please {include|find|work in} <it> {restaurants|meals|places to eat}.",
    "<I'm> {craving|in the mood for|big on} <it>.",
  ],
};

/** By filter or limit. */
export const PREFERENCES: Record<string, Phrasings> = {
  "entire room": {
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
    ],
  },
  "private room": {
    notes: ["private {room|rooms}", "own bedroom"],
    phrases: ["staying in {a private room|private rooms}", "with a private room"],
    sentences: [
      "<I> {need|want|would like} {a private room|private rooms}.",
      "A private room {is fine|is a must|would be best}.",
      "<I'd> {like|prefer} a private {room|bedroom}.",
      "Somewhere with <my> own bedroom, please.",
      "{Book|Find|Please book} private rooms{| only}.",
    ],
  },
  "shared room": {
    notes: ["shared {room|rooms}", "dorm bed"],
    phrases: ["staying in {a shared room|shared rooms}", "with a shared room"],
    sentences: [
      "<I> {want|would like} {a shared room|shared rooms}.",
      "{Book|Find} a shared room{| to save money| to meet people}.",
      "<I'd> {like|prefer} a {shared room|bed in a dorm}.",
      "Hostel style for <me>, in a shared dorm.",
      "<I> want to share a room{| with other guests}.",
    ],
  },
  "not shared room": {
    notes: ["no shared {room|rooms}", "non-shared room", "no dorms"],
    phrases: ["with no shared rooms", "in non-shared rooms"],
    sentences: [
      "<I> don't want {a shared room|to share a room|shared rooms}.",
      "{No|Please, no|Avoid|Anything but} shared rooms.",
      "The {room|accommodation} {must not|shouldn't|can't} be shared.",
      "<I> refuse to share a room with strangers.",
      "<I'd> rather not share a room.",
    ],
  },
  pets: {
    notes: ["pet{-| }friendly", "pets allowed", "bringing a {dog|cat}"],
    phrases: ["with pet-friendly {lodging|stays}", "with <my> {dog|cat|puppy}"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|accept} pets.",
      "<I'm> {bringing|traveling with|taking} {<my>|a|the} {dog|cat|puppy}.",
      "<I> need {pet-friendly lodging|somewhere pet friendly|a place that takes dogs}.",
      "<my> beagle goes wherever <I> go.",
      "{<my>|The} {dog|cat|kitten} is coming{| too| along}.",
    ],
  },
  smoking: {
    notes: ["smoking {allowed|ok|permitted}", "smoker"],
    phrases: ["with lodging that allows smoking"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|permit} smoking.",
      "<I> smoke{|, so that has to be allowed}.",
      "Smoking {needs to|must|should} be {allowed|okay}{| where <I> stay}.",
      "<I> can't get through an evening without a cigarette.",
      "<I> need {a smoking-friendly place|somewhere that's fine with smokers}.",
    ],
  },
  parties: {
    notes: ["parties {allowed|ok}", "party-friendly"],
    phrases: ["with lodging that allows parties"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|permit} parties.",
      "<I> {plan|want|hope} to {throw|host|have} a party{| there| one night}.",
      "Parties {need to|must|should} be {allowed|okay}.",
      "There will be a birthday bash at the rental.",
      "<I> need a party-friendly {place|rental}.",
    ],
  },
  "children under 10": {
    notes: ["{kid|child}-friendly", "children under 10 allowed", "young kids ok"],
    phrases: ["with lodging that {allows|suits} children under {10|ten}"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|accept} children under {10|ten}.",
      "{A toddler|A baby|<my> little one} will be staying {too|with <me>}.",
      "<I> need {somewhere kid-friendly|a place that takes young children|child-friendly lodging}.",
      "The hosts have to be fine with a preschooler.",
      "{Young kids|Small children|Kids under 10} {must|need to} be {welcome|allowed}.",
    ],
  },
  visitors: {
    notes: ["visitors {allowed|ok}", "guests allowed"],
    phrases: ["with lodging that allows visitors"],
    sentences: [
      "{The place|The accommodation|Wherever <I> stay} {must|has to|should} {allow|permit} visitors.",
      "<I> {want|plan|would like} to have {friends|people|guests} over.",
      "Visitors {need to|must|should} be {allowed|okay|welcome}.",
      "A cousin is going to drop by where <I'm> staying.",
      "{Some local friends|Relatives} will {come over|stop by}.",
    ],
  },
  "no flight": {
    notes: ["no {flights|flying|planes}", "ground travel only"],
    phrases: ["without {flying|any flights}", "with no flights"],
    sentences: [
      "<I> {don't want to|won't|can't|would rather not} fly.",
      "{No|Please, no|Avoid|Please avoid} {flights|planes|air travel}.",
      "<I'm> {afraid|scared|terrified} of flying.",
      "Keep <me> on the ground the whole way.",
      "{Flying is|Planes are|Flights are} {out|not an option|off the table}.",
      "<I> {hate|can't stand} {flying|planes|airports}.",
    ],
  },
  "no self-driving": {
    notes: ["no {driving|self-driving}", "won't drive"],
    phrases: ["without {driving|self-driving}", "with no {driving|self-driving}"],
    sentences: [
      "<I> {don't want to|won't|can't|would rather not|don't} drive.",
      "{No|Please, no|Avoid|Please avoid} {driving|self-driving}.",
      "<I> don't have a {license|driver's license|car}.",
      "Don't put <me> behind the wheel.",
      "{Driving|Self-driving} is {out|not an option|off the table}.",
      "<I> {hate|can't stand} driving.",
    ],
  },
};
