/** What the bar's form sends, which may hold a condition that is still in its menus. */
import { own } from '../../engine/submission.ts';
import { parseNumber } from '../../fields/number/parse.ts';
import { FILTER_KEYS } from '../../results/filter.ts';
import { comparisonsFor } from '../../results/where/comparisons.ts';
import { unlistedFault } from '../../results/where/listed.ts';
import { MATCHES, readGroup, writeCondition, writeGroup, type Match } from '../../results/where/menus.ts';
import type { Questions } from '../../results/where/questions.ts';

type Fields = Record<string, string | undefined>;

export const MENU = {
  question: 'c.question',
  /** The question that the comparisons and values were drawn for. */
  drawnFor: 'c.for',
  comparison: 'c.comparison',
  /** Each box has a number after it. */
  value: 'c.value',
  /** The source of the condition that is being changed. */
  replaces: 'c.replaces',
  match: 'c.match',
  /** As drawn, so that an edit of the text is not undone by a menu that was left alone. Only the form sends it. */
  matchDrawn: 'c.was',
} as const;

export function isMenuKey(key: string): boolean {
  return key.startsWith('c.');
}

/** Those of the address that belong to the page, not to the filter or to a place in its results. */
export function isPageKey(key: string): boolean {
  return !isMenuKey(key) && ![...FILTER_KEYS, 'cursor', 'offset', 'cancelled', 'tab'].includes(key);
}

export function typedFilter(query: Fields): Fields {
  return Object.fromEntries(FILTER_KEYS.map((key) => [key, query[key]]));
}

export function typedValues(query: Fields): string[] {
  return Object.entries(query).flatMap(([key, value]) => (key.startsWith(MENU.value) && value?.trim()) || []);
}

/** As English writes it, or else with a decimal comma. What is neither stays, for the check to refuse. */
function plainNumber(typed: string): string {
  const number =
    parseNumber(typed, { decimal: '.', group: ',' }) ?? parseNumber(typed, { decimal: ',', group: '.' });
  return number === undefined ? typed : String(number);
}

export interface Folded {
  where: string | undefined;
  /** Of the condition in the menus, once that is whole. */
  source?: string;
  /** With scripts off, a question is chosen first, and the page comes back with its menus. */
  needsMenus?: true;
  lacksValue?: true;
  /** Says that a value is no option of its question's list. */
  unlisted?: string;
}

function conditionIn(query: Fields, questions: Questions): Omit<Folded, 'where'> {
  const question = questions.get(query[MENU.question] ?? '');
  if (!question) return {};
  const comparison = comparisonsFor(question).find(({ name }) => name === query[MENU.comparison]);
  if (!comparison || query[MENU.drawnFor] !== question.name) return { needsMenus: true };
  const isNumber = comparison.takes === 'number' || question.type.kind === 'number';
  const values = typedValues(query).map((value) => (isNumber ? plainNumber(value) : value));
  if (comparison.takes && values.length === 0) return { lacksValue: true };
  const faults =
    comparison.takes === 'number' || !comparison.takes
      ? []
      : values.map((value) => unlistedFault(question, value));
  const unlisted = faults.find(Boolean);
  if (unlisted) return { unlisted };
  const write = (some: string[]): string => writeCondition({ question, comparison, values: some });
  if (comparison.takes === 'several' || !comparison.takes) return { source: write(values) };
  return { source: values.map((value) => write([value])).join(' or ') };
}

/** The `where` that the text and the menus say together. */
export function foldMenus(query: Fields, questions: Questions): Folded {
  const { source, ...unfinished } = conditionIn(query, questions);
  const chosen = query[MENU.match] ?? '';
  const isRejoined = !!own(MATCHES, chosen) && chosen !== query[MENU.matchDrawn];
  if (!source && !isRejoined) return { where: query.where, ...unfinished };
  const { match, parts } = readGroup(query.where?.trim());
  const replaced = parts.indexOf(query[MENU.replaces] ?? '');
  if (source) parts[replaced < 0 ? parts.length : replaced] = source;
  return {
    where: writeGroup({ match: isRejoined ? (chosen as Match) : match, parts }),
    source,
    ...unfinished,
  };
}
