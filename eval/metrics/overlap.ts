// How much a question's words overlap a reference's. Each score is from 0 to 1.

const BLEU_ORDER = 4;

/** BLEU-4 of one sentence: 13a tokens, case kept, no smoothing. */
export function bleu(candidate: string, reference: string): number {
  const [ours, theirs] = [tokenize13a(candidate), tokenize13a(reference)];
  let logSum = 0;
  for (let size = 1; size <= BLEU_ORDER; size++) {
    const shared = sharedGrams(ours, theirs, size);
    if (shared === 0) return 0;
    logSum += Math.log(shared / (ours.length - size + 1));
  }
  const brevity = Math.min(0, 1 - theirs.length / ours.length);
  return Math.exp(brevity + logSum / BLEU_ORDER);
}

/** The F-measure of shared n-grams of `size` words. */
export function rougeN(candidate: string, reference: string, size: number): number {
  const [ours, theirs] = [plainWords(candidate), plainWords(reference)];
  return fMeasure(
    sharedGrams(ours, theirs, size),
    ours.length - size + 1,
    theirs.length - size + 1,
  );
}

/** The F-measure of the longest common subsequence. */
export function rougeL(candidate: string, reference: string): number {
  const [ours, theirs] = [plainWords(candidate), plainWords(reference)];
  let above = new Uint32Array(theirs.length + 1);
  let row = new Uint32Array(theirs.length + 1);
  for (const word of ours) {
    for (const [at, other] of theirs.entries()) {
      row[at + 1] =
        word === other ? (above[at] ?? 0) + 1 : Math.max(row[at] ?? 0, above[at + 1] ?? 0);
    }
    [above, row] = [row, above];
  }
  return fMeasure(above[theirs.length] ?? 0, ours.length, theirs.length);
}

export function fMeasure(shared: number, predicted: number, expected: number): number {
  return shared === 0 ? 0 : (2 * shared) / (predicted + expected);
}

/** The tokens of the WMT script mteval-v13a: punctuation stands apart, except inside numbers. */
function tokenize13a(text: string): string[] {
  const plain = text
    .trimEnd()
    .replace(/<skipped>|-\n/g, "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");
  return ` ${plain} `
    .replace(/[{-~[-` -&(-+:-@/]/g, " $& ")
    .replace(/([^0-9])([.,])/g, "$1 $2 ")
    .replace(/([.,])([^0-9])/g, " $1 $2")
    .replace(/([0-9])-/g, "$1 - ")
    .split(/\s+/)
    .filter(Boolean);
}

/** As in the rouge-score package, letters are a to z. */
function plainWords(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

/** Counts shared n-grams, each at most as often as it occurs in both. */
function sharedGrams(first: string[], second: string[], size: number): number {
  const unused = new Map<string, number>();
  for (const gram of gramsOf(second, size)) unused.set(gram, (unused.get(gram) ?? 0) + 1);
  let shared = 0;
  for (const gram of gramsOf(first, size)) {
    const left = unused.get(gram) ?? 0;
    if (left === 0) continue;
    unused.set(gram, left - 1);
    shared++;
  }
  return shared;
}

function gramsOf(words: string[], size: number): string[] {
  return words.slice(size - 1).map((_, at) => words.slice(at, at + size).join(" "));
}
