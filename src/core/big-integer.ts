/**
 * An integer that a double would round, such as a 64-bit id. In a `Json` value it stands where the
 * number would. `String` and `stringifyJson` give its digits. Arithmetic and `JSON.stringify` get the
 * nearest double, where a `bigint` would throw, so code that knows nothing of it still runs.
 */
export class BigInteger {
  /**
   * How many times `JSON.stringify` has rounded one. `keepIntegers` watches this to notice a loss.
   */
  static roundings = 0;

  constructor(readonly digits: string) {}

  toString(): string {
    return this.digits;
  }

  valueOf(): number {
    return Number(this.digits);
  }

  toJSON(): number {
    BigInteger.roundings++;
    return this.valueOf();
  }
}

// Equal integers are one object, so that `===`, `includes` and `Set` treat them as numbers.
const known = new Map<string, WeakRef<BigInteger>>();
const cleaner = new FinalizationRegistry<string>((digits) => {
  if (!known.get(digits)?.deref()) known.delete(digits);
});

/** As `Number(text)`, but an integer keeps every digit, even with ".0" after it. */
export function exactNumber(text: string | bigint): number {
  const number = Number(text);
  const whole =
    !Number.isSafeInteger(number) && /^\s*([-+]?\d+)(?:\.0+)?\s*$/.exec(String(text))?.[1];
  if (!whole) return number;
  const digits = String(BigInt(whole));
  if (String(number) === digits) return number;
  let integer = known.get(digits)?.deref();
  if (!integer) {
    integer = new BigInteger(digits);
    known.set(digits, new WeakRef(integer));
    cleaner.register(integer, digits);
  }
  return integer as unknown as number;
}
