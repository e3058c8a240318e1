// Texts for a parameter, by its examples, its format, its name or its kind, in that order.
import type { Faker } from "@faker-js/faker";
import type { Random } from "../../../core/random.js";
import { capitalize } from "../../../core/text/text.js";
import { choose } from "../../../wording/template.js";
import type { Kind } from "../wording/traits.js";
import { wordsOf } from "../wording/words.js";
import { descriptionOf, examplesIn } from "./hints.js";
import { numberMaker, usualRange } from "./numbers.js";
import { PLACES } from "./places.js";
import {
  dateFormatOf,
  dateMaker,
  isIdentifier,
  likeExample,
  likeHandle,
  likePhone,
  spokenDate,
} from "./shapes.js";
import { fakerOn, nameFrom, type Maker, type Subject } from "./source.js";

const CODE_NAMES =
  `acorn alder amber aspen atlas beacon birch canyon cedar cobalt comet coral delta ember
  falcon fern fjord granite harbor hazel indigo ivy juniper kestrel lotus lumen maple meadow nimbus nova
  onyx orbit orchid pebble pine quartz raven sage summit tundra vega willow`.split(/\s+/);

const slug = (text: string): string => text.toLowerCase().replace(/-.*|[^a-z]/g, "");

/** What each `{field}` of a template gives. In a template, `#` is a digit too. */
const FIELDS: Readonly<Record<string, (faker: Faker, random: Random) => string>> = {
  first: (_, random) => nameFrom("first_name", random),
  last: (_, random) => nameFrom("last_name", random),
  login: (_, random) => slug(nameFrom("first_name", random)),
  surname: (_, random) => slug(nameFrom("last_name", random)),
  job: ({ person }) => person.jobTitle(),
  word: (_, random) => random.pick(CODE_NAMES),
  Word: (_, random) => capitalize(random.pick(CODE_NAMES)),
  card: ({ finance }) => finance.creditCardNumber("visa").replaceAll("-", ""),
  city: ({ definitions }, random) => random.pick(definitions.location.city_name),
  street: (_, random) =>
    `${nameFrom("last_name", random)} ${random.pick(["Street", "Avenue", "Road", "Lane", "Drive"])}`,
  cityAndState: (_, random) =>
    ((place) => `${place.city}, ${place.stateCode}`)(random.pick(PLACES)),
  state: ({ location }) => location.state(),
  stateCode: (_, random) => random.pick(PLACES).stateCode,
  country: ({ location }) => location.country(),
  timeZone: ({ location }) => location.timeZone(),
  language: ({ location }) => location.language().name,
  airport: ({ airline }) => airline.airport().iataCode,
  airline: ({ airline }) => airline.airline().name,
  color: ({ color }) => color.human(),
  product: ({ commerce }) => `${commerce.productMaterial()} ${commerce.product()}`.toLowerCase(),
  department: ({ commerce }) => commerce.department().toLowerCase(),
  dish: ({ food }) => food.dish().toLowerCase(),
  ingredient: ({ food }) => food.ingredient().toLowerCase(),
  song: ({ music }) => music.songName(),
  artist: ({ music }) => music.artist(),
  genre: ({ music }) => music.genre(),
  book: ({ book }) => book.title(),
  author: ({ book }) => book.author(),
  pet: ({ animal }) => animal.petName(),
  carMaker: ({ vehicle }) => vehicle.manufacturer(),
  iban: ({ finance }) => finance.iban(),
  uuid: ({ string }) => string.uuid(),
  sha: ({ git }) => git.commitSha({ length: 7 }),
  token: ({ string }) => string.alphanumeric(12),
  letter: ({ string }) => string.alpha({ casing: "upper" }),
  date: (_, random) => spokenDate(random),
};

const AREA =
  "(billing|checkout|login|signup|search|reports|export|settings|dashboard|invoices|profile|upload|cart|alerts|calendar|admin)";
