/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Adds one to a count. The key may be any text, "constructor" included. */
export function increment(counts: Partial<Record<string, number>>, key: string): void {
  counts[key] = (Object.hasOwn(counts, key) ? Number(counts[key]) : 0) + 1;
}

/** Remembers each result. At `limit` results it forgets them all, which bounds its memory. */
export function memoize<Key, Value>(
  compute: (key: Key) => Value,
  limit = Infinity,
): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (known.has(key)) return known.get(key) as Value;
    if (known.size >= limit) known.clear();
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** As `memoize`, for objects that never change. A result is kept for as long as its object lives. */
export function oncePer<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}
