/** The reader's messages are for the author of a form. These are for someone who filters it. */
import type { Context } from '../../definition/expression/types.ts';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { Mistake, type Term } from '../../syntax/expression/term.ts';
import { code, either } from '../../syntax/phrases.ts';
import type { FilterKey } from '../filter.ts';
import { adviceOnContaining, EITHER_WAY } from './containing.ts';
import { exampleConditions } from './examples.ts';
import { namesIn } from './source.ts';

const LISTED_KEYS = 8;

/** The type keeps a hint from naming a filter that there is not. */
function use(...names: FilterKey[]): string {
  return `use the filter${names.length > 1 ? 's' : ''} ${names.map((name) => `“${name}”`).join(' and ')}`;
}

const OTHER_FILTERS: [key: RegExp, fix: string][] = [
  [/^status$/i, use('status')],
  [/^outcome$/i, 'write `outcome()`, with its brackets'],
  [/^channel$/i, use('channel')],
  [/^(locale|language|lang)$/i, use('language')],
  [/^version$/i, use('version')],
  [/^(id|search|notes?)$/i, use('search')],
  [/^(date|day|received|(submitted|created)(_?at)?)$/i, use('from', 'to')],
];

/** The reader's examples name the keys of no form in particular. */
const STOCK_EXAMPLE =
  /, (as in|such as) (`age > 17 and age < 65`|`role == 'staff'`( or `role in .*)?|`answered\(phone\)`)$/;

/** Advice to change the form, and what someone who filters can do instead. */
const REWORDED: [fix: RegExp, instead: string][] = [
  [/, or move a part to a `calculated` field$/, ''],
  [/^(make `.*` a `number`|give every option of .*)$/, 'compare it with `==`, or list its values after `in`'],
  [/^if a field has that key, rename it.*/, 'write each comparison in full, as in `age > 17 and age < 65`'],
  [/^write it like `18`$/, 'write one number, in digits'],
  [/^write `'vegan' in diet` for a list, .*/, EITHER_WAY],
  [/; to search a list, write .*/, ''],
];

export function unfit(problem: string, fix = ''): Refusal {
  const advice =
    fix && ` ${fix.replace(/^[a-z]/, (first) => first.toUpperCase())}${fix.endsWith('?') ? '' : '.'}`;
  return new Refusal(400, `The filter “where” ${problem}.${advice}`);
}

function withOwnExample(fix: string, definition: Definition): string {
  return fix.replace(STOCK_EXAMPLE, (stock, lead: string) => {
    const { compared, answered } = exampleConditions(definition);
    const [example] = stock.includes('answered(') ? answered : [...compared, ...answered];
    return example ? `, ${lead} ${code(example)}` : '';
  });
}

/** `source` is what the mistake points into. `versions` has the live one first. */
export function refusalOf(
  { at, message, fix = '' }: Mistake,
  versions: Definition[],
  source: string,
): Refusal {
  const reworded = REWORDED.reduce((text, [pattern, instead]) => text.replace(pattern, instead), fix);
  const advice = adviceOnContaining(versions, source, at) ?? withOwnExample(reworded, versions[0]!);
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
