/**
 * Arithmetic as on paper. A number stands for the shortest decimal that spells it, so 19.99 is exactly that.
 * A decimal library would add several kilobytes to each page with a sum.
 */

/** `digits` times ten to the power of `exponent`. */
export interface Decimal {
  digits: bigint;
  exponent: number;
}

/** Every decimal of this many digits survives as a JavaScript number. */
const PRECISION = 15;
/** With these, a quotient has more digits than are kept, whatever number divides. */
const SPARE_DIGITS = 40;
/** No number has a digit this far from the point. */
const FARTHEST_PLACE = 400;

const tenTo = (power: number): bigint => 10n ** BigInt(power);

/** `value` is finite. */
export function decimalOf(value: number): Decimal {
  const [mantissa, exponent] = value.toExponential().split('e') as [string, string];
  const [whole, fraction = ''] = mantissa.split('.') as [string, string?];
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

/** The digits of both, counted in the smaller unit. */
function aligned(a: Decimal, b: Decimal): [a: bigint, b: bigint, exponent: number] {
  const exponent = Math.min(a.exponent, b.exponent);
  return [a.digits * tenTo(a.exponent - exponent), b.digits * tenTo(b.exponent - exponent), exponent];
}

export function plus(a: Decimal, b: Decimal): Decimal {
  const [left, right, exponent] = aligned(a, b);
  return { digits: left + right, exponent };
}

export function times(a: Decimal, b: Decimal): Decimal {
  return { digits: a.digits * b.digits, exponent: a.exponent + b.exponent };
}

export function quotient(a: Decimal, b: Decimal): Decimal | undefined {
  if (!b.digits) return undefined;
  const digits = (a.digits * tenTo(SPARE_DIGITS)) / b.digits;
  return { digits, exponent: a.exponent - b.exponent - SPARE_DIGITS };
}

/** It has the sign of `a`. */
export function remainder(a: Decimal, b: Decimal): Decimal | undefined {
  const [left, right, exponent] = aligned(a, b);
  return right ? { digits: left % right, exponent } : undefined;
}

/** To a whole power, which may be negative. */
export function raised({ digits, exponent }: Decimal, power: number): Decimal | undefined {
  const size = Math.abs(power);
  const product = { digits: digits ** BigInt(size), exponent: exponent * size };
  if (power >= 0) return product;
  const length = String(product.digits).length;
  return quotient({ digits: tenTo(length), exponent: -length }, product);
}

/** Drops the digits below ten to the power of `exponent`. Halves go away from zero. */
function cut(value: Decimal, exponent: number): Decimal {
  if (value.exponent >= exponent) return value;
  const unit = tenTo(exponent - value.exponent);
  const half = unit / (value.digits < 0 ? -2n : 2n);
  return { digits: (value.digits + half) / unit, exponent };
}

/** A negative count rounds to tens, hundreds and so on. */
export function withDecimals(value: Decimal, count: number): Decimal {
  return cut(value, Math.min(-Math.trunc(count), FARTHEST_PLACE));
}

/** Nothing for what is too large for a number. */
export function numberOf(value: Decimal | undefined): number | undefined {
  if (!value) return undefined;
  const length = String(value.digits).replace('-', '').length;
  const { digits, exponent } = cut(value, value.exponent + length - PRECISION);
  const number = Number(`${digits}e${exponent}`);
  // Adding zero turns -0, which JSON cannot hold, into 0.
  return isFinite(number) ? number + 0 : undefined;
}
