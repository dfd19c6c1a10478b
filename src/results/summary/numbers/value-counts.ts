/** How often each number came, in bounded memory, and the way from there to an exact median. */
import { increase, regrouped } from '../tally.ts';

const FRACTION_BITS = 52;
const BITS_AT_ONCE = 4;

const float = new DataView(new ArrayBuffer(8));

/** Unlike rounding, cutting twice is the same as cutting once, so a value's bucket does not depend on when it came. */
function cut(value: number, bits: number): number {
  float.setFloat64(0, value);
  float.setUint32(4, bits < 32 ? float.getUint32(4) & (-1 << bits) : 0);
  if (bits > 32) float.setUint32(0, float.getUint32(0) & (-1 << (bits - 32)));
  return float.getFloat64(0);
}

/** Past `most` different values, it cuts their last bits off, so that neighbours share a bucket. */
export class ValueCounts {
  readonly most: number;
  counts = new Map<number, number>();
  cutBits = 0;
  total = 0;
  min = Infinity;
  max = -Infinity;

  constructor(most: number) {
    this.most = most;
  }

  add(value: number, times: number): void {
    this.total += times;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    increase(this.counts, this.cutBits ? cut(value, this.cutBits) : value, times);
    while (this.counts.size > this.most && this.cutBits < FRACTION_BITS) {
      this.cutBits += BITS_AT_ONCE;
      this.counts = regrouped(this.counts, (each) => cut(each, this.cutBits));
    }
  }

  /** The bucket that holds a place in ascending order, and the place within it. */
  locate(place: number): { bucket: number; place: number } {
    for (const bucket of Float64Array.from(this.counts.keys()).sort()) {
      if (place < this.counts.get(bucket)!) return { bucket, place };
      place -= this.counts.get(bucket)!;
    }
    throw new RangeError('There are fewer values.');
  }
}

/** Finds the value at one place. Each further pass counts only the bucket that holds it. */
export class Selection {
  #outer: ValueCounts;
  #inner: ValueCounts;
  #found: { bucket: number; place: number };

  constructor(counts: ValueCounts, place: number) {
    this.#outer = counts;
    this.#inner = new ValueCounts(counts.most);
    this.#found = counts.locate(place);
  }

  get isExact(): boolean {
    return this.#outer.cutBits === 0;
  }

  get value(): number {
    return this.#found.bucket;
  }

  add(value: number, times: number): void {
    if (cut(value, this.#outer.cutBits) === this.value) this.#inner.add(value, times);
  }

  /** After a pass. False if that saw other values than the one before it. */
  narrow(): boolean {
    if (this.#inner.total !== this.#outer.counts.get(this.value)) return false;
    this.#outer = this.#inner;
    this.#inner = new ValueCounts(this.#outer.most);
    this.#found = this.#outer.locate(this.#found.place);
    return true;
  }
}
