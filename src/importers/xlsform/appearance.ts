/** What the `appearance` and `parameters` columns change in a field. */
import { LIMITS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import { shorten } from '../../syntax/phrases.ts';
import { behaviour, cosmetic, type Ledger, type YamlMap } from '../imported.ts';
import { SEARCH } from './choice-lists.ts';
import { hasAppearance, parameter, type OutlineItem } from './outline.ts';
import { isYes } from './workbook.ts';
import { takes } from '../ask-type.ts';

const DROPDOWN = { display: 'dropdown' };
const SEARCHED = { display: 'search' };
const MOST_STARS = 10;

/** By the field's type and the appearance. */
const APPEARANCES: Record<string, YamlMap> = {
  'text multiline': { type: 'textarea' },
  'textarea multiline': {},
  'select minimal': DROPDOWN,
  'select autocomplete': SEARCHED,
  'select search': SEARCHED,
  'multiselect minimal': DROPDOWN,
  'multiselect autocomplete': SEARCHED,
  'multiselect search': SEARCHED,
  'select randomized': { shuffle: true },
  'multiselect randomized': { shuffle: true },
  'scale picker': DROPDOWN,
  'scale minimal': DROPDOWN,
  'signature signature': {},
  'hidden hidden': {},
  'calculated hidden': { display: 'hidden' },
  'note label': {},
  'group field-list': {},
  'repeat field-list': {},
  'matrix field-list': {},
  'matrix table-list': {},
};

/** These change what can be answered, and not only how it looks. */
const BEHAVING =
  /^(year|month-year|hidden|numbers(_\w+)?|draw|annotate|new(-\w+)?|selfie|ex:.*|db-object|select-contact|masked|ethiopian|coptic|islamic|bikram-sambat|myanmar|persian|buddhist)$/;

export function rangeOf(item: OutlineItem): { min: number; max: number; step?: number } {
  const ends = [Number(parameter(item, 'start') ?? 1), Number(parameter(item, 'end') ?? 10)];
  const step = Math.abs(Number(parameter(item, 'step') ?? 1));
  return { min: Math.min(...ends), max: Math.max(...ends), ...(step !== 1 && { step }) };
}

/** A range is a slider unless it says otherwise. One that no scale can be is typed in. */
function scaleOf(item: OutlineItem): YamlMap {
  const range = rangeOf(item);
  const { min, max, step = 1 } = range;
  const isScale =
    [step, min / step, max / step].every(Number.isInteger) && (max - min) / step < LIMITS.scalePoints;
  if (!isScale) return { type: 'number', min, max, step };
  const isStars = hasAppearance(item, 'rating') && min === 1 && step === 1 && max > 1 && max <= MOST_STARS;
  return { ...range, display: isStars ? 'stars' : 'slider' };
}

export function applyAppearance(item: OutlineItem, field: YamlMap, ledger: Ledger): void {
  const used = ['rows'];
  if (takes(field, 'minLabel')) {
    Object.assign(field, scaleOf(item));
    used.push('start', 'end', 'step');
  }
  if (item.type.list) {
    if (isYes(parameter(item, 'randomize')) && takes(field, 'shuffle')) field.shuffle = true;
    used.push('randomize', 'value', 'label');
  }
  if (item.matrixRows) field.display = 'grid';
  if (takes(field, 'pattern') && Number(parameter(item, 'rows') ?? item.cells.get('rows')) > 1)
    field.type = 'textarea';
  const parameters = (item.cells.get('parameters') ?? '').replace(/\s*=\s*/g, '=').match(/[^\s,;]+/g) ?? [];
  for (const pair of parameters) {
    const name = pair.split('=')[0]!.toLowerCase();
    if (!used.includes(name))
      ledger.lose(field, cosmetic(`the parameter \`${shorten(name, 40)}\` was left out`, `\`${pair}\``));
  }

  // A search comes last, since it replaces a plain dropdown.
  const words = item.cells.get('appearance')?.replace(SEARCH, '').toLowerCase().match(/\S+/g) ?? [];
  const isSearch = (word: string): number => Number(/^(autocomplete|search)$/.test(word));
  for (const word of words.toSorted((a, b) => isSearch(a) - isSearch(b))) {
    const keys = own(APPEARANCES, `${field.type as string} ${word}`);
    const effect = BEHAVING.test(word) ? behaviour : cosmetic;
    if (keys) Object.assign(field, keys);
    else if (word !== 'rating' || field.display !== 'stars')
      ledger.lose(field, effect(`the appearance \`${shorten(word, 40)}\` was left out`));
  }
}
