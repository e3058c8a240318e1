// A task's labels are only as good as these checks, so every generated task must pass them.
import { findTool, type Step } from "../calls/call.js";
import type { Domain } from "./domain.js";
import { quote } from "../errors.js";
import { canonicalJson, isObject, leavesOf, type Json } from "../json.js";
import { kindOf, sameGap, type Task } from "./task.js";
import { containsPhrase } from "../text/text.js";
import type { Turn } from "./unroll.js";

export interface ProofFault {
  rule: "traceable" | "hidden" | "evident" | "clean";
  turn: number;
  message: string;
}

type Finding = Omit<ProofFault, "turn">;

/** Whether `text` gives this value for this slot. */
export function mentions(domain: Domain, text: string, slot: string, value: Json): boolean {
  if (domain.mentions) return domain.mentions(text, slot, value);
  return leavesOf(value).every((leaf) => containsPhrase(text, String(leaf)));
}

/** What is wrong with a task's turns. Each fault is given once, at its first turn. */
export function proveTask(domain: Domain, task: Task, turns: readonly Turn[]): ProofFault[] {
  const faults = new Map<string, ProofFault>();
  for (const turn of turns) {
    const findings = [
      ...unsaidSlots(domain, turn, turns[turn.turn - 1]),
      ...inventedArguments(domain, turn),
      ...leakedValues(domain, turn),
      ...wrongLabel(domain, task, turn),
    ];
    for (const finding of findings) {
      if (!faults.has(finding.message))
        faults.set(finding.message, { ...finding, turn: turn.turn });
    }
  }
  return [...faults.values()];
}

/** The first half of the trace from argument to user: each slot is in what the user said. */
function unsaidSlots(domain: Domain, turn: Turn, previous: Turn | undefined): Finding[] {
  // An answer may lean on its question ("Yes, that one") or on the request ("Reno instead").
  const isSaid = (slot: string, value: Json): boolean =>
    mentions(domain, turn.conversation.at(-1)?.content ?? "", slot, value) ||
    mentions(domain, transcriptOf(turn), slot, value);
  return Object.entries(turn.slots)
    .filter(([slot, value]) => previous?.slots[slot] !== value)
    .filter(([slot, value]) => !isSaid(slot, value))
    .map(([slot, value]) => ({
      rule: "traceable",
      message: `the user never says that ${slot} is ${quote(value)}`,
    }));
}

/** The second half: each argument comes from a slot, or the tool declares it. */
function inventedArguments(domain: Domain, turn: Turn): Finding[] {
  const known = leavesOf(turn.slots).join("\n");
  const isKnown = (value: Json): boolean =>
    typeof value === "object" ? leavesOf(value).every(isKnown) : known.includes(String(value));
  const findings: Finding[] = [];
  for (const step of turn.interaction) {
    for (const name of Object.keys(step.args)) {
      const value = step.args[name] ?? null;
      if (isKnown(value) || isDeclared(domain, step, name)) continue;
      const message = `${step.tool}'s ${name} is ${quote(value)}, which comes from no slot`;
      findings.push({ rule: "traceable", message });
    }
  }
  return findings;
}

function isDeclared(domain: Domain, { tool: toolName, args }: Step, name: string): boolean {
  const tool = findTool(domain.tools, toolName);
  const schema = tool?.parameters.properties[name];
  if (tool?.derived?.includes(name)) return true;
  const declared = isObject(schema) ? (schema.const ?? schema.default) : undefined;
  return declared !== undefined && canonicalJson(declared) === canonicalJson(args[name] ?? null);
}

function leakedValues(domain: Domain, turn: Turn): Finding[] {
  // One item of a list is leak enough.
  const isGiven = (slot: string, value: Json): boolean =>
    (Array.isArray(value) ? value.map((item) => [item]) : [value]).some((part) =>
      mentions(domain, transcriptOf(turn), slot, part),
    );
  return turn.pending
    .filter(({ kind, value }) => kind === "missing" && value !== null)
    .filter(({ slot, value }) => Object.hasOwn(turn.slots, slot) || isGiven(slot, value))
    .map(({ slot }) => ({ rule: "hidden", message: `${slot} is labelled missing, but is given` }));
}

/** The label must be what the domain finds in the turn's own evidence. */
function wrongLabel(domain: Domain, task: Task, turn: Turn): Finding[] {
  const gaps = domain.diagnose(turn.slots, turn.interaction, task.goal);
  const [asked] = turn.pending;
  if (asked) {
    if (gaps.some((gap) => sameGap(gap, asked))) return [];
    return [{ rule: "evident", message: `nothing shows that ${asked.slot} is ${asked.kind}` }];
  }
  return gaps.map((gap) => ({ rule: "clean", message: `the last turn still has ${kindOf(gap)}` }));
}

function transcriptOf(turn: Turn): string {
  return turn.conversation.map(({ content }) => content).join("\n");
}
