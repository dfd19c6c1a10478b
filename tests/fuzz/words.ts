/** The awkward names and values that go into every kind of input. */
import type { Dice } from '../parity/generate.ts';

export const split = (words: string) => words.trim().split(/\s+/);

/** What every object inherits. Read from the runtime, so that no list can fall behind. */
export const INHERITED = Object.getOwnPropertyNames(Object.prototype);

/** Properties of texts, lists and functions, and of the project's own objects. */
const BORROWED = split(`length prototype then toJSON map size name id type value when fields default
  translations builtIn source tree status answers filename`);

const NAMES = [...INHERITED, ...BORROWED];

/** Those that a field may have as its key. */
export const AWKWARD_KEYS = NAMES.filter((name) => /^\p{L}/u.test(name));

const NUMBERS = split('0 -0 -1 1 2 0.5 007 1.10 1,5 1e21 1e999 1e-400 4294967296 9007199254740993 NaN ٢');
const MOMENTS = split('2027-02-30 0000-00-00 275760-09-14 2027-03-01T24:00 25:61 2027-03-01T10:00+99:00');
const MARKS = split(
  `. .. [ ] [] ( ) { } {{ }} {{}} \${ ' " \\ % %zz %00 & = + # : , * ! | < </ <b> - _ $& \``,
);
const UNSEEN = ['', ' ', '\n', '\r\n', '\t', '\0', '\u00a0', '\u200b', '\u2028', '\ufeff', '\ud800'];
const SCRIPTS = ['Zoë', 'e\u0301', 'بيت', '日本', 'İ', 'ß', '😀', 'true', 'null', 'other', 'x'.repeat(300)];

export const oddName = (dice: Dice) => dice.pick(dice.pick([INHERITED, NAMES, ['__proto__', 'constructor']]));

export function oddText(dice: Dice): string {
  const piece = () => dice.pick(dice.pick([NAMES, NUMBERS, MOMENTS, MARKS, UNSEEN, SCRIPTS]));
  return dice.percent(70) ? piece() : dice.times(2, 4, piece).join('');
}

/** Any JSON value. `fromEntries` makes even `__proto__` a key of its own, as `JSON.parse` does. */
export function oddValue(dice: Dice, depth = 0): unknown {
  const kind = dice.below(depth > 2 ? 6 : 10);
  if (kind < 4) return oddText(dice);
  if (kind < 6) return dice.pick([null, true, false, 0, -1, 1, 3, 0.1, 1e21, 2 ** 32, -1e308]);
  if (kind < 8) return dice.times(0, 3, () => oddValue(dice, depth + 1));
  return Object.fromEntries(dice.times(0, 3, () => [oddName(dice), oddValue(dice, depth + 1)]));
}
