// Servers and proxies may echo a key, whole or in part. It must not reach a file or a log.

/** For a message. Hides every stretch of the key that is too long to be there by chance. */
export function hideKey(text: string, keyVariable: string | undefined): string {
  return hideStretches(text, keyIn(keyVariable), 6).replace(/\[key\]\*{3,}[\w-]*/g, "[key]");
}

/** For a reply, whose words must not be mistaken for a dummy key such as "not-needed". */
export function hideKeyInReply(text: string, keyVariable: string | undefined): string {
  const key = keyIn(keyVariable);
  return key.length < 12 ? text : hideStretches(text, key, Math.min(key.length, 16));
}

function keyIn(variable: string | undefined): string {
  return (variable && process.env[variable]?.trim()) || "";
}

function hideStretches(text: string, key: string, shortest: number): string {
  const hidden = new Set<number>();
  for (let start = 0; start + shortest <= key.length; start++) {
    const piece = key.slice(start, start + shortest);
    for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
      for (let offset = 0; offset < shortest; offset++) hidden.add(at + offset);
    }
  }
  if (hidden.size === 0) return text;
  return text.replace(/[^]/g, (character, at: number) =>
    hidden.has(at) ? (hidden.has(at - 1) ? "" : "[key]") : character,
  );
}
