// Texts for a parameter, by its examples, its format, its name or its kind, in that order.
import { wordsOf } from "../wording/words.js";
import { descriptionOf, examplesIn } from "./hints.js";
import { numberMaker, usualRange } from "./numbers.js";
import {
  dateFormatOf,
  dateMaker,
  isIdentifier,
  likeExample,
  likeHandle,
  likePhone,
} from "./shapes.js";
import type { Maker, Subject } from "./source.js";
import { ANY_NAME, BY_FORMAT, BY_KIND, BY_NAME, fillIn, FOLDER } from "./text-templates.js";

/** Codes that a description names, and the rule that gives them. */
const CODES: readonly [RegExp, string][] = [
  [/\bIATA\b|airport code|airport.{0,20}(?:three|3).letter/i, "airport"],
  [/\b(?:ISO ?4217|currency code)\b/i, "currency"],
  [/\b(?:ISO ?3166|country code)/i, "country code"],
  [/\b(?:ISO ?639|language code)/i, "language code"],
  [/\bUUID\b/i, "uuid"],
  [/\bSQL (?:query|statement)/i, "sql"],
  [/^(?:\S+ ){0,4}(?:e-?mail address|emails\b)/i, "email"],
];

/** `isSpecific` is false where nothing says what the text is, so that it is only a stand-in. */
export function textMaker(subject: Subject): { make: Maker<string>; isSpecific: boolean } {
  const { name, kind, schema } = subject;
  const examples = examplesIn(schema).map(String);
  const [example = ""] = examples;
  const format = dateFormatOf(subject, example);
  if (format) return { make: dateMaker(format, subject), isSpecific: true };
  if (kind === "phone") {
    const layout = /\d.*(?:\d\D*){9}/.test(example) ? example : "000-000-0000";
    return { make: (random) => likePhone(layout, random), isSpecific: true };
  }
  const identifiers = examples.filter((one) => isIdentifier(one, subject));
  if (identifiers.length > 0 && !schema.format && !/-\w{4}-\w{4}-\w{12}$/.test(example)) {
    const isHandle =
      /^user|^customer|name$/.test(name) &&
      /^[a-z]+[._][a-z]+[._]?\d+$/.test(example) &&
      !/^(?:user|cus)/.test(example);
    const make: Maker<string> = (random) =>
      (isHandle ? likeHandle : likeExample)(random.pick(identifiers), random);
    return { make, isSpecific: true };
  }
  const template = templateFor(subject, example);
  const isNumeric =
    kind === "count" || kind === "money" || (kind === "other" && usualRange(subject));
  if (!template && isNumeric) {
    const number = numberMaker({ ...subject, schema: { ...schema, type: "integer" } });
    return { make: (random) => String(number(random)), isSpecific: true };
  }
  const byKind = BY_KIND[kind];
  const general = (subject.isTechnical ? byKind?.[1] : undefined) ?? byKind?.[0];
  // The user's examples beat a vague guess, and no guess is right for a code such as "utf-8".
  const isVague =
    !template &&
    (!general ||
      ["id", "query", "text"].includes(kind) ||
      (kind === "place" && /^[a-z]/.test(example)));
  const ownName = name.replace(/^name$/, subject.tool);
  const isLabel = /\b(?:category|tag|label|status|role)(?: name)?$/.test(ownName);
  if (examples.length > 0 && (isVague || isLabel || (examples.length > 2 && kind === "category")))
    return { make: (random) => random.pick(examples), isSpecific: false };
  if (isVague && !general && typeof schema.default === "string" && schema.default.trim())
    return { make: () => String(schema.default), isSpecific: false };
  const isSpecific =
    ["date", "time", "email", "url"].includes(kind) || Boolean(schema.format && template);
  const isFolder =
    kind === "path" && /director|folder|search/.test(subject.tool) && !name.includes("file");
  const chosen = template ?? (isFolder ? FOLDER : general) ?? ANY_NAME;
  const description = descriptionOf(schema);
  const sign = /\b(?:start|begin)s? with ['"]?([#@])/.exec(description)?.[1] ?? "";
  const prefix = kind === "path" && /\babsolute\b(?! or)/i.test(description) ? "/srv/" : sign;
  return { make: (random) => prefix + fillIn(chosen, random), isSpecific };
}

function templateFor(
  { name, kind, schema, tool, isTechnical, isShopBranch }: Subject,
  example: string,
): string | undefined {
  if (isShopBranch)
    return "(Airport|Central|Downtown|Harbor|(North|South|East|West)side|{Word} Street)";
  const format = String(schema.format);
  if (Object.hasOwn(BY_FORMAT, format)) return BY_FORMAT[format];
  if (["email", "uri", "url"].includes(format) && !/photo|image|picture/.test(name))
    return undefined;
  if (/-\w{4}-\w{4}-\w{12}$/.test(example)) return "{uuid}";
  if (/\bstate$/.test(name) && /^[A-Z]{2}$/.test(example)) return "{stateCode}";
  if (kind === "place" && /^[\w ]+, [A-Z]{2}$/.test(example)) return "{cityAndState}";
  const description = descriptionOf(schema);
  const coded = CODES.find(([marker]) => marker.test(description))?.[1];
  const isShort = /^[A-Za-z]{2}$/.test(example) && /country$|lang(?:uage)?$/.test(name);
  const isAirport = kind === "place" && /^[A-Z]{3}$/.test(example) && !name.endsWith("country");
  // "name" alone says little, but `create_repository` tells whose name it is.
  const isGeneric =
    /^(?:name|title|description|body|text|message|summary|path|content|query|q)$/.test(name);
  const owners = isGeneric
    ? [/\bcommit\b/i.test(description) ? "commit" : "", ...tool.split(" ").reverse()]
    : [];
  const names = [
    coded,
    isAirport && "airport",
    isShort && `${name} code`,
    ...owners.map((owner) => owner && `${owner} ${name}`),
    name.replace(/ to \w+$/, ""),
    // Failing its name, the start of its description may say what it is: "The stock symbol to add".
    kind === "other" && wordsOf(description.split(/ (?:to|of|for|that) |[.,(]/)[0] ?? "").join(" "),
  ];
  const ruleFor = (one: string) =>
    BY_NAME.find(
      ([marker]) => marker.test(one) && (one === name || !isGeneric || !marker.test(name)),
    );
  const [, plain, technical] = names.map((one) => one && ruleFor(one)).find(Boolean) || [];
  const isPerson =
    /\bname$/.test(name) &&
    !isTechnical &&
    /user|customer|contact|guest|patient|person|employee|member|passenger|recipient|full|driver|doctor|student/i.test(
      `${name} ${isGeneric ? `${tool} ${description}` : ""}`,
    );
  return (
    (isTechnical ? technical : undefined) ?? plain ?? (isPerson ? "{first} {last}" : undefined)
  );
}
