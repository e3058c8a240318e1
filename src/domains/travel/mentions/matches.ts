/** `matchAll` would copy the pattern each time, which costs more than the search. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) matches.push(found);
  return matches;
}

/** The number in the first group of each match. */
export function numbersOf(text: string, pattern: RegExp): number[] {
  return matchesOf(text, pattern).map((found) => Number(found[1]));
}
