// What is said about one parameter: its questions, and the user's answers.
import type { Json } from "../../../core/json.js";
import { capitalize } from "../../../core/text/text.js";
import { isPlural } from "../../../wording/english.js";
import { choose, fill, lines, say, type Speaker } from "../../../wording/template.js";
import { guard, typeOut } from "../../../wording/typing.js";
import { phrasingOf, type Phrasing } from "./phrasing.js";
import { prepositionFor, speak } from "./spoken.js";
import type { Traits } from "./traits.js";
import type { WordedGoal as Goal, WordedParameter as Parameter } from "./worded.js";

/** For a value that the user knows, such as an ID. */
const FACTS = lines(`
  (It's|It is|That's|That would be) {value}.
  (Sure|Yes|Of course|Okay|Right), (it's |){value}.
  (Use|Please use) {value}.
  (Here you go|Here it is|Found it): {value}.
  (It should be|I believe it's|I think it's) {value}.
  {value}(, thanks|, I think|, please).`);

/** For a value that the user picks, such as a date. */
const CHOICES = lines(`
  {value}(, please| please).
  {value} (would be (great|good|best|nice)|is (fine|good|best)|works( for me|)|sounds good).
  (Let's (go with|say|do|try)|Make it|Try|Go with) {value}.
  (How|What) about {value}?
  (I think|Probably|Maybe|I guess|I'd say|I was thinking) {value}.
  (I'd like|I want|I prefer|I'll go with) {value}.
  {value}, (I think|thanks|if possible|if you can).`);

const CORRECTIONS = lines(`
  (Then |Okay, |In that case, |)(try|make it|let's go with) {value}( instead|).
  (How|What) about {value}( instead| then|)?
  {value}(, then| instead|).
  Switch to {value}.
  (Oh well|Too bad|No problem). (Use|Try|Change it to) {value}.`);

const HESITATIONS = "(Oh|Um|Hmm|Well|Ah|Oh, sorry|Let me see)";
const ACKNOWLEDGEMENTS = "(Sure|Okay|Of course|Certainly|All right|Got it|Happy to help)(.|.|!)";

/** The user's own phrasings take the place of most built-in ones. */
export function phrasingFor(
  { traits, wording }: Parameter,
  value: Json,
  speaker: Speaker,
): Phrasing {
  const builtIn = phrasingOf(traits, value);
  if (!wording.phrases || !speaker.random.chance(0.8)) return builtIn;
  return { ...builtIn, modifiers: [], endsClause: false, tails: wording.phrases };
}

function labelFields(label: string): Record<"label" | "is" | "this", string> {
  return isPlural(label) ? { label, is: "are", this: "these" } : { label, is: "is", this: "this" };
}

export function fieldsFor(
  _goal: Goal,
  { traits, isChoice }: Parameter,
  value: Json,
  { random }: Speaker,
): { value: string; on: string; label: string } {
  const spoken = speak(value, traits, random, isChoice);
  // An everyday word takes a capital at the start of a sentence. A name or a path must not.
  const isEveryday = /count|date|time|category/.test(traits.kind) && /^[a-z]/.test(spoken);
  return {
    value: isEveryday ? spoken.charAt(0) + guard(spoken.slice(1)) : guard(spoken),
    on: prepositionFor(spoken) + guard(spoken),
    ...labelFields(traits.alias && random.chance(0.25) ? traits.alias : traits.label),
  };
}

/** The plainest question on a parameter. */
export function cannedQuestion(traits: Traits, _goal?: unknown): string {
  let [question = ""] = phrasingOf(traits).questions;
  const firstChoice = /\(([^()|]*)\|[^()]*\)/;
  while (firstChoice.test(question)) question = question.replace(firstChoice, "$1");
  return fill(question, labelFields(traits.label));
}

/**
 * Mostly the canned question, which a tuned model then asks. The others teach it to follow a
 * conversation in which the questions were put in other words.
 */
export function writeQuestion(_goal: Goal, parameter: Parameter, speaker: Speaker): string {
  const { random } = speaker;
  const { traits, wording } = parameter;
  if (wording.questions && random.chance(0.5))
    return choose(random.pick(wording.questions), random);
  if (parameter.hasFixedQuestion || random.chance(0.5)) return parameter.question;
  const question = say(phrasingOf(traits).questions, { random }, labelFields(traits.label));
  return (random.chance(0.15) ? `${choose(ACKNOWLEDGEMENTS, random)} ` : "") + capitalize(question);
}

export function writeAnswer(
  goal: Goal,
  parameter: Parameter,
  value: Json,
  speaker: Speaker,
): string {
  const { random } = speaker;
  const { traits, wording } = parameter;
  const { answers, sentences } = phrasingOf(traits, value);
  const isPicked =
    /category|count|text|query/.test(traits.kind) ||
    (traits.isWish && /place|date|time/.test(traits.kind));
  const general = typeof value === "object" ? ["{value}."] : isPicked ? CHOICES : FACTS;
  const roll = random.next();
  let templates: readonly string[];
  if (wording.answers && random.chance(0.7)) templates = wording.answers;
  else if (traits.kind === "flag")
    templates = roll < 0.75 && answers.length > 0 ? answers : sentences;
  else if (roll < 0.26) templates = ["{value}(.|)"];
  else templates = roll < 0.46 && answers.length > 0 ? answers : roll < 0.74 ? general : sentences;
  const answer = say(templates, speaker, fieldsFor(goal, parameter, value, speaker));
  const hesitates = traits.kind !== "flag" && templates !== FACTS && random.chance(0.08);
  return typeOut(
    [hesitates ? `${choose(HESITATIONS, random)}, ${lowered(answer)}` : answer],
    random,
  );
}

/** Gives one value, and makes clear which parameter it is for. */
export function writeStatement(
  goal: Goal,
  parameter: Parameter,
  value: Json,
  speaker: Speaker,
): string {
  const { sentences } = phrasingOf(parameter.traits, value);
  return typeOut(
    [say(sentences, speaker, fieldsFor(goal, parameter, value, speaker))],
    speaker.random,
  );
}

/** The answer to a question that says what failed. */
export function writeCorrection(
  goal: Goal,
  parameter: Parameter,
  value: Json,
  speaker: Speaker,
): string {
  if (parameter.traits.kind === "flag" || speaker.random.chance(0.25))
    return writeStatement(goal, parameter, value, speaker);
  return typeOut(
    [say(CORRECTIONS, speaker, fieldsFor(goal, parameter, value, speaker))],
    speaker.random,
  );
}

/** For a sentence that goes on from another. */
export function lowered(sentence: string): string {
  return sentence.replace(/^(?!I\b)[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
}
