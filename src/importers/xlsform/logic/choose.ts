/** `if` and `coalesce`, whose results XPath lets differ in kind. */
import { asDate, asNumber, asText, isDay, single, spellsNumber, truth } from './conversions.ts';
import { answered, call, EMPTY, FALSE, not, pick, TRUE, type Fragment } from './fragments.ts';

/** Spelt as a number would be, so that `'01'` stays text. */
function isPlainNumber(fragment: Fragment): boolean {
  return (
    spellsNumber(fragment) && [...(fragment.values ?? [])].every((each) => String(Number(each)) === each)
  );
}

function converterFor(results: Fragment[]): (result: Fragment) => Fragment {
  const has = (kind: string): boolean => results.some((result) => result.kind === kind);
  const [{ kind }] = results as [Fragment];
  const isOneKind = results.every((result) => result.kind === kind);
  if (isOneKind && ['boolean', 'time', 'datetime'].includes(kind)) return (result) => result;
  if (results.some(isDay) && results.every((result) => isDay(result) || result.counts)) return asDate;
  // Authors often quote a score, and add it up later.
  const wantsNumber = has('number') || results.every((result) => result.constant !== undefined);
  return wantsNumber && results.every(isPlainNumber) ? asNumber : asText;
}

export function choose(condition: Fragment, first: Fragment, second: Fragment): Fragment {
  const [test, then, otherwise] = [truth(condition), single(first), single(second)];
  if (test === TRUE || test === FALSE) return test === TRUE ? then : otherwise;
  if (then.constant === '') return otherwise.constant === '' ? EMPTY : choose(not(test), otherwise, then);
  const results = otherwise.constant === '' ? [then] : [then, otherwise];
  const over = (convert: (result: Fragment) => Fragment): Fragment =>
    pick(test, ...(results.map(convert) as [Fragment, Fragment?]));
  const chosen = over(converterFor(results));
  const hasCondition = results.some((result) => result.kind === 'boolean' || result.condition);
  const hasFraction = chosen.kind === 'date' && results.some((result) => !asNumber(result).isWhole);
  const hasMixedDate = chosen.kind === 'text' && results.some((result) => isDay(result) || result.counts);
  return {
    ...chosen,
    mayBeDate: chosen.mayBeDate === true || hasMixedDate,
    condition: hasCondition ? over(truth) : undefined,
    number: hasCondition || hasFraction || hasMixedDate ? over(asNumber) : undefined,
  };
}

export function coalesce(first: Fragment, second: Fragment): Fragment {
  if (first.kind !== 'number' || first.constant || second.constant !== '0')
    return choose(answered(first), { ...first, isAnswered: true }, second);
  const { isWhole, isUnsigned } = first;
  return call('sum', [first], 'number', { isWhole, isUnsigned, isAnswered: true });
}
