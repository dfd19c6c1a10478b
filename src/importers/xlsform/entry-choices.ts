/** `select_one ${name}` offers the answers to a question of a repeat. */
import { Untranslatable } from '../expressions.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import { translate } from './logic/translate.ts';
import { parseXPath, rowNamed, type Path } from './logic/xpath.ts';
import { repeatsAround, sectionsAround, type OutlineItem } from './outline.ts';
import { loseRule, withRule } from './rules.ts';
import type { WorkbookIndex } from './workbook-index.ts';

/** Options are fixed in number, so there is one for each of the first entries. */
const MOST_ENTRIES = 30;

/** The answers of the entries that pass the filter. */
function pathOf(item: OutlineItem, book: WorkbookIndex): Path {
  const named = rowNamed(item.type.entriesOf!);
  const source = book.references.resolve(named, item).item!;
  const repeat = repeatsAround(source).at(-1);
  const filter = item.cells.get('choice_filter');
  if (!repeat || !filter) return named;
  const sections = sectionsAround(source);
  const steps = [...sections.slice(sections.indexOf(repeat) + 1), source].map(({ name }) => ({
    name,
    filters: [],
  }));
  return { ...rowNamed(repeat.name), steps: [{ name: '.', filters: [parseXPath(filter)] }, ...steps] };
}

/** The question chooses an entry by its number. A calculation under its own key then holds that entry's answer. */
export function offerEntries(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const cell = { item, column: 'type', subject: field, book };
  const list = withRule(
    cell,
    (_, context) => {
      const answers = translate(pathOf(item, book), context);
      if (!answers.each || answers.each.item.each)
        throw new Untranslatable('it names no question of one earlier repeat');
      return answers;
    },
    rowNamed(item.type.entriesOf!),
  );
  const isFiltered = item.cells.has('choice_filter');
  if (!list) {
    if (isFiltered)
      loseRule(
        { ...cell, column: 'choice_filter' },
        behaviour('a choice_filter, or a part of one, was left out'),
      );
    return;
  }
  const [repeat, ...inner] = list.code.split('.');
  const options = Array.from({ length: MOST_ENTRIES }, (_, at) => {
    const answer = `${repeat!}[${at}].${inner.join('.')}`;
    return { value: String(at + 1), label: `{{ ${answer} }}`, when: `answered(${answer})` };
  });
  const key = book.keys.take(`${item.key}_entry`);
  Object.assign(field, { key, type: 'select', display: 'radios', options });
  if (isFiltered) book.ledger.conditionHolders.push(options);
  const value = `concat(at(${list.code}, number(${key}) - 1))`;
  book.followers.push(
    book.ledger.track({ key: item.key, type: 'calculated', value, display: 'hidden' }, item.place),
  );
  loseRule(
    cell,
    behaviour(
      `a choice from a repeat offers its first ${MOST_ENTRIES} entries, and stores the entry's number too`,
    ),
  );
}
