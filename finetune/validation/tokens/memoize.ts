const MAX_ENTRIES = 2000;
const MAX_CHARACTERS = 2_000_000;

/** Remembers recent results, in bounded memory: when it is full, it starts afresh. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  let characters = 0;
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as T;
    if (results.size >= MAX_ENTRIES || characters >= MAX_CHARACTERS) {
      results.clear();
      characters = 0;
    }
    const result = compute(text);
    results.set(text, result);
    characters += text.length;
    return result;
  };
}
