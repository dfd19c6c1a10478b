/** The reader's messages are for the author of a form. These are for someone who filters it. */
import type { Context } from '../../definition/expression/types.ts';
import { Refusal } from '../../errors/refusal.ts';
import { Mistake, type Term } from '../../syntax/expression/term.ts';
import { code, either } from '../../syntax/phrases.ts';
import { namesIn } from './source.ts';

const LISTED_KEYS = 8;

const OTHER_FILTERS: [key: RegExp, fix: string][] = [
  [/^status$/i, 'use the filter “status”'],
  [/^channel$/i, 'use the filter “channel”'],
  [/^(locale|language|lang)$/i, 'use the filter “language”'],
  [/^version$/i, 'use the filter “version”'],
  [/^(date|day|(submitted|created)(_?at)?)$/i, 'use the filters “from” and “to”'],
];

/** Advice to change the form, and what someone who filters can do instead. */
const REWORDED: [fix: RegExp, instead: string][] = [
  [/, or move a part to a `calculated` field$/, ''],
  [/^(make `.*` a `number`|give every option of .*)$/, 'compare it with `==`, or list its values after `in`'],
  [/^if a field has that key, rename it.*/, 'write each comparison in full, as in `age > 17 and age < 65`'],
];

export function unfit(problem: string, fix = ''): Refusal {
  const advice =
    fix && ` ${fix.replace(/^[a-z]/, (first) => first.toUpperCase())}${fix.endsWith('?') ? '' : '.'}`;
  return new Refusal(400, `The filter “where” ${problem}.${advice}`);
}

export function refusalOf({ at, message, fix = '' }: Mistake): Refusal {
  const advice = REWORDED.reduce((text, [pattern, instead]) => text.replace(pattern, instead), fix);
  return unfit(`has a mistake${at > 0 ? ` at character ${at + 1}` : ''}: ${message}`, advice);
}

/** Where the reader has no guess at an unknown key, this says which there are. */
export function withKeys(mistake: Mistake, term: Term, { outline, view }: Context): Mistake {
  const key = namesIn(term).find(({ at }) => at === mistake.at)?.typed;
  if (key === undefined || mistake.message !== `unknown key ${code(key)}`) return mistake;
  const other = OTHER_FILTERS.find(([pattern]) => pattern.test(key))?.[1];
  if (!other && !mistake.fix?.includes('an earlier field')) return mistake;
  const asked = outline.entries.filter((entry) => view.level.entries.get(entry.field.key) === entry);
  const keys = asked.map(({ field }) => field.key).filter((each) => !each.startsWith('_'));
  const fix = other ?? `use the key of a question, such as ${either(keys.slice(0, LISTED_KEYS))}`;
  return new Mistake(mistake.at, mistake.message, fix);
}
