// What people say that gives no value. A model must learn to hear nothing in it.
import * as added from "./added/remarks.js";
import { widen, widenEach } from "./wordings.js";

export const GREETINGS = [
  "{Hi|Hello|Hey}{!|.| there!}",
  "Good {morning|afternoon|evening}!",
  "{Hi|Hello}, <I> hope you can help.",
  "Greetings from a very excited traveler!",
  "{Okay|Right|So}, here goes.",
  "{Hiya|Howdy|Yo|Morning|Hey hey}{!|,| —}",
  "{Quick question|Long shot|Bit last minute}{:| —|, but here it is.}",
];

/** Some hold a number, a day or a person, so that a model learns which of those matter. */
export const ASIDES = widen(added.ASIDES, [
  "<I> haven't had a proper break in {ages|two years|18 months}.",
  "Work has been {exhausting|hectic|crazy} lately.",
  "<I've> never been {there|to that part of the country} before.",
  "A neighbor swears by your suggestions.",
  "It's {to celebrate a promotion|for a 40th birthday|a long overdue treat}.",
  "<I> {like museums and long walks|enjoy taking photos|don't mind early mornings}.",
  "{Nothing fancy|No need for luxury|<I'm> not fussy}.",
  "Last time <I> left the planning far too late.",
  "<I'm> {so excited|really looking forward to it|terrible at planning}!",
  "Hopefully the weather {holds|is good}.",
  "<I> just {finished exams|wrapped up a huge project|retired after 30 years|changed jobs}.",
  "The kitchen is being redone, so the timing is perfect.",
  "{My sister|My boss|A coworker|My doctor} {keeps telling me to take a break|went last year and loved it}.",
  "It's for {a wedding|a reunion|a conference|a 10th anniversary|a graduation|a concert}.",
  "Please {include|cover|suggest} {meals, attractions and accommodation|things to see and places to eat|transport and lodging}.",
  "Winter has felt endless this year.",
  "<I'm> {into|a fan of|curious about} {history|hiking|live music|architecture|local markets}.",
  "<I> {really |badly |}need a change of scenery.",
]);

/** These name the origin again, last of all the cities, where it could be taken for a stop. */
export const HOMECOMINGS = widen(added.HOMECOMINGS);

export const CLOSINGS = [
  "{Thanks|Thank you|Thanks so much|Many thanks}{!|.}",
  "What {do|would} you {suggest|recommend}?",
  "Can you {make that work|help|put something together}?",
  "Much obliged.",
  "Let <me> know what you {find|come up with}.",
  "{Is that doable|Any ideas|Sound possible|What have you got}?",
  "{Cheers|Appreciate it|Thanks in advance|Go wild}{!|.}",
];

/** By slot, for when the request gives it no value: it is undecided, or makes no difference. */
export const NON_ANSWERS = widenEach(added.NON_ANSWERS, {
  org: [
    "<I'll> be {leaving|coming} from home.",
    "<I> {need|want} to get out of {town|here|the city}.",
  ],
  dest: [
    "<I> haven't {picked|decided on|chosen} {a destination|where to go|the place} yet.",
    "{Somewhere|Anywhere|Someplace} {new|warm|fun|different} would be {nice|great}.",
    "{Not sure|No idea|Still debating} where{| to| yet}.",
    "The map is still wide open.",
  ],
  departure_date: [
    "<I> haven't {picked|settled on|fixed} {the dates|a date} yet.",
    "{Sometime|Probably|Ideally} {soon|this spring|in the spring|in March|next month}.",
    "{The dates are|The timing is} {flexible|up in the air|to be confirmed}.",
    "The calendar needs checking first.",
  ],
  days: [
    "{Not sure|<I> don't know|<I> haven't decided} {how long|how many days}{| yet}.",
    "<I'd> like to {be away|stay|be gone} for {a few days|a while|a bit|several days}.",
  ],
  people_number: [
    "{Not sure|<I> don't know} {who's coming|how many are going} yet.",
    "{A few|Some|Several} {friends|relatives|others} {might come|may join|are interested}.",
  ],
  budget: [
    "<I> haven't {worked out|set|thought about} {a budget|the money} yet.",
    "<I'd> like to keep it {affordable|cheap|reasonable}.",
    "{Money is a bit tight|<I'm> on a budget|Nothing too expensive}.",
    "The finances still need a look.",
  ],
  housing: [
    "Any {room|kind of lodging|accommodation} is fine.",
    "<I> {don't care|don't mind} where <I> {sleep|stay}.",
    "There are no {special|specific|particular} {requirements|constraints|preferences} {for accommodation|on room type or house rules}.",
  ],
  cuisine: [
    "<I'll> eat anything.",
    "No {food|cuisine|dietary} {preferences|restrictions}.",
    "<I> {love trying|want to try|enjoy} {local food|new restaurants|good food}.",
  ],
  transportation: [
    "{Flying or driving|Plane or car|Any transport} is fine.",
    "<I'm> {happy|fine|willing} to {fly|drive|fly or drive}.",
    "<I> have no {preference|restrictions} on {transportation|how <I> get there}.",
  ],
});