const FOLDER = `(docs|src|data|notes|projects|backups)/(${AREA}|${AREA}|{word})`;
const FILE = `(${AREA}|readme|todo|summary|draft|config|index)(||-v#|_202#)`;
const BRANCH = `((fix|feature|chore)/${AREA}(|-###)|{login}/${AREA}|${AREA}-(redesign|cleanup|tests)|release-#.#)`;
const DAY = "(Monday|Tuesday|Wednesday|Thursday|Friday|Saturday)";
const EMAIL = "{login}(|.{surname}|_{surname}|##)@example.(com|org|net)";
const COMPANY = "{last} (Labs|Group|Foods|Systems|Logistics|Partners)";
const CHANGE = `(Fix|Update|Document|Speed up|Simplify|Add tests for) the ${AREA} (page|flow|form|API)`;
const FAULT = `The ${AREA} (page|form|screen) (is slow|times out|shows an error|crashes|does not load) (on mobile|in Safari|since ${DAY}|for new users)`;
const TITLE = `((Call|Lunch|Meeting|Catch-up) with {first}|(Budget|Project|Travel|Hiring|Launch) (review|plan|update|notes)(| for {date}))`;
const NOTE = `(Please (call|email) me (before|after|on) ${DAY}|{first} will (confirm|follow up|send the details) (on|by) (${DAY}|{date})|Thanks for your help on ${DAY}|(Running|I will be) #0 minutes late)`;
const COMPLAINT = `(I was charged twice on {date}|My refund from {date} has not arrived|I cannot (sign in to|update) my account|The confirmation (never arrived|has the wrong name|has the wrong date)|I have been waiting since ${DAY} for an answer)`;

const BY_FORMAT: Readonly<Record<string, string>> = {
  uuid: "{uuid}",
  ipv4: "(192.0.2|198.51.100|203.0.113).(#|##|1##)",
  ipv6: "2001:db8::##",
  hostname: `(${AREA}|{word}).example.com`,
  duration: "PT(#H|##M)",
};

