// A yes-or-no value is never said as "true". It shows in the words around the parameter's name.
import type { Json } from "../../../core/json.js";
import { containsPhrase } from "../../../core/text/text.js";
import type { Phrasing } from "./phrasing.js";
import { lines } from "../../../wording/template.js";
import { truthOf, type Traits } from "./traits.js";
import { FUNCTION_WORDS, stem } from "./words.js";

const OPPOSITES: Readonly<Record<string, string>> = {
  shared: "private",
  private: "public",
  public: "private",
  furnished: "unfurnished",
  indoor: "outdoor",
  outdoor: "indoor",
  active: "inactive",
  refundable: "nonrefundable",
};

const YES = lines(`
  Yes(, please|, that's fine|, I do|, that works||).
  (Sure|Yeah|Yep|Okay)(, that's fine|, why not|, go ahead|).
  (That's fine|That would be great|I don't mind|That's okay)( with me|).
  By all means.`);
const NO = lines(`
  No(, thanks|, thank you|, I don't||).
  (Nope|No|Nah)(, I'd rather not|, not this time|, I don't want that|).
  (I'd rather not|I'd prefer not to|Not really|Definitely not).
  Let's not.`);

/** The stems that show that a text speaks of the flag. */
export function flagStems({ ownWords }: Traits): string[] {
  const words = ownWords.filter((word) => !FUNCTION_WORDS.has(word));
  return [...words, ...words.flatMap(oppositeOf)].map(stem);
}

/** Whether the text says "private" of a flag that is named "shared". */
export function speaksOfOpposite(text: string, { ownWords }: Traits): boolean {
  return ownWords.flatMap(oppositeOf).some((word) => containsPhrase(text, word));
}

function oppositeOf(word: string): string[] {
  return Object.hasOwn(OPPOSITES, word) ? [OPPOSITES[word] ?? ""] : [];
}

export function flagPhrasing(traits: Traits, value: Json): Phrasing {
  const name = traits.ownWords.join(" ");
  const isOn = truthOf(value) ?? true;
  const quality = /^(?:is )(.+)$|^(\S+(?:ed|able|ible|ive|ate|ic|al|ent|door|stop))$/.exec(name);
  const phrasing = quality
    ? qualityPhrasing(quality[1] ?? name, isOn)
    : featurePhrasing(name, isOn);
  const agreed = phrasing.sentences.map(
    (sentence) => `${isOn ? "(Yes|Sure|Yeah)" : "(No|No|Nope)"}, ${lowered(sentence)}`,
  );
  return {
    ...phrasing,
    answers: [...(isOn ? YES : NO), ...agreed],
    keywords: traits.ownWords.flatMap(oppositeOf),
  };
}

function lowered(sentence: string): string {
  return sentence.replace(/^(?!I\b)[A-Z]/, (letter) => letter.toLowerCase());
}

/** For adjectives, such as "shared". */
function qualityPhrasing(quality: string, isOn: boolean): Phrasing {
  const [opposite = `non-${quality}`] = oppositeOf(quality);
  const doing = quality === "shared" ? "(sharing|a shared {noun})" : `a ${quality} {noun}`;
  return {
    modifiers: [isOn ? quality : opposite],
    tails: isOn ? [`(that is|,) ${quality}`] : [`(that isn't|that is not|, not) ${quality}`],
    sentences: isOn
      ? lines(`
          A ${quality} (one|{noun}) is (fine|okay|good|what I want).
          I (don't mind|am fine with|am okay with|would like|prefer) ${doing}.
          It (should|can) be ${quality}.
          Go for ${quality}.
          Make it ${quality}.`)
      : lines(`
          I don't want (a ${quality} (one|{noun})|it ${quality}).
          I('d like| want| prefer) a ${opposite} (one|{noun}).
          It (shouldn't|should not|must not) be ${quality}.
          Anything but ${quality}.
          I'm not (interested in|okay with) ${doing}.`),
    questions: lines(`
      (Should it be|Do you want it|Can it be) ${quality}?
      (Do you want|Would you like|Are you okay with) ${doing}?
      Is a ${quality} {noun} (okay|fine|all right)?`),
  };
}

/** For things that are there or not, such as "has_parking" or "pets_allowed". */
function featurePhrasing(name: string, isOn: boolean): Phrasing {
  const verb = /^(has|serves|offers|allows|includes|accepts|supports|needs) /.exec(name)?.[1];
  const state = / (allowed|included|available|enabled|required)$/.exec(name)?.[1];
  const feature = name
    .replace(/^(?:has|serves|offers|allows?|includes?|accepts|supports|needs|with|use|enable) /, "")
    .replace(/ (?:allowed|included|available|enabled|required)$/, "");
  const does = verb ?? (state === "allowed" ? "allows" : undefined);
  const plainVerb = does === "has" ? "have" : does?.slice(0, -1);
  const relative = does
    ? [isOn ? `that ${does} ${feature}` : `that doesn't ${plainVerb} ${feature}`]
    : [];
  return {
    tails: [...relative, isOn ? `with ${state ? name : feature}` : `(without|with no) ${feature}`],
    sentences: isOn
      ? [
          `I (want|need|would like) ${state ? name : feature}.`,
          does ? `It (should|must|has to) ${plainVerb} ${feature}.` : `Turn ${feature} on.`,
        ]
      : [`I don't (want|need) ${feature}.`, `No ${feature}(, please|).`],
    questions: [
      `Do you (want|need) ${state ? name : feature}?`,
      `Would you like it with ${state ? name : feature}?`,
    ],
  };
}
