import type { Phrasing } from "./phrasing.js";
import { lines } from "../../../wording/template.js";
import type { Traits } from "./traits.js";

export function placePhrasing({ kind, event, label, alias }: Traits): Phrasing {
  const noun =
    /\b(?:city|town|country|region|station|airport|address)$/.exec(alias ?? label)?.[0] ??
    "location";
  const keywords = ["where", noun];
  if (!event) {
    if (kind === "address") return addressPhrasing();
    return {
      tails: lines(`
        in {value}
        in {value}
        (in|near|around|for|at) {value}
        over in {value}
        (in the {value} area|located in {value}|somewhere in {value}|close to {value})`),
      sentences: lines(`
        I'm (in|staying in|going to be in|located in) {value}.
        (Please |)(look|search|check|try) (in|in|around|for) {value}.
        (It should be|I want it|I'd like (it|one|something)|I need (it|one)) in {value}.
        {value} is where I'll be.
        (The|My) (${noun}|{label}) is {value}.
        I('m looking|'m interested| live|'d prefer one) in {value}.`),
      answers: ["(In|In|Around|Near|Somewhere in) {value}(, please|)."],
      vague: [
        "(nearby|near me|around here|close by)",
        "in (the area|town|my area|the city|a certain city)",
      ],
      questions: lines(`
        (In which ${noun}|Which ${noun}|What ${noun}|For which ${noun}|Where)?
        (Which|What) (${noun}|area|location) (should I (look|search|check) in|are you (in|interested in)|do you (want|prefer))?
        Where (should I (look|search|check)|do you want (it|me to look)|are you( looking|))?
        Whereabouts?
        (Please tell me|Can you tell me|Do you have) (the|your preferred) (${noun}|location).`),
      keywords: [...keywords, "area", "location", "whereabouts"],
    };
  }
  const { verb, doing, side } = event;
  const isHandover = /pick|drop/.test(verb);
  const to = isHandover ? "(in|in|at|from)" : side === "start" ? "from" : "to";
  const isDestination = !isHandover && side === "end";
  return {
    tails: [
      `${to} {value}`,
      `${to} {value}`,
      isDestination
        ? `(going|heading|that goes|to get|to go|to take me) to {value}`
        : `${doing} ${to} {value}`,
      isDestination ? "bound for {value}" : "out of {value}",
    ],
    sentences: lines(`
      (I'm|I'll be|We're) ${doing} ${to} {value}.
      I (want to|need to|would like to|will|plan to) ${verb} ${to} {value}.
      (The|My) {label} (is|will be) {value}.
      {value} is the {label}.
      ${isDestination ? "(Take me to|I'm visiting|I have to be (in|at))" : "(I'm|I'll be) in"} {value}.`),
    answers: [`${to} {value}(, please|).`, `${doing} ${to} {value}.`],
    vague: isDestination
      ? ["to (get somewhere|another city|go out|my destination)"]
      : isHandover
        ? ["nearby"]
        : undefined,
    questions: lines(`
      Where (do you want to ${verb}|are you ${doing}|will you ${verb}|would you like to ${verb})${to === "from" ? " from" : ""}?
      (What is|What's|Can you tell me|Please tell me) (the|your) {label}?
      ${isDestination ? "(Where to|To where|Where are you off to)?" : `${isHandover ? "(In|From)" : "From"} (which|what) ${noun}( will you ${verb}| are you ${doing}|)?`}`),
    keywords: [
      ...keywords,
      ...(isHandover
        ? []
        : side === "start"
          ? ["from", "origin"]
          : ["destination", "where to", "go", "going", "heading", "headed"]),
    ],
  };
}

function addressPhrasing(): Phrasing {
  return {
    tails: ["(at|to|for) {value}"],
    sentences: ["(The|My) {label} is {value}.", "I'm at {value}."],
    questions: ["What is the {label}?", "(Which|What) {label}( should I use|)?"],
    keywords: ["where", "address"],
  };
}

// `{on}` is the value with "on" or "at" before it, where English puts one: "on Monday", "tomorrow".

export function datePhrasing({ event }: Traits): Phrasing {
  const keywords = ["when", "date", "day"];
  if (!event) {
    return {
      tails: ["{on}", "(for {value}|{on})"],
      sentences: lines(`
        (I need it|I want it|It's|It should be) ({on}|for {value}).
        The ({label}|day) (is|will be) {value}.
        (Make it|Let's do it|Try|I'm interested in) {value}.
        I have {value} in mind.`),
      answers: ["({on}|For {value})(, please|)."],
      vague: ["(soon|sometime|one of these days)"],
      questions: [
        "(For which date|For what day|On what date|When)?",
        "(What|Which) (date|day) (do you want|is it for|works for you)?",
      ],
      keywords,
    };
  }
  const { verb, doing, side } = event;
  const isStart = side === "start";
  return {
    tails: isStart
      ? ["{on}", "(for {value}|{on}|from {value})", `(${doing}|starting) {on}`]
      : [
          "(until|till|through|up to) {value}",
          `(${doing}|, ${doing}|and ${verb}) {on}`,
          "(until|to) {value}",
        ],
    sentences: lines(`
      I('ll| will| want to| need to|'d like to| plan to) ${verb} {on}.
      ${isStart ? "I (need|want) it ({on}|from {value}|for {value}|starting {value})" : "I('ll need| need| want|'ll keep) it (until|till|through) {value}"}.
      (I'm|I'll be|We're) ${doing} {on}.
      Put me down to ${verb} {on}.
      (The|My) {label} (is|will be) {value}.`),
    answers: [isStart ? "{on}(, please|)." : "({on}|Until {value}|Till {value})."],
    vague: isStart
      ? ["(soon|sometime)", "for (a|my|an upcoming) trip"]
      : ["for a (while|few days|bit)"],
    questions: lines(`
      (On what date|When|What day|On which day) (do you want to ${verb}|will you ${verb}|are you ${doing}|would you like to ${verb})?
      (What is|What's|Can you tell me|Please tell me) (the|your) {label}?
      ${isStart ? "(When|What day|For which date|Starting when) do you need it" : "(Until when|Until what date|How long) (do|will) you need it"}?`),
    keywords: isStart ? keywords : [...keywords, "until", "how long"],
  };
}

export function timePhrasing({ event }: Traits): Phrasing {
  const { verb, doing, side } = event ?? { verb: "do it", doing: "going", side: "start" };
  return {
    tails:
      side === "start"
        ? ["at {value}", "(at|around|at about|by|for) {value}", `${event ? doing : ""} at {value}`]
        : ["(until|till) {value}", `${doing} at {value}`],
    sentences: lines(`
      I('ll| want to|'d like to| need to| can) ${verb} (at|at|around) {value}.
      (I need it|I want it|Make it|It should be) (at|around|by|for) {value}.
      The ({label}|time) (is|will be|should be) {value}.
      Aim for {value}.`),
    answers: ["(At|At|Around|About|By) {value}(, please|)."],
    questions: [
      event
        ? `(At what time|What time) (do you want to|will you|would you like to) ${verb}?`
        : "(At|For) what time?",
      "(What time|At what time|Which time)( works for you| do you need it| do you prefer|)?",
      "(What is|What's|Can you tell me) (the|your preferred) {label}?",
    ],
    keywords: ["time", "what time", "hour"],
  };
}
