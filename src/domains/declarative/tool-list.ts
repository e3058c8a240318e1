// Reads tools as OpenAI, Anthropic, Gemini, Bedrock and MCP servers list them.
import { formatCall, parseCall } from "../../core/calls/call-text.js";
import type { Tool, ToolParameters } from "../../core/calls/call.js";
import { InputError, quote } from "../../core/errors.js";
import { isObject, type Json, type JsonObject } from "../../core/json.js";
import { parseLiteral } from "../../core/calls/literal.js";
import { readJson, readJsonRecords } from "../../io/jsonl.js";
import { readText } from "../../io/text.js";
import { choicesOf, isNullable, normalizeSchema, typeOf } from "./schema.js";

const MAX_TOOLS = 2000;
const LIST_KEYS = [
  "tools",
  "result",
  "functions",
  "function",
  "functionDeclarations",
  "function_declarations",
  "toolSpec",
  "toolConfig",
];
const SCHEMA_KEYS = ["parameters", "inputSchema", "input_schema", "parametersJsonSchema", "schema"];
const FORMATS =
  "Give an OpenAI tools array, an MCP tools/list reply, or one function definition a line.";

/** A tool, or an optional parameter of one, that cannot be supported. */
export interface Skipped {
  tool: string;
  parameter?: string;
  reason: string;
}

export interface ToolList {
  tools: Tool[];
  skipped: Skipped[];
}

export async function readToolList(path: string): Promise<ToolList> {
  const definitions = (await readDocuments(path)).flatMap(definitionsIn);
  if (definitions.length > MAX_TOOLS) {
    throw new InputError(`The file lists more than ${MAX_TOOLS} tools.`, {
      place: path,
      fix: "Keep the tools that one agent uses.",
    });
  }
  const tools = new Map<string, Tool>();
  const skipped: Skipped[] = [];
  for (const [index, definition] of definitions.entries()) {
    const name = isObject(definition) && typeof definition.name === "string" ? definition.name : "";
    try {
      if (!isObject(definition) || !name) throw new InputError("it is not a function with a name");
      if (tools.has(name)) throw new InputError("an earlier tool has the same name");
      const dropped: Skipped[] = [];
      tools.set(
        name,
        toTool(name, definition, (parameter, reason) =>
          dropped.push({ tool: name, parameter, reason }),
        ),
      );
      skipped.push(...dropped);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push({ tool: name || `item ${index + 1}`, reason: error.problem });
    }
  }
  if (tools.size > 0) return { tools: [...tools.values()], skipped };
  const [first] = skipped;
  const why = first ? `: ${first.tool} is skipped, since ${first.reason}` : "";
  throw new InputError(`The file holds no usable tool${why}.`, { place: path, fix: FORMATS });
}

/** One JSON value however it is laid out, or else one on each line. */
async function readDocuments(path: string): Promise<Json[]> {
  const text = readText(path).trim();
  const lines = text.split("\n");
  const isLineByLine = lines.length > 1 && /^\{.*\}\s*$/s.test(lines[0] ?? "");
  if (lines[0] === "") return [];
  if (!isLineByLine) return [pastedFromCode(text) ?? (readJson(path) as Json)];
  const documents: Json[] = [];
  for await (const { value } of readJsonRecords(path)) documents.push(value as Json);
  return documents;
}

/** Lists are often copied from Python or a web page: `tools = [...]`, `True`, a fence around it. */
function pastedFromCode(text: string): Json | undefined {
  const literal = text.replace(/^```\w*\n|\n```$/g, "").replace(/^\w+ *= */, "");
  try {
    return parseLiteral(literal);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function definitionsIn(value: Json): Json[] {
  if (Array.isArray(value)) return value.flatMap(definitionsIn);
  if (!isObject(value)) return [value];
  const key = LIST_KEYS.find(
    (candidate) => typeof value[candidate] === "object" && value[candidate],
  );
  const isDefinition =
    value.name !== undefined && SCHEMA_KEYS.some((candidate) => value[candidate]);
  return key && !isDefinition ? definitionsIn(value[key] ?? null) : [value];
}

function toTool(
  name: string,
  definition: JsonObject,
  drop: (parameter: string, reason: string) => void,
): Tool {
  const schema = normalizeSchema(schemaIn(definition), drop);
  if (schema.type !== undefined && typeOf(schema) !== "object")
    throw new InputError("its parameters are not an object");
  const properties = { ...(schema.properties as ToolParameters["properties"] | undefined) };
  const required = (schema.required ?? []) as string[];
  for (const parameter of required) {
    if (parameter === "__proto__" || parameter === "")
      throw new InputError(`it requires a parameter named ${quote(parameter)}`);
    const declared = Object.hasOwn(properties, parameter) ? properties[parameter] : undefined;
    const property = (properties[parameter] = { ...declared });
    // Strict mode requires every parameter, and marks the optional ones as nullable.
    if (definition.strict === true && isNullable(property)) property.default = null;
    const [only, other] = choicesOf(property) ?? [];
    if (only !== undefined && other === undefined && !isNullable(property)) property.const = only;
  }
  const description =
    typeof definition.description === "string" ? definition.description.trim() : "";
  const parameters: ToolParameters = { type: "object", properties, required };
  const tool: Tool = { name, description, parameters, namedArguments: true };
  if (parseCall(formatCall({ tool: name, args: {} }, []), [])?.tool !== name) {
    throw new InputError("its name has characters other than letters, digits and _ . - /");
  }
  return tool;
}

function schemaIn(definition: JsonObject): JsonObject {
  let schema: Json =
    SCHEMA_KEYS.map((key) => definition[key]).find((found) => found ?? false) ?? {};
  if (typeof schema === "string") schema = parseLiteral(schema);
  if (Array.isArray(schema)) {
    const named = schema.filter(isObject).map((parameter) => [String(parameter.name), parameter]);
    return { type: "object", properties: Object.fromEntries(named) };
  }
  if (!isObject(schema)) throw new InputError("its parameters are not an object");
  if (isObject(schema.json) && !schema.type) return schema.json;
  const isSchema = ["properties", "$ref", "allOf", "anyOf", "oneOf", "$schema"].some(
    (key) => key in schema,
  );
  // Some lists give the properties alone, without the object around them.
  const isBare = !isSchema && Object.values(schema).every(isObject);
  return isBare ? { type: "object", properties: schema } : schema;
}
