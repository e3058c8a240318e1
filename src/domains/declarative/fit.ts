import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import { parseDate } from "../../core/text/dates.js";
import { InputError, quote } from "../../core/errors.js";
import { leavesOf, type Json, type JsonObject } from "../../core/json.js";
import { itemsOf, typeOf } from "./schema.js";

let ajv: Ajv2020 | undefined;
const validators = new Map<string, ValidateFunction>();
const validatorOfSchema = new WeakMap<JsonObject, ValidateFunction>();

/** Why the schema refuses the value, such as "must be <= 5", if it does. */
export function schemaFault(value: Json, schema: JsonObject): string | undefined {
  const validate = validatorOfSchema.get(schema) ?? compile(schema);
  if (validate(value)) return undefined;
  const [error] = validate.errors ?? [];
  const allowed = error?.params.allowedValues as Json[] | undefined;
  const problem = allowed ? `must be one of ${quote(allowed)}` : error?.message;
  return `${error?.instancePath.slice(1) ?? ""} ${problem}`.trim();
}

function compile(schema: JsonObject): ValidateFunction {
  ajv ??= new Ajv2020({
    strict: false,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    unicodeRegExp: false,
    multipleOfPrecision: 9,
  });
  // Compiling is slow, and most parameters differ only in their descriptions.
  const key = JSON.stringify({ ...schema, description: undefined });
  const validate = validators.get(key) ?? ajv.compile(schema);
  validators.set(key, validate);
  validatorOfSchema.set(schema, validate);
  return validate;
}

/** The value in the schema's own type, since files hold 3 for "3" and the reverse. */
export function coerce(value: Json, schema: JsonObject): Json {
  if (value === null || !schemaFault(value, schema)) return value;
  const items = itemsOf(schema);
  if (items) return (Array.isArray(value) ? value : [value]).map((item) => coerce(item, items));
  if (typeof value === "object") return value;
  const text = String(value).trim();
  const choice = [schema.enum ?? []]
    .flat()
    .find((one) => String(one).toLowerCase() === text.toLowerCase());
  if (choice !== undefined) return choice;
  const type = typeOf(schema);
  if (type === "boolean" && /^(?:true|false|yes|no|1|0)$/i.test(text)) return /^[ty1]/i.test(text);
  if (type === "string") return String(value);
  return text !== "" && Number.isFinite(Number(text)) ? Number(text) : value;
}

/** Whether a user could say the value: the schema takes it, and no part of it is blank. */
export function isSayable(value: Json, schema: JsonObject): boolean {
  const leaves = leavesOf(value);
  return (
    leaves.length > 0 &&
    leaves.every((leaf) => String(leaf).trim() !== "") &&
    !schemaFault(value, schema)
  );
}

export function fitValue(value: Json, schema: JsonObject): Json {
  const isDate = schema.format === "date" && typeof value === "string";
  const fitted = isDate ? parseDate(value) : coerce(value, schema);
  if (isSayable(fitted, schema)) return fitted;
  throw new InputError(`The value ${quote(value)} ${schemaFault(fitted, schema) ?? "is empty"}.`, {
    fix: "Correct or remove it, or change the tool's schema.",
  });
}
