import { InputError, quote } from "../errors.js";

export const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );

/** Which comes first in a date such as 3/4/2022. */
export type DateOrder = "day-first" | "month-first";

const DAY_MILLISECONDS = 86_400_000;
const MIDNIGHT = /[T ]\s?(?:0?0:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?|12:00(?::00)? AM)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)$/;
const NAME_FIRST = /^([a-z]{3,})\.?[ -](\d{1,2})(?:st|nd|rd|th)?,?[ -](\d{4})$/i;
const NAME_SECOND = /^(\d{1,2})(?:st|nd|rd|th|\.)?[ /-](?:of )?([a-z]{3,})\.?,?[ /-](\d{4}|\d\d)$/i;

export function isIsoDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  const [month, day] = [Number(text.slice(5, 7)), Number(text.slice(8))];
  const isInEveryMonth = month >= 1 && month <= 12 && day >= 1 && day <= 28;
  return isInEveryMonth || new Date(text).getUTCDate() === day;
}

export function addDays(date: string, days: number): string {
  const day = Number(date.slice(8)) + days;
  const staysInMonth = day >= 1 && day <= 28;
  if (staysInMonth) return date.slice(0, 8) + String(day).padStart(2, "0");
  const moved = new Date(Date.parse(date) + days * DAY_MILLISECONDS);
  return isoDate(moved.getUTCFullYear(), moved.getUTCMonth() + 1, moved.getUTCDate());
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / DAY_MILLISECONDS;
}

/** The order that a date proves, as 16/3/2022 does. */
export function provenDateOrder(text: string): DateOrder | undefined {
  const [, first, , second] = YEAR_LAST.exec(text.trim().replace(MIDNIGHT, "")) ?? [];
  if (Number(first) > 12) return "day-first";
  return Number(second) > 12 ? "month-first" : undefined;
}

/**
 * Reads any spelling of a date as YYYY-MM-DD. For one that can be read two ways, `findOrder` may
 * settle it from the date's neighbours; otherwise it is refused.
 */
export function parseDate(text: string, findOrder?: () => DateOrder | undefined): string {
  if (isIsoDate(text)) return text;
  const bare = text.trim().replace(/\s+/g, " ").replace(MIDNIGHT, "").replace(WEEKDAY, "");
  const [year = 0, month = 0, day = 0] = splitDate(bare, findOrder);
  const date = isoDate(year < 100 ? year + 2000 : year, month, day);
  if (isIsoDate(date)) return date;
  throw new InputError(`${quote(text)} is not a date.`, { fix: "Write it as YYYY-MM-DD." });
}

function splitDate(text: string, findOrder?: () => DateOrder | undefined): number[] {
  let found = YEAR_FIRST.exec(text);
  if (found) return found.slice(1).filter(Boolean).map(Number);
  found = NAME_FIRST.exec(text);
  if (found) return [Number(found[3]), monthNumber(found[1]), Number(found[2])];
  found = NAME_SECOND.exec(text);
  if (found) return [Number(found[3]), monthNumber(found[2]), Number(found[1])];
  found = YEAR_LAST.exec(text);
  if (!found) return [];
  const [first, second, year] = [Number(found[1]), Number(found[3]), Number(found[4])];
  const order = provenDateOrder(text) ?? (first === second ? "day-first" : findOrder?.());
  if (order) return order === "day-first" ? [year, second, first] : [year, first, second];
  throw new InputError(`${quote(text)} could have the day or the month first.`, {
    fix: "Write it as YYYY-MM-DD.",
  });
}

function monthNumber(name = ""): number {
  return MONTHS.findIndex((month) => month.toLowerCase().startsWith(name.toLowerCase())) + 1;
}

function isoDate(year: number, month: number, day: number): string {
  return `${year}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}`;
}
