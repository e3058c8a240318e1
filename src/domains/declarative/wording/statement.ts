// What is said about one parameter: its questions, and the user's answers.
import type { Json } from "../../../core/json.js";
import { capitalize } from "../../../core/text/text.js";
import type { WordedGoal as Goal, WordedParameter as Parameter } from "./worded.js";
import { phrasingOf, type Phrasing } from "./phrasing.js";
import { prepositionFor, speak } from "./spoken.js";
import { choose, fill, guard, lines, say, typeOut, type Voice } from "../../../wording/template.js";
import type { Traits } from "./traits.js";
import { singular } from "./words.js";

const ANSWERS = lines(`
  {value}(, please| please).
  (It's|It is|That would be|It will be) {value}.
  {value} (would be (great|good|best|nice)|is (fine|good|best)|works( for me|)|sounds good).
  Put down {value}.
  (Let's (go with|say|do|try)|Make it|Try|Go with) {value}.
  (How|What) about {value}?
  (I think|Probably|Maybe|I guess|I'd say|I was thinking) {value}.
  {value}, if you would.
  (I'd like|I want|I prefer|I need) {value}.
  {value}, (I think|thanks|if possible).`);

const RESTATEMENTS = lines(`
  I (want|need|would like) (it|one|the {noun}) {tail}.
  (Please |)(find|get|check|look for) (it|one|the {noun}) {tail}.
  I'm (looking for|interested in) (one|something|a {noun}) {tail}.
  The one {tail}.
  Can you (find|get|check) (it|one|something) {tail}?`);

const CORRECTIONS = lines(`
  (Then |Okay, |In that case, |)(try|make it|let's go with) {value}( instead|).
  (How|What) about {value}( instead| then|)?
  {value}(, then| instead|).
  Switch to {value}.
  (Oh well|Too bad|No problem). (Use|I'll take|Change it to) {value}.`);

const HESITATIONS = [
  "(Oh|Um|Hmm|Well|Okay|Sure|Right|Oh, sorry|Yes),",
  "(Let me (think|see)|Good question).",
];
const ACKNOWLEDGEMENTS = [
  "(Sure|Okay|Of course|Certainly|All right|Got it|No problem|Great)(.|.|!)",
  "(I can help with that|Happy to help).",
];

/** The user's own phrasings take the place of most built-in ones. */
export function phrasingFor({ traits, wording }: Parameter, value: Json, voice: Voice): Phrasing {
  const builtIn = phrasingOf(traits, value);
  if (!wording.phrases || !voice.random.chance(0.8)) return builtIn;
  return { ...builtIn, modifiers: undefined, tails: wording.phrases };
}

export function fieldsFor(
  goal: Goal,
  { traits, isChoice }: Parameter,
  value: Json,
  { random }: Voice,
): { value: string; on: string; label: string; noun: string } {
  const spoken = speak(value, traits, random, isChoice);
  // An everyday word takes a capital at the start of a sentence. A name or a path must not.
  const isEveryday =
    ["count", "date", "time", "category"].includes(traits.kind) && /^[a-z]/.test(spoken);
  return {
    value: isEveryday ? spoken.charAt(0) + guard(spoken.slice(1)) : guard(spoken),
    on: choose(prepositionFor(spoken), random) + guard(spoken),
    label:
      traits.alias && traits.kind === "category" && random.chance(0.3)
        ? traits.alias
        : traits.label,
    noun: nounOf(goal),
  };
}

function nounOf({ intent }: Pick<Goal, "intent">): string {
  return singular(intent.nouns[0] ?? "one");
}

/** The plainest question on a parameter. */
export function cannedQuestion(traits: Traits, goal: Pick<Goal, "intent">): string {
  let [question = ""] = phrasingOf(traits).questions;
  const firstChoice = /\(([^()|]*)\|[^()]*\)/;
  while (firstChoice.test(question)) question = question.replace(firstChoice, "$1");
  return fill(question, { label: traits.label, noun: nounOf(goal) });
}

/**
 * Mostly the canned question, which a tuned model then asks. The others teach it to follow a
 * conversation in which the questions were put in other words.
 */
export function writeQuestion(goal: Goal, parameter: Parameter, voice: Voice): string {
  const { random } = voice;
  if (parameter.hasFixedQuestion || random.chance(0.5)) return parameter.question;
  const { traits } = parameter;
  const question = say(phrasingOf(traits).questions, voice, {
    label: traits.label,
    noun: nounOf(goal),
  });
  const lead = random.chance(0.15) ? `${say(ACKNOWLEDGEMENTS, voice)} ` : "";
  return lead + capitalize(question);
}

export function writeAnswer(goal: Goal, parameter: Parameter, value: Json, voice: Voice): string {
  const { random } = voice;
  const phrasing = phrasingFor(parameter, value, voice);
  const fields = fieldsFor(goal, parameter, value, voice);
  const own = parameter.wording.answers;
  const roll = random.next();
  let answer: string;
  if (own && random.chance(0.7)) answer = say(own, voice, fields);
  else if (parameter.traits.kind === "flag" && phrasing.answers) {
    answer = say(roll < 0.75 ? phrasing.answers : phrasing.sentences, voice, fields);
  } else if (roll < 0.16) answer = `${fields.value}.`;
  else if (roll < 0.34) answer = say(phrasing.answers ?? ANSWERS, voice, fields);
  else if (roll < 0.55) answer = say(ANSWERS, voice, fields);
  else if (roll < 0.87 || goal.intent.family.name === "change")
    answer = say(phrasing.sentences, voice, fields);
  else answer = say(RESTATEMENTS, voice, { ...fields, tail: say(phrasing.tails, voice, fields) });

  const hesitation =
    parameter.traits.kind !== "flag" && random.chance(0.1) ? say(HESITATIONS, voice) : "";
  if (!hesitation.endsWith(",")) return typeOut([hesitation, answer], random);
  return typeOut(
    [`${hesitation} ${answer.replace(/^(?!I\b)[A-Z]/, (letter) => letter.toLowerCase())}`],
    random,
  );
}

/** The answer to a question that says what failed. */
export function writeCorrection(
  goal: Goal,
  parameter: Parameter,
  value: Json,
  voice: Voice,
): string {
  const isFlag = parameter.traits.kind === "flag";
  const templates =
    isFlag || voice.random.chance(0.25)
      ? phrasingOf(parameter.traits, value).sentences
      : CORRECTIONS;
  return typeOut([say(templates, voice, fieldsFor(goal, parameter, value, voice))], voice.random);
}

/** Gives one value, and makes clear which parameter it is for. */
export function writeStatement(
  goal: Goal,
  parameter: Parameter,
  value: Json,
  voice: Voice,
): string {
  const { sentences } = phrasingOf(parameter.traits, value);
  return typeOut([say(sentences, voice, fieldsFor(goal, parameter, value, voice))], voice.random);
}
