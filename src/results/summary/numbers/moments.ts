import type { Statistics } from '../figures.ts';
import { marginOfMean } from '../intervals.ts';

const DIGIT = 2 ** 20;

/** Adds up small numbers as five whole digits of 20 bits. No addition rounds, so their order does not matter. */
class FixedPointSum {
  readonly #digits = new Float64Array(5);

  add(value: number, times: number): void {
    for (let place = 0, rest = value; rest !== 0 && place < this.#digits.length; place++) {
      const digit = Math.trunc(rest * DIGIT);
      this.#digits[place]! += digit * times;
      rest = rest * DIGIT - digit;
    }
  }

  get total(): number {
    return this.#digits.reduceRight((sum, digit) => (sum + digit) / DIGIT, 0);
  }
}

/** Dividing by a power of two loses nothing. */
function powerOfTwoNear(size: number): number {
  return 2 ** Math.min(1023, Math.floor(Math.log2(size))) || 1;
}

/** To so many significant digits of `size`, which hides the dust that binary fractions leave. */
export function tidy(value: number, digits: number, size = value): number {
  const kept = digits - Math.floor(Math.log10(Math.abs(size))) + Math.floor(Math.log10(Math.abs(value)));
  const rounded = kept >= 1 ? Number(value.toPrecision(Math.min(kept, 17))) : 0;
  return Number.isFinite(rounded) ? rounded : value;
}

/** The sum, mean and spread of values whose least and greatest are known. */
export class Moments {
  count = 0;
  readonly #size: number;
  readonly #unit: number;
  /** Distances from the least value keep their digits where the values are large and close together. */
  readonly #least: number;
  readonly #distanceUnit: number;
  readonly #sum = new FixedPointSum();
  readonly #distances = new FixedPointSum();
  readonly #squares = new FixedPointSum();

  constructor({ min, max }: { min: number; max: number }) {
    this.#size = Math.max(Math.abs(min), Math.abs(max));
    this.#unit = powerOfTwoNear(this.#size);
    this.#least = min / this.#unit;
    this.#distanceUnit = powerOfTwoNear(max / this.#unit - this.#least);
  }

  add(value: number, times: number): void {
    const distance = (value / this.#unit - this.#least) / this.#distanceUnit;
    this.count += times;
    this.#sum.add(value / this.#unit, times);
    this.#distances.add(distance, times);
    this.#squares.add(distance * distance, times);
  }

  /** What is too large for a number is left out. */
  figures(): Pick<Statistics, 'mean' | 'count' | 'sum' | 'deviation' | 'interval'> {
    const { count } = this;
    const total = this.#sum.total * this.#unit;
    const sum = Number.isFinite(total) ? tidy(total, 15, Math.max(Math.abs(total), this.#size)) : undefined;
    const mean = sum === undefined ? (this.#sum.total / count) * this.#unit : sum / count;
    const figures = { mean: tidy(mean, 12), count, ...(sum !== undefined && { sum }) };
    const squares = Math.max(0, this.#squares.total - this.#distances.total ** 2 / count);
    const deviation = Math.sqrt(squares / (count - 1)) * this.#distanceUnit * this.#unit;
    const margin = count > 1 ? marginOfMean(deviation, count) : NaN;
    if (!Number.isFinite(Math.abs(mean) + margin)) return figures;
    const end = (value: number): number => (margin ? tidy(value, 4, margin) : figures.mean);
    return { ...figures, deviation: tidy(deviation, 6), interval: [end(mean - margin), end(mean + margin)] };
  }
}
