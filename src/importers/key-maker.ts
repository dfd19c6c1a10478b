import { LIMITS } from '../engine/limits.ts';

/** Words of the expression language, and the argument by which a tool names a form. */
const RESERVED = new Set(['and', 'or', 'not', 'in', 'true', 'false', 'form_id']);
const SUFFIX_ROOM = 10;

/** Hands out the keys of one level. A name that is a valid key, and still free, stays as it is. */
export class KeyMaker {
  readonly #taken = new Set<string>();

  take(name: string): string {
    const typed = name.normalize();
    const isValid = /^\p{L}[\p{L}\p{M}\p{Nd}_]*$/u.test(typed) && typed.length <= LIMITS.keyLength;
    const tidy = typed
      .replace(/[^\p{L}\p{M}\p{Nd}]+/gu, '_')
      .replace(/^_|_$/g, '')
      .slice(0, LIMITS.keyLength - SUFFIX_ROOM);
    const stem = isValid ? typed : tidy.replace(/^(?!\p{L})/u, 'q');
    let key = RESERVED.has(stem.toLowerCase()) ? `${stem}_` : stem;
    for (let copy = 2; this.#taken.has(key); copy++)
      key = `${stem.slice(0, LIMITS.keyLength - SUFFIX_ROOM)}_${copy}`;
    this.#taken.add(key);
    return key;
  }
}
