import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { generateTasks, initDomain, openDomain, unroll } from "../../../src/index.js";
import { scratchFile, scratchFolder } from "../../support/files.js";

export const example = (...parts: string[]) =>
  join(fileURLToPath(new URL("../../../examples", import.meta.url)), ...parts);

export const TEXT = { type: "string" };

/** A function definition. Every parameter is required, unless `required` says otherwise. */
export function tool(
  name: string,
  properties = {},
  required = Object.keys(properties),
  description = "",
) {
  return { name, description, parameters: { type: "object", properties, required } };
}

/** Runs `tt init` in this process, and opens what it wrote. */
export async function init(tools: unknown, values?: unknown, options = {}) {
  const out = join(scratchFolder(), "domain");
  const result = await initDomain({
    tools: scratchFile("tools.json", typeof tools === "string" ? tools : JSON.stringify(tools)),
    values: values ? scratchFile("values.json", JSON.stringify(values)) : undefined,
    out,
    ...options,
  });
  return { ...result, out, domain: await openDomain({ domain: out }) };
}

/** Writes a domain folder as a user would, and opens it. */
export function domainOf(
  tools: unknown[],
  file: object | string,
  others: Record<string, string | Uint8Array> = {},
) {
  const folder = scratchFolder();
  const head = { version: 1, name: "test", tools: "tools.json" };
  const files = {
    "tools.json": JSON.stringify(tools),
    "domain.yaml": typeof file === "string" ? file : stringify({ ...head, ...file }),
    ...others,
  };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return openDomain({ domain: folder });
}

export async function turnsOf(domain, count: number, options = {}) {
  const tasks = await generateTasks(domain, { count, ...options });
  const turns = await Promise.all(tasks.map((task) => unroll(domain, task)));
  return turns.flatMap((ofTask, index) =>
    ofTask.map((turn) => ({ ...turn, goal: tasks[index].goal })),
  );
}

/** Schemas as Pydantic, zod, Gemini and older drafts write them. */
export const AWKWARD_TOOLS = [
  {
    name: "calendar.events-create",
    description: "Creates an event.",
    inputSchema: {
      type: "object",
      $defs: {
        Level: { enum: ["low", "very_high"], type: "string" },
        Place: {
          type: "object",
          properties: {
            street: TEXT,
            floor: { type: "integer", minimum: 0, maximum: 9 },
            lift: { type: "boolean" },
          },
          required: ["street", "lift"],
        },
      },
      properties: {
        title: { type: "string", minLength: 40, maxLength: 60 },
        "start-time": { type: "string", format: "date-time" },
        level: { allOf: [{ $ref: "#/$defs/Level" }], default: "low" },
        where: { $ref: "#/$defs/Place" },
        guests: {
          type: "array",
          items: { type: "string", format: "email" },
          minItems: 2,
          uniqueItems: true,
        },
        note: { anyOf: [TEXT, { type: "null" }], default: null },
      },
      required: ["title", "start-time", "level", "where", "guests"],
    },
  },
  tool("set_thermostat", {
    degrees: { type: "NUMBER", minimum: 15, maximum: 25, multipleOf: 0.5 },
    share: { type: "float", exclusiveMinimum: 0, exclusiveMaximum: 1 },
    offset: { type: "integer", maximum: -3 },
    mode: { oneOf: [{ const: "heat" }, { const: "cool" }] },
    unit: { enum: ["celsius"] },
    eco: { type: "bool" },
  }),
  tool("plot", {
    point: { type: "array", items: [{ type: "number" }, { type: "number" }] },
    grid: { type: "array", items: { type: "array", items: { type: "integer" } } },
    tags: { type: "object", additionalProperties: { type: "integer" } },
    anything: {},
    either: { anyOf: [{ type: "integer" }, { type: "array", items: TEXT }] },
  }),
  tool("track", {
    code: { type: "string", pattern: "^[A-Z]{2}\\d{6}$" },
    id: { type: "string", format: "uuid" },
  }),
  tool("constructor", {
    constructor: TEXT,
    "first name": TEXT,
    goal: TEXT,
    "filter[age]": { type: "integer" },
  }),
  tool(
    "查询天气",
    { 城市: { type: "string", enum: ["北京", "上海"] }, 详细: { type: "boolean" } },
    undefined,
    "查询城市的天气",
  ),
  tool("compare_cities", {
    first_city: TEXT,
    second_city: TEXT,
    a: { type: "number" },
    b: { type: "number" },
  }),
  tool("set_private", { private: { type: "boolean" }, on: { type: "boolean" } }),
  tool("create_or_update", { true: TEXT, 1: TEXT, value: TEXT, label: TEXT }),
  { name: "ping" },
];

/** The arguments of each task's last call. */
export async function callsOf(domain, count: number) {
  const turns = await turnsOf(domain, count);
  return turns.flatMap(({ pending, interaction }) =>
    pending.length > 0 ? [] : interaction.at(-1).args,
  );
}
