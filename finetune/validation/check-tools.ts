import { createRequire } from "node:module";
import type { Ajv, ErrorObject, ValidateFunction } from "ajv";
import { messageOf, quote } from "../../src/core/errors.js";
import { isObject, type Json, type JsonObject } from "../../src/core/json.js";
import { memoize } from "./memoize.js";
import type { Finding, Inspection } from "./example.js";

/** Each of a row's tools with its parameters as JSON, by name. */
export type Toolbox = ReadonlyMap<string, string> | "unchecked";

export const NAME_FIX = "Name the function with 1 to 64 letters, digits, underscores and dashes.";
const TOOL_FIX = 'Write {"type": "function", "function": {"name": …, "parameters": {…}}}.';
const SCHEMA_FIX = 'Write a JSON Schema, such as {"type": "object", "properties": {…}}.';

export function isFunctionName(name: Json | undefined, { isStrict }: Inspection): name is string {
  return typeof name === "string" && (isStrict ? /^[\w-]{1,64}$/.test(name) : name !== "");
}

export function checkTools(tools: Json, toolsText: string, inspection: Inspection): Toolbox {
  if (Array.isArray(tools) && tools.length === 0) return NO_TOOLS;
  const { toolbox, faults } = readTools(toolsText);
  for (const { problem, fix } of faults) inspection.fault(problem, fix);
  for (const name of toolbox.keys()) {
    if (isFunctionName(name, inspection)) continue;
    inspection.fault(`A tool is named ${quote(name)}.`, NAME_FIX);
  }
  return faults.length > 0 ? "unchecked" : toolbox;
}

const NO_TOOLS: Toolbox = new Map();

const readTools = memoize((toolsText) => {
  const tools: Json = JSON.parse(toolsText);
  const toolbox = new Map<string, string>();
  const faults: Finding[] = [];
  if (!Array.isArray(tools)) faults.push({ problem: '"tools" is not a list.', fix: TOOL_FIX });
  for (const [index, tool] of (Array.isArray(tools) ? tools : []).entries()) {
    const isTool = isObject(tool) && tool.type === "function" && isObject(tool.function);
    const { name, parameters } = isTool ? (tool.function as JsonObject) : {};
    if (typeof name !== "string") {
      faults.push({ problem: `Tool ${index + 1} is not a function with a name.`, fix: TOOL_FIX });
      continue;
    }
    if (toolbox.has(name)) {
      faults.push({ problem: `Two tools are named ${quote(name)}.`, fix: "Rename one." });
    }
    const schemaText = JSON.stringify(parameters ?? {});
    const flaw = flawOf(schemaText);
    if (flaw)
      faults.push({ problem: `The parameters of ${quote(name)} ${flaw}.`, fix: SCHEMA_FIX });
    toolbox.set(name, schemaText);
  }
  return { toolbox, faults };
});

export function checkCall(
  name: string,
  args: JsonObject | undefined,
  toolbox: Toolbox,
  { fault, warn }: Inspection,
): void {
  if (toolbox === "unchecked") return;
  if (toolbox.size === 0) {
    return warn('The row has calls but no "tools".', "Add them, to have the arguments checked.");
  }
  const schemaText = toolbox.get(name);
  if (schemaText === undefined) {
    return fault(
      `${quote(name)} is called, but is not in "tools".`,
      "Correct the name, or add it.",
    );
  }
  const validate = compile(schemaText);
  if (typeof validate === "string") {
    return fault(`The parameters of ${quote(name)} are unusable (${validate}).`, SCHEMA_FIX);
  }
  if (!args || validate(args)) return;
  const errors = [...new Set(validate.errors?.map(describeError))].slice(0, 5);
  fault(
    `The arguments of ${quote(name)} break its schema: ${errors.join("; ")}.`,
    "Correct the call, or the tool's parameters.",
  );
}

function describeError({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.additionalProperty ?? params.allowedValues;
  return `${instancePath.slice(1) || "they"} ${message}${detail ? ` (${quote(detail)})` : ""}`;
}

const flawOf = memoize((schemaText): string | undefined => {
  const schema: Json = JSON.parse(schemaText);
  if (!isObject(schema)) return "are not an object";
  const ajv = compilerFor(schema);
  if (ajv.validateSchema(withoutDialect(schema))) return undefined;
  const [error] = ajv.errors ?? [];
  return `are not a valid schema: ${error && describeError(error)}`;
});

/** A validator, or why there can be none. Compiling is slow, so it waits for a call to the tool. */
const compile = memoize((schemaText): ValidateFunction | string => {
  const schema: JsonObject = JSON.parse(schemaText);
  try {
    const validate = compilerFor(schema).compile(withoutDialect(schema));
    validate({}); // A schema that refers only to itself compiles, and then never returns.
    return validate;
  } catch (error) {
    return messageOf(error);
  }
});

/** A declared dialect would have to be loaded, and a shared `$id` would clash between rows. */
function withoutDialect({ $schema: _dialect, $id: _id, ...schema }: JsonObject): JsonObject {
  return schema;
}

const USES_PER_COMPILER = 500;
const compilers = new Map<string, { ajv: Ajv; uses: number }>();

/** Ajv keeps all that it has compiled, so it is replaced now and then. */
function compilerFor(schema: JsonObject): Ajv {
  const is2020 = String(schema.$schema).includes("2020-12");
  const module = is2020 ? "ajv/dist/2020.js" : "ajv";
  let compiler = compilers.get(module);
  if (!compiler || compiler.uses >= USES_PER_COMPILER) {
    const Compiler = createRequire(import.meta.url)(module) as typeof Ajv;
    const ajv = new Compiler({
      strict: false,
      allErrors: true,
      validateFormats: false,
      unicodeRegExp: false,
      ownProperties: true,
      multipleOfPrecision: 9,
      logger: false,
    });
    compiler = { ajv, uses: 0 };
    compilers.set(module, compiler);
  }
  compiler.uses++;
  return compiler.ajv;
}
