/** A filter that withholds what other entries of a repeat have chosen. An entry cannot see those, but a check can. */
import { tryTranslating } from '../expressions.ts';
import type { YamlMap } from '../imported.ts';
import { argsOf, bareName, callOf, parseXPath, type XPath } from './logic/xpath.ts';
import { repeatsAround, type OutlineItem } from './outline.ts';
import { questionOf } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';

function rowAt(tree: XPath | undefined, from: OutlineItem, book: WorkbookIndex): OutlineItem | undefined {
  const isRow = tree?.is === 'path' && tree.start !== 'table' && !bareName(tree);
  return isRow ? tryTranslating(() => book.references.resolve(tree, from).item) : undefined;
}

function calculationOf(row: OutlineItem | undefined): XPath | undefined {
  const cell = row?.cells.get('calculation');
  return cell ? tryTranslating(() => parseXPath(cell)) : undefined;
}

/** Whether it joins the question's answers from all entries, by itself or through a calculation. */
function listsAnswers(list: XPath, item: OutlineItem, book: WorkbookIndex): boolean {
  const holder = rowAt(list, item, book);
  const [, answers] = argsOf(holder ? calculationOf(holder) : list, 'join');
  return rowAt(answers, holder ?? item, book) === item;
}

/** The rest of the filter, or nothing if it withholds no such choices. */
export function withoutChosenElsewhere(
  filter: XPath,
  item: OutlineItem,
  book: WorkbookIndex,
): XPath | undefined {
  if (item.type.kind !== 'text' || repeatsAround(item).length === 0) return undefined;
  const withheld: XPath[] = [];
  function rest(tree: XPath): XPath {
    if (tree.is !== 'call') return tree;
    if (tree.name === 'and' || tree.name === 'or') return { ...tree, args: tree.args.map(rest) };
    const [list, column] = argsOf(argsOf(tree, 'not')[0], 'selected');
    if (column && bareName(column) && listsAnswers(list!, item, book)) {
      withheld.push(tree);
      return callOf('true');
    }
    // The entry's own choice is among those joined, so such a filter lets it back in.
    const sides = argsOf(tree, '=');
    const isOwn = sides.some(bareName) && sides.some((side) => rowAt(side, item, book) === item);
    return isOwn ? callOf('false') : tree;
  }
  const result = rest(filter);
  return withheld.length > 0 ? result : undefined;
}

export function refuseSecondChoice(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const repeats = repeatsAround(item);
  const { key } = repeats.at(-1)!;
  const answers = `${key}.${item.key}`;
  const check = {
    assert: `count(distinct(${answers})) == count(${answers})`,
    message: `Give each entry a different answer to “${questionOf(field)}”`,
    field: key,
  };
  book.levelOf(repeats.at(-2)).checks.push(book.ledger.track(check, item.place));
}
