// Finds the preferences in text that `index.ts` has simplified.
import { CUISINES } from "../slots.js";
import { DISHES } from "../wording/preferences.js";

const REFUSAL =
  "(?:\\bno|\\bnot|n't|\\b(?:do|wo|ca|is|could|should|must)nt|\\bnon|never|without|avoid\\w*|refuse|anything but|\\bexcept\\b|\\bbar\\b|hate|afraid|scared|terrified|fear|skip)";
const refusalOf = (subject: string): string =>
  `${REFUSAL}[^.;!?\\n]{0,30}\\b(?:${subject})|\\b(?:${subject})\\w* (?:is|are) (?:out|not|off)`;

const NOT_SHARED = new RegExp(
  `${REFUSAL}(?: \\w+){0,3}[ -](?:shar(?:ed?|ing)|dorms?)\\b|unshared|\\bbunking\\b`,
);
const PATTERNS: Record<string, Record<string, RegExp>> = {
  housing: {
    "entire room":
      /\b(?:entire|whole|full|complete|self-contained)[ -](?:room|home|place|apartment|house|flat|unit|property|condo|cottage)|place to (?:our|my)sel|house outright|run of the/,
    "private room":
      /\bprivate[ -](?:bed)?room|\bown (?:bed)?room|room (?:of|to call|is) \w+ own|(?:be|type\?) private\b|bedroom to (?:our|my)sel/,
    "shared room": /\bshar(?:ed?|ing) (?:a )?(?:room|dorm|accomm)|\bdorm|\bhostel|\bbunk\b/,
    "not shared room": NOT_SHARED,
    pets: /\b(?:pets?|dogs?|cats?|pup(?:py|pies)?|kittens?|beagle|labrador|terrier|poodle|retriever|corgi|4-legged|animals|paws|furry|pooch|moggy|wagging)\b/,
    smoking: /\bsmok|\bcig|\btobacco|\blight up\b/,
    parties:
      /\bparties\b|\bparty(?! of|:)|\b(?:bash|shindig|rager|revelry|dance floor)\b|\bloud music\b/,
    "children under 10":
      /\b(?:child|kids?\b|toddler|baby|little ones?|preschooler|year-old|grader|adults-only|under-tens|tots|kindergart)/,
    visitors:
      /\bvisitors?\b|\bguests (?:allowed|over)|(?:receive|outside) guests|(?:friends|people|come|company) over|(?:drop|stop)\w* by|(?:call on|visiting) (?:me|us)\b/,
  },
  cuisine: Object.fromEntries(
    CUISINES.map((name) => [
      name,
      new RegExp(`\\b(?:${name}|${DISHES[name]?.slice(1, -1)})\\b`.toLowerCase()),
    ]),
  ),
  transportation: {
    "no flight": new RegExp(
      `${refusalOf("fly|flight|plane|air")}|\\bground\\b|overland|(?:flight|plane)-free|airlines out`,
    ),
    "no self-driving": new RegExp(
      `${refusalOf("driv|self-driv|licen[cs]e|car\\b|behind the wheel")}|steering|driving gloves|car keys|licen[cs]e has expired`,
    ),
  },
};

export function statesPreference(plain: string, slot: string, value: string): boolean {
  const text = value === "shared room" ? plain.replace(NOT_SHARED, "") : plain;
  return PATTERNS[slot]?.[value]?.test(text) ?? false;
}

export function preferencesIn(plain: string, slot: string): string[] {
  return Object.keys(PATTERNS[slot] ?? {}).filter((value) => statesPreference(plain, slot, value));
}