/** The first rule that matches the name wins. A second template is for tools on code and files. */
const BY_NAME: readonly [RegExp, string, string?][] = [
  [/\b(?:first|given) name$/, "{first}"],
  [/\b(?:last|family) name$|surname$/, "{last}"],
  [
    /\b(?:user ?name|login|handle|assignee|reviewer|mention|user (?:query|q))$|^user$/,
    "({login}(|_|.){surname}|{login}##)",
    "({login}(|-){surname}|{login}##)",
  ],
  [/^owner$/, "{first} {last}", "({login}{surname}|{login}##|{word}-(labs|io|dev))"],
  [
    /\b(?:company|organi[sz]ation|org|employer|vendor|merchant|supplier|provider|carrier|bank)(?: name)?$/,
    COMPANY,
    "({word}|{surname})-(labs|io|dev|team)",
  ],
  [
    /\b(?:repo|repository|project|bucket|service|app|cluster|namespace|workspace|container|deployment|pod)(?: name)?$/,
    `({word}|${AREA})-(api|app|web|tools|service|docs)`,
  ],
  [/^base$|\b(?:from|base|target) branch$/, "(main|main|master|develop|staging|release-#.#)"],
  [/^head$/, BRANCH],
  [/\bbranch(?: name)?$/, `(main|${BRANCH}|${BRANCH})`],
  [/\b(?:sha|hash|commit(?: id)?)$/, "{sha}"],
  [/\b(?:directory|dir|folder)(?: path| name)?$|\b(?:repo|repository|project) path$/, FOLDER],
  [/\bfile ?name$/, `${FILE}.(md|txt|pdf|csv)`],
  [
    /\b(?:image|photo|picture|media|avatar) (?:file|path)$/,
    `${FOLDER}/(photo|logo|scan|banner)-##.(png|jpg)`,
  ],
  [
    /\b(?:image|photo|picture|avatar) (?:url|uri|link)$/,
    "https://example.(com|org)/(img|photos)/{word}-##.(png|jpg)",
  ],
  [
    /\b(?:pattern|glob)$/,
    `(*.(md|ts|csv|log|json|py)|${AREA}*|**/*.(test.js|tmp|bak)|*${AREA}*.(md|csv))`,
  ],
  [/\bchannel(?: name)?$/, `(general|random|support|(team|proj|help)-${AREA})`],
  [
    /\b(?:table|collection|database|db|index)(?: name)?$/,
    "(users|orders|invoices|events|products|payments|sessions)(||_archive|_202#)",
  ],
  [/\bsql\b/, "SELECT (*|id|name) FROM (users|orders|invoices|events) (LIMIT #0|WHERE id = ###)"],
  [
    /\b(?:label|tag)(?: name)?$/,
    "(urgent|personal|work|new|favorite|follow-up|archive|family)",
    `(bug|enhancement|docs|urgent|question|security|${AREA})`,
  ],
  [/\bstatus$/, "(open|closed|pending|resolved|in progress|on hold)"],
  [/\b(?:priority|severity|urgency)$/, "(low|medium|high|urgent)"],
  [/\brole$/, "(admin|editor|viewer|member|owner)"],
  [/\b(?:env|environment)$/, "(production|staging|development|test)"],
  [/\bversion$/, "#.#.#"],
  [/\bpassword$/, "{word}(-|_|){last}##"],
  [/\b(?:token|cursor|secret|api key)$/, "{token}"],
  [/\b(?:uuid|guid)$/, "{uuid}"],
  [/\bcard (?:number|no)$/, "{card}"],
  [/\b(?:cvv|cvc)$/, "###"],
  [/\b(?:account|routing|tracking) (?:number|no)$/, "#########"],
  [/\b(?:promo|coupon|discount|voucher)(?: code)?$/, "(SAVE|WELCOME|SPRING|SUMMER|VIP)##"],
  [/^b?cc$|\be ?mail(?: address)?$/, EMAIL],
  [
    /\b(?:attendee|participant|invitee|member|employee|manager|patient|passenger|driver)$/,
    "{first} {last}",
  ],
  [/\b(?:doctor|physician|dentist)(?: name)?$/, "Dr. {last}"],
  [
    /\b(?:sort|order)(?: by| field)$|^sort$/,
    "(name|date|price|rating|relevance)",
    "(name|created|updated|size)",
  ],
  [/\b(?:emoji|reaction)$/, "(thumbsup|heart|tada|eyes|smile|rocket)"],
  [/\biban$/, "{iban}"],
  [/\bip(?: address)?$/, BY_FORMAT.ipv4 ?? ""],
  [/\b(?:host|host ?name|domain)$/, BY_FORMAT.hostname ?? ""],
  [/\b(?:expression|formula|equation)$/, "(##|###) (+|-|*|/) (#|##)(|| + ##| * #)"],
  [/\b(?:zip|postal|post) ?(?:code)?$(?<!^post)/, "#####"],
  [/\b(?:address|line) ?2$|\b(?:apartment|suite)$/, "(Apt|Suite|Unit) (#|##|###)"],
  [/\b(?:address|line) ?1$|\bstreet$/, "(##|###|####) {street}"],
  [/\b(?:state|province)$/, "{state}"],
  [/\bcountry code$/, "(US|GB|DE|FR|JP|BR|IN|CA|MX|AU|ES|KE)"],
  [
    /\bcountry$/,
    "(Brazil|Canada|Egypt|France|Germany|India|Japan|Kenya|Mexico|Norway|Peru|Spain|{country})",
  ],
  [/\bcurrency(?: code)?$/, "(USD|EUR|GBP|JPY|CAD|CHF|INR|MXN|AUD|BRL|SEK|ZAR|SGD|NZD)"],
  [/\b(?:language|lang) code$/, "(en|fr|de|es|pt|ja|ko|zh|ar|nl|pl|sv)"],
  [/\blocale$/, "(en-US|en-GB|fr-FR|de-DE|es-MX|pt-BR|ja-JP)"],
  [/\b(?:language|lang)$/, "{language}", "(Python|TypeScript|Go|Rust|Java|Ruby)"],
  [/\btime ?zone$/, "{timeZone}"],
  [/\b(?:airport|iata)(?: code)?$/, "{airport}"],
  [/\bairline$/, "{airline}"],
  [/\b(?:ticker|symbol)$/, "(AAPL|AMZN|GOOG|IBM|KO|MSFT|NKE|TSLA|NVDA|DIS|PFE|WMT|BA|JPM)"],
  [/\baccount(?: type)?$/, "(checking|savings|joint|business|holiday fund)"],
  [/\bpayment (?:method|type)$/, "(credit card|debit card|cash|PayPal|bank transfer|gift card)"],
  [/\bcolou?r$/, "{color}"],
  [/\bsize$/, "(small|medium|large|extra large)"],
  [/\b(?:product|item)(?: name)?$/, "{product}"],
  [
    /\b(?:department|team)$/,
    "(Sales|Marketing|Finance|Engineering|Support|Legal|Design|Operations)",
  ],
  [/\bcategory(?: name)?$/, "{department}"],
  [/\bcuisine$/, "(Italian|Thai|Mexican|Indian|Japanese|Greek|Korean|French|Lebanese|Vietnamese)"],
  [/\b(?:dish|meal|food|recipe)(?: name)?$/, "{dish}"],
  [/\b(?:ingredient|topping)$/, "{ingredient}"],
  [/\b(?:song|track|album)(?: name| title)?$/, "{song}"],
  [/\b(?:artist|band|singer)(?: name)?$/, "{artist}"],
  [/\bgenre$/, "{genre}"],
  [/\b(?:book|movie|film)(?: name| title)?$/, "{book}"],
  [/\b(?:pet|dog|cat) name$/, "{pet}"],
  [/\b(?:make|manufacturer)$/, "{carMaker}"],
  [/\b(?:job title|job|position|occupation)$/, "{job}"],
  [
    /\b(?:hotel|restaurant|venue|store|shop|pharmacy)(?: name)?$/,
    "(The {last}|{last} House|{last}'s)",
  ],
  [/\broom(?: name)?$/, "(kitchen|office|living room|bedroom|studio|lounge)"],
  [
    /\b(?:playlist|list|group|calendar) name$/,
    "(Weekend|Summer|Morning|Family|Work) (picks|favorites|ideas|plans)",
  ],
  [/\b(?:commit (?:message|title)|request title)$/, CHANGE],
  [/\b(?:ticket|issue|bug|incident) (?:title|subject|summary)$/, FAULT],
  // The title is drawn separately, so these descriptions must fit any title.
  [
    /\b(?:ticket|issue|bug|incident) (?:description|body)$/,
    `(It started on (${DAY}|{date})|{first} reported it on ${DAY}) and (it happens every time|it affects the whole team|a restart did not help)`,
  ],
  [
    /\brequest (?:description|body)$/,
    `(Ready for review|Tested locally|Small change), as (agreed with|requested by) {first}`,
  ],
  [
    /\bfile content$/,
    `(TODO: review the ${AREA} settings|Notes from the ${AREA} meeting|Draft of the ${AREA} guide)(| by {first})`,
  ],
  [
    /\b(?:task|todo|reminder) (?:content|title|text|name)$/,
    `(Call|Email|Send the invoice to|Book a meeting with) {first}`,
  ],
  [/\b(?:metadata|caption|memo)$/, "(From|For|Added by) {first}, {date}"],
  [/\bselector$/, `(.|button.|form.)${AREA}(|-link|-submit)`],
  [/\blast ?(?:4|four)\b/, "####"],
  [/\bresolution$/, `(Restarted|Patched|Rolled back|Reconfigured) the ${AREA} (service|server)`],
  [
    /\b(?:repository|repo|project) description$/,
    `(Tools|Scripts|A small service|Shared code) for ${AREA}`,
  ],
  [
    /\b(?:review|comment) (?:body|text)$/,
    NOTE,
    `(Please add a test for the ${AREA} case|I (checked|went through) the ${AREA} part|See my notes on the ${AREA} part)`,
  ],
  [/\b(?:complaint|problem|issue|agent summary)$/, COMPLAINT, FAULT],
  [
    /\breason$/,
    `(My plans changed|It is no longer needed|It was a mistake|Something came up on ${DAY}|{first} asked for it)`,
  ],
  [/\b(?:thought|instruction|remark|feedback|detail|special request|reply|info)$/, NOTE],
  [/\b(?:title|subject|topic|event name|event summary)$/, TITLE, `(${CHANGE}|${FAULT})`],
  [/\b(?:old|new) (?:text|string)$/, `(due|updated|reviewed) on (${DAY}|{date})`],
];

