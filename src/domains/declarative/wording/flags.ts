// A yes-or-no value is never said as "true". It shows in the words around the parameter's name.
import type { Traits } from "./traits.js";
import { FUNCTION_WORDS, only, pairs, stem, wordsOf } from "./words.js";

const OPPOSITES = pairs(`shared:private private:public public:private furnished:unfurnished
  indoor:outdoor outdoor:indoor active:inactive`);
/** A flag whose name starts with one of these is an order: "send invites". */
export const ORDER =
  /^(?:include|exclude|show|hide|send|notify|skip|ignore|use|enable|disable|allow|add|keep|create|delete|remove|require|return|mark|save|wait|follow|overwrite|force|unlock|lock|shuffle|repeat|recurse|preview|initialize|capture|deliver)\b/;

const YES = `
  answer: Yes(, please||).
  answer: (Sure|Yeah|Yep|Okay)(, that's fine|).
  answer: (That's fine|That would be great|Definitely).`;
const NO = `
  answer: No(, thanks|, thank you||).
  answer: (Nope|No|Nah)(, I'd rather not|, not this time|, no need|).
  answer: (I'd rather not|Not really|Definitely not).`;

/** "private", for a flag that is named "shared". */
export function oppositesOf({ ownWords }: Traits): string[] {
  return ownWords.flatMap((word) => OPPOSITES.get(word) ?? []);
}

/** The stems that show that a text speaks of the flag. */
export function flagStems(traits: Traits): string[] {
  const words = traits.ownWords.filter((word) => !FUNCTION_WORDS.has(word));
  const isOrder = words.length > 1 && ORDER.test(words[0] ?? "");
  const ordered = wordsOf(traits.order ?? "").slice(-1);
  return [...words.slice(isOrder ? 1 : 0), ...oppositesOf(traits), ...ordered].map(stem);
}

export function flagTemplates(traits: Traits, isOn: boolean): string {
  const block = statementsOf(traits, isOn);
  const agreed = [...block.matchAll(/say: (.)(.*)/g)].map(
    ([, first = "", rest = ""]) =>
      `answer: ${isOn ? "(Yes|Sure|Yeah)" : "(No|No|Nope)"}, ${/^I\b/.test(first + rest) ? first : first.toLowerCase()}${rest}`,
  );
  return [block, isOn ? YES : NO, ...agreed, `words: ${oppositesOf(traits).join(", ")}`].join("\n");
}

function statementsOf(traits: Traits, isOn: boolean): string {
  const { ownWords, label, describesObject } = traits;
  const name = ownWords.join(" ").replace(/^(?:should|with) /, "");
  const order =
    traits.order ??
    label
      .replace(/^(\w+) only$/, "show only $1")
      .replace(/^(.+) can (.+)/, "allow the $1 to $2 it")
      .replace(/(?<= \w+(?:ed|ing|en|read))$/, " ones");
  if (traits.order || ORDER.test(order)) {
    return `
      last: ${isOn ? ", and" : ", but (don't|do not)"} ${order}
      say: ${isOn ? "Please" : "Don't"} ${order}.
      say: ${isOn ? "I want you to" : "There's no need to"} ${order}.
      ask: (Should I|Shall I|Do you want me to) ${order}?`;
  }
  if (
    /^is |^\S*(?:ed|able|ible|ive|ate|ic|al|ent|door|stop|less|only|direct|complete)$/.test(name)
  ) {
    const quality = name.replace(/^is /, "");
    const opposite = OPPOSITES.get(quality);
    return `
      ${only(describesObject, `before: ${isOn ? quality : (opposite ?? `non-${quality}`)}`)}
      last: ${isOn ? ", and it should be" : ", but not"} ${quality}
      say: It ${isOn ? "(should|has to)" : "(shouldn't|should not|must not)"} be ${quality}.
      say: I ${isOn ? "(want|would like|need)" : "don't (want|need)"} it (to be |)${quality}.
      ${only(isOn || opposite, `say: I('d like| prefer) (it|something) ${isOn ? quality : opposite}.`)}
      ask: (Should it be|Do you want it|Would you like it) ${quality}?`;
  }
  const [, verb, object] =
    /^(has|serves|offers|allows|includes|accepts|supports) (.+)/.exec(name) ?? [];
  const feature = object ?? name.replace(/ (?:allowed|included|available|enabled|required)$/, "");
  const does = verb ?? only(name.endsWith(" allowed"), "allows");
  const plainVerb = does === "has" ? "have" : does.slice(0, -1);
  return `
    tail: ${isOn ? `with ${object ?? name}` : `(without|with no) ${feature}`}
    ${only(does, `tail: that ${isOn ? does : `doesn't ${plainVerb}`} ${feature}`)}
    say: I ${isOn ? `(want|need|would like) ${object ?? name}` : `don't (want|need) ${feature}`}.
    say: ${isOn ? "With" : "Without"} ${feature}(, please|).
    ${only(does, `say: It (should|must) ${only(!isOn, "not ")}${plainVerb} ${feature}.`)}
    ask: (Do you (want|need)|Would you like) ${object ?? name}?`;
}
