/** A new question has a key that waits for its first real label. After that the key stays. */
import type { TypeFormat } from '../../../definition/format.ts';
import { PIPE } from '../../../engine/pipe.ts';
import { KeyMaker } from '../../../importers/key-maker.ts';
import { listOf, valueAt } from '../values.ts';
import { allFields } from './outline.ts';

const MOST_WORDS = 4;
const MOST_CHARACTERS = 30;
/** They say nothing in the heading of a column. */
const SMALL_WORDS = new Set(
  (
    'a an the is are was were be do does did have has had would will could can should you us we i me it ' +
    'to of in on at for with and or what which whats please this that these our any there'
  ).split(' '),
);

/** `What is your e-mail?` gives `your_e_mail`. Other scripts keep their own letters. */
export function stemOf(label: string): string {
  const plain = label
    .replace(PIPE, ' ')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+|['’]/gu, '')
    .normalize();
  const all = plain.match(/[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}]*/gu) ?? [];
  // A question's number changes when it is moved.
  const words = /^\s*\p{Nd}+[.)]\s/u.test(plain) ? all.slice(1) : all;
  const telling = words.filter((word) => !SMALL_WORDS.has(word));
  const [first = 'question', ...rest] = (telling.length > 0 ? telling : words).slice(0, MOST_WORDS);
  let stem = first.slice(0, MOST_CHARACTERS).replace(/\p{Surrogate}$/u, '');
  for (const word of rest) {
    if (stem.length + word.length >= MOST_CHARACTERS) break;
    stem += `_${word}`;
  }
  return stem;
}

export function keysIn(form: unknown): string[] {
  return allFields(form)
    .map(({ field }) => valueAt(field, ['key']))
    .filter((key) => typeof key === 'string');
}

/** Gives keys that are free in the whole form, so that a question can be moved anywhere in it. */
export function keyMakerFor(taken: string[]): (label: string) => string {
  const maker = new KeyMaker();
  // "Other" stores its text under a key of its own.
  const withOthers = taken.flatMap((key) => [key, `${key}_other`, key.replace(/_other$/, '')]);
  for (const key of new Set(withOthers)) maker.take(key);
  return (label) => maker.take(stemOf(label));
}

function starterStem(starter: unknown): string | undefined {
  const label = valueAt(starter, ['label']);
  return typeof label === 'string' ? stemOf(label) : undefined;
}

/** Whether a key was made from the label that a new question of this type, or in this parent, starts with. */
export function isStarterKey(
  key: string,
  types: TypeFormat[],
  type?: TypeFormat,
  parent?: TypeFormat,
): boolean {
  const starters = [types[0]?.starter, type?.starter, ...listOf(parent?.starter.fields)];
  return starters.map(starterStem).includes(key.replace(/_\d+$/, ''));
}