const BY_KIND: Partial<Record<Kind, [string, string?]>> = {
  place: ["{city}"],
  address: ["(##|###|####) {street}"],
  date: [`(tomorrow|(next |this |)${DAY}|{date}|{date}|{date})`],
  time: ["((7|8|9|10|11)(|:15|:30|:45) am|(1|2|3|4|5|6|7|8)(|:15|:30|:45) pm)"],
  person: ["{first} {last}"],
  text: [NOTE, `(${CHANGE}|${FAULT})`],
  query: [
    "({department} (deals|news|guide)|things to do in {city})",
    `${AREA} (errors|timeout|api|template|examples|tests)`,
  ],
  path: [`${FOLDER}/${FILE}.(md|txt)`],
  id: ["({letter}{letter}-####|{letter}#####|######)"],
  email: [EMAIL],
  url: [`https://(|www.|{word}.)example.(com|org)/${AREA}(|/###)`],
};
const ANY_NAME = "({Word}|{last})";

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

function fillIn(template: string, random: Random): string {
  return choose(template, random)
    .replace(/#+/g, (run) => String(random.integer(10 ** (run.length - 1), 10 ** run.length - 1)))
    .replace(/\{(\w+)\}/g, (_, field: string) => FIELDS[field]?.(fakerOn(random), random) ?? "");
}
