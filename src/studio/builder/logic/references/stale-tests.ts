/** Keeps a form's own tests from failing over a question or an option that has gone. */
import type { Path } from '../../../../editing/document/index.ts';
import { isMap, isWithin, listOf, valueAt } from '../../values.ts';
import type { Outline } from '../outline.ts';
import { widened, type Mend } from './mending.ts';
import { mentionsOf, type Mention } from './mentions.ts';

const EXPECTATIONS = [
  'fields',
  'shown',
  'hidden',
  'errors',
  'stored',
  'ending',
  'outcome',
  'seats',
  'quotas',
  'receipt',
];

/** With one of these, a test may leave required answers out. */
const OF_PARTS = ['fields', 'shown', 'hidden', 'seats', 'quotas'];

export function isInTest({ site }: Mention): boolean {
  return site.path[0] === 'tests';
}

/** Whether a test may expect something that one of these mends changes. */
function reliesOn(outline: Outline, test: Path, mend: Mend): boolean {
  const has = (key: string): boolean => valueAt(outline.form, [...test, key]) !== undefined;
  const { path } = mend;
  if (path[0] === 'thanks') return has('ending');
  if (path[0] === 'receipt') return has('receipt');
  if (['screenOut', 'quotas', 'seats', 'waitlist'].includes(String(path[0])))
    return (
      ['outcome', 'seats', 'quotas', 'full', 'placesLeft'].some(has) ||
      (path[0] === 'screenOut' && has('ending'))
    );
  if (path.includes('checks') || path.at(-1) === 'required') return has('errors');
  if (path.at(-1) !== 'when') return false;
  const owner = path.slice(0, -1);
  const looksAtAll = has('fields') || has('errors') || has('ending') || !(has('shown') || has('hidden'));
  return (
    looksAtAll ||
    mentionsOf(outline).some(
      ({ site, question }) => isWithin(site.path, test) && isWithin(question.path, owner),
    )
  );
}

/** A test loses the names that are gone. It goes itself if it then expects nothing, or if it tested logic that `mends` changes. */
export function mendTests(outline: Outline, broken: Mention[], mends: Mend[]): Mend[] {
  const { form } = outline;
  return listOf(form.tests).flatMap((test, index): Mend[] => {
    const at = ['tests', index];
    const own = broken.filter(({ site }) => isWithin(site.path, at));
    const gone = widened(
      form,
      own.map(({ site }) => site.path),
    );
    const isLost = (key: string): boolean => gone.some((path) => path.length === 3 && path[2] === key);
    const expected = EXPECTATIONS.filter((key) => isMap(test) && Object.hasOwn(test, key));
    // A test of parts that kept only `stored` would begin to ask for every required answer.
    const looksAtParts = expected.some((key) => OF_PARTS.includes(key));
    const telling = expected.filter((key) => !looksAtParts || key !== 'stored');
    const isIdle = telling.length > 0 && telling.every(isLost);
    const choseIt = own.some(({ option, site }) => option && !site.isKey);
    const losesItsCase = own.some(({ site }) => site.path[2] === 'full' || site.path[2] === 'taken');
    if (isIdle || choseIt || losesItsCase || mends.some((mend) => reliesOn(outline, at, mend)))
      return [{ path: at }];
    return gone.map((path) => ({ path }));
  });
}
