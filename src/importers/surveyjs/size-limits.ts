import { count } from '../../syntax/phrases.ts';
import { LIMITS } from '../../engine/limits.ts';
import { MAX_CHOICES } from '../imported.ts';

const MOST = {
  'questions, notes and panels': LIMITS.fields,
  choices: MAX_CHOICES,
  'choices in very long lists': 200_000,
  'characters of text and conditions': 10_000_000,
};

/** Templates, grids and ranges let a small file stand for a vast form, so parts are counted as they are made. */
export class SizeLimits {
  readonly #left = { ...MOST };

  /** A list that is too long for a definition goes into a file. */
  spendChoices(length: number): void {
    this.spend(length > LIMITS.options ? 'choices in very long lists' : 'choices', length);
  }

  spend(what: keyof typeof MOST, amount = 1): void {
    this.#left[what] -= amount;
    if (this.#left[what] < 0)
      throw new Error(`The survey has more than ${count(MOST[what])} ${what} in all. Split the form.`);
  }
}
