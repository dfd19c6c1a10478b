import { increase } from '../tally.ts';

/** Up to twice this many different values are counted in one pass. */
const KEPT = 10_000;

/** Counts values in bounded memory, after Misra and Gries: whatever has more than one part in `KEPT` of all survives. */
export class Commonest {
  counts = new Map<string, number>();
  /** Until then, the counts are exact and every value has one. */
  hasForgotten = false;
  #total = 0;

  add(value: string, times: number): void {
    this.#total += times;
    increase(this.counts, value, times);
    if (this.counts.size <= 2 * KEPT) return;
    const middle = Float64Array.from(this.counts.values()).sort()[KEPT]!;
    const survivors = this.counts.entries().filter(([, count]) => count > middle);
    this.counts = new Map(survivors.map(([each, count]) => [each, count - middle]));
    this.hasForgotten = true;
  }

  /** Makes the counts exact. It keeps only those that would have survived in any order. */
  async recount(pass: (visit: (value: string, times: number) => void) => Promise<void>): Promise<void> {
    const exact = new Map<string, number>();
    await pass((value, times) => {
      if (this.counts.has(value)) increase(exact, value, times);
    });
    this.counts = new Map(exact.entries().filter(([, count]) => count > this.#total / KEPT));
  }
}
