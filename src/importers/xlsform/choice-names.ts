/** `jr:choice-name`. */
import { choose } from './logic/choose.ts';
import { equal } from './logic/comparisons.ts';
import type { XPathContext } from './logic/context.ts';
import { asSpelt } from './logic/conversions.ts';
import { MissingFile } from './logic/failures.ts';
import { call, constant, EMPTY, type Fragment } from './logic/fragments.ts';
import { lookUp } from './logic/tables.ts';
import { REFERENCE, rowNamed } from './logic/xpath.ts';
import type { OutlineItem } from './outline.ts';
import { convert } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';

export function labelOf(
  book: WorkbookIndex,
  question: OutlineItem | undefined,
  value: Fragment,
  context: XPathContext,
): Fragment {
  const list = question && book.lists.of(question);
  if (!list) {
    const cause = '`jr:choice-name` names no question with a list';
    if (question?.type.loss) throw new MissingFile(cause);
    context.differs(`${cause}, so it gives nothing`);
    return EMPTY;
  }
  const isAsked = !book.results.has(question) && value.code === book.codeOf(question);
  const isQuoting = list.rows.some(({ cells }) => [...cells.values()].some((cell) => cell.includes('${')));
  if (isAsked && isQuoting)
    context.differs('a label that quotes a missing or later answer has a stand-in for it');
  if (isAsked) return call('label', [value], 'text');
  const { locales, byName } = book.languages;
  if (locales.length > 1)
    context.differs('the label of a choice that is worked out is in the first language only', 'content');
  const columns = [
    ...[...byName].filter(([, locale]) => locale === locales[0]).map(([name]) => `label::${name}`),
    'label',
  ];
  const pairs = list.rows.map(({ cells, value: name = '' }): [string, string] => {
    const [label = name] = columns.flatMap((column) => cells.get(column) ?? []);
    return [name, convert(label, false)];
  });
  const isPiped = ([, label]: [string, string]): boolean => label.search(REFERENCE) >= 0;
  const piped = (label: string): Fragment => {
    const parts = label
      .split(REFERENCE)
      .map((part, at) => (at % 2 ? asSpelt(context.answer(rowNamed(part))) : constant(part)));
    return call('concat', parts, 'text');
  };
  return pairs.filter(isPiped).reduce(
    (otherwise, [name, label]) => choose(equal(value, constant(name)), piped(label), otherwise),
    lookUp(
      value,
      pairs.filter((pair) => !isPiped(pair)),
      context,
    ),
  );
}
