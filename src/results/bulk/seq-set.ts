const PER_CHUNK = 8192;

/** A set of `seq`s at a bit each, so that a million rows take little more than 100 kB. */
export class SeqSet {
  readonly #chunks = new Map<number, Uint8Array>();

  has(seq: number): boolean {
    const chunk = this.#chunks.get(Math.floor(seq / PER_CHUNK));
    return !!chunk && (chunk[(seq % PER_CHUNK) >> 3]! & (1 << (seq % 8))) !== 0;
  }

  add(seq: number): void {
    const number = Math.floor(seq / PER_CHUNK);
    if (!this.#chunks.has(number)) this.#chunks.set(number, new Uint8Array(PER_CHUNK / 8));
    this.#chunks.get(number)![(seq % PER_CHUNK) >> 3]! |= 1 << (seq % 8);
  }

  delete(seq: number): void {
    const chunk = this.#chunks.get(Math.floor(seq / PER_CHUNK));
    if (chunk) chunk[(seq % PER_CHUNK) >> 3]! &= ~(1 << (seq % 8));
  }

  *inOrder(order: 'oldest' | 'newest'): Generator<number> {
    const isForward = order === 'oldest';
    for (const number of [...this.#chunks.keys()].sort((a, b) => (isForward ? a - b : b - a))) {
      for (let step = 0; step < PER_CHUNK; step++) {
        const seq = number * PER_CHUNK + (isForward ? step : PER_CHUNK - 1 - step);
        if (this.has(seq)) yield seq;
      }
    }
  }
}
