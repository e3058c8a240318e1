// Places, dates and times are said without their label, as in "in Reno". One whose label says more
// than "city" or "date", such as a date of birth, has no templates here.
import type { Traits } from "./traits.js";
import { only } from "./words.js";

const BY_LABEL = `
  say: The {label} (is|is|should be) {value}.
  ask: (What is|What's|Can you tell me) the {label}?`;
/** Such a date or time is not when the thing takes place. */
const OTHER_OCCASION =
  /birth|due|deadline|expir|issu|purchas|creat|updat|modif|before|after|zone|delivery/;

export function placeTemplates({ event, label, isWish, isJourney }: Traits): string {
  if (!event || label === "location") {
    const noun = /^(city|town|location|area|region|place|neighbou?rhood)(?: name| of .*)?$/.exec(
      label,
    )?.[1];
    return only(
      noun && isWish,
      `tail: (in|in|in|in|near) {value}
      say: (I'm|I'll be|We're) in {value}.
      say: (Please |)(look|search) (in|in|around) {value}.
      say: (I'm (interested in|thinking of)|The (${noun}|location) is) {value}.
      answer: (In|In|Around|Near) {value}(, please|).
      ask: (In which|Which|What|For which) ${noun}?
      ask: (Which|What) (${noun}|area|location) (should I (look|check) in|are you interested in)?
      ask: Where( should I (look|check)| would that be|abouts)?
      words: where, city, area, location, whereabouts`,
    );
  }
  const { verb, doing, side } = event;
  const isHandover = /pick|drop/.test(verb);
  const to = isHandover ? (/city/.test(label) ? "in" : "at") : side === "start" ? "from" : "to";
  const personal = `
    tail: (|${doing} )${to} {value}
    say: (I'm|I'll be|We're) ${doing} ${to} {value}.
    say: I (want to|need to|would like to|will|plan to) ${verb} ${to} {value}.
    ask: Where (do you want to ${verb}|are you ${doing}|will you ${verb})${only(to === "from", " from")}?`;
  return `
    tail: ${to} {value}
    ${only(isHandover || isJourney, personal)}${BY_LABEL}
    answer: ${to} {value}(, please|).
    ${only(!isHandover, `ask: (Where ${to}|${to} where)?`)}
    words: where, ${isHandover ? "city" : side === "start" ? "from, origin" : "destination, where to, go, going, heading"}`;
}

/** `{on}` is the value with "on" before it, where English puts one: "on Monday", but "tomorrow". */
export function dateTemplates({ event, label }: Traits): string {
  if (!event) {
    return only(
      /(?:date|day)$/.test(label) && !OTHER_OCCASION.test(label),
      `tail: ({on}|{on}|for {value})
      say: (I need it|I want it|It's|It should be) ({on}|for {value}).
      say: (The (date|day) (is|will be)|Make it|Let's do) {value}.
      answer: ({on}|For {value})(, please|).
      ask: (For which date|For what day|On what date|When)?
      ask: (What|Which) (date|day) (do you want|is it for)?
      words: when, date, day`,
    );
  }
  const { verb, doing, side } = event;
  const bound = side === "start" ? "(from|starting)" : "until";
  const personal = `
    tail: (${side === "start" ? "{on}|for {value}" : "until {value}"}|, ${doing} {on})
    say: I('ll| will| want to| need to|'d like to| plan to) ${verb} {on}.
    say: (I'm|I'll be|We're) ${doing} {on}.
    ask: (On what date|When|What day) (do you want to ${verb}|will you ${verb}|are you ${doing})?${BY_LABEL}`;
  const period = `
    tail: ${bound} {value}
    say: (The {label} (is|should be) {value}|It should ${side} {on}).
    ask: (What is the {label}|${side === "start" ? "From" : "Until"} (when|what date))?`;
  return `${/start|finish/.test(verb) ? period : personal}
    answer: {on}(, please|).
    words: when, date, day${only(side === "end", ", until")}`;
}

export function timeTemplates({ event, label }: Traits): string {
  if (!event && (!label.endsWith("time") || OTHER_OCCASION.test(label))) return "";
  const { verb = "", doing = "", side = "" } = event ?? {};
  const personal = `
    tail: , ${doing} at {value}
    say: I('ll| want to|'d like to| need to) ${verb} (at|at|around) {value}.
    ask: (At what time|What time) (do you want to|will you) ${verb}?`;
  const period = `
    tail: (${side}ing at|${side === "start" ? "from" : "until"}) {value}
    say: It (${side}s|should ${side}) at {value}.
    ask: (When|What time) does it ${side}?`;
  const plain = `
    tail: (at|at|for) {value}
    say: (I need it|Make it|It should be|It's) (at|for) {value}.
    ask: (At what|What|For what) time?`;
  return `${!event ? plain : /start|finish/.test(verb) ? period : personal}${BY_LABEL}
    answer: (At|At|Around|About) {value}(, please|).
    words: time, what time, hour`;
}
