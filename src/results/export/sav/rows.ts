import { unitsOf } from './segments.ts';

/** A whole number from -99 to 151 is stored as one byte: itself plus this. */
export const BIAS = 100;

const CODE = { padding: 0, highestNumber: 251, raw: 253, spaces: 254, missing: 255 };
const SPACE = 32;
const FIRST_ROOM = 128 * 1024;

/** Writes values in SPSS's compression: eight codes, then the units that those codes could not stand for. */
export class RowWriter {
  #bytes = Buffer.alloc(FIRST_ROOM);
  /** Where the open group of codes starts, and how many it has. */
  #group = 0;
  #codes = 8;
  length = 0;

  number(value: number | undefined): void {
    if (value === undefined || Number.isNaN(value)) this.#code(CODE.missing);
    else if (Number.isInteger(value) && value > -BIAS && value + BIAS <= CODE.highestNumber)
      this.#code(value + BIAS);
    else {
      this.#code(CODE.raw);
      this.length = this.#bytes.writeDoubleLE(value, this.length);
    }
  }

  text(value: string, segments: number[]): void {
    const text = Buffer.from(value);
    let start = 0;
    for (const segment of segments) {
      const end = Math.min(text.length, start + segment);
      for (let at = start, units = unitsOf(segment); units > 0; units--, at += 8) {
        this.#code(at < end ? CODE.raw : CODE.spaces);
        if (at >= end) continue;
        for (let from = at; from < at + 8; from++)
          this.#bytes[this.length++] = from < end ? text[from]! : SPACE;
      }
      start += segment;
    }
  }

  /** The groups that are complete. The open one stays, since some readers take padding only at the end. */
  take(): Uint8Array {
    const bytes = new Uint8Array(this.#bytes.subarray(0, this.#group));
    this.length = this.#bytes.copy(this.#bytes, 0, this.#group, this.length);
    this.#group = 0;
    return bytes;
  }

  end(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  #code(code: number): void {
    if (this.#codes === 8) {
      const longestGroup = 8 + 8 * 8;
      if (this.length + longestGroup > this.#bytes.length)
        this.#bytes = Buffer.concat([this.#bytes], this.#bytes.length * 2);
      this.#group = this.length;
      this.#codes = 0;
      this.length = this.#bytes.writeDoubleLE(CODE.padding, this.length);
    }
    this.#bytes[this.#group + this.#codes++] = code;
  }
}
