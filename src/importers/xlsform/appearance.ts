/** What the `appearance` and `parameters` columns change in a field. */
import { LIMITS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import type { YamlMap } from '../imported.ts';
import { parameter, type OutlineItem } from './outline.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { isYes } from './workbook.ts';
import { takes } from '../ask-type.ts';

const DROPDOWN = { display: 'dropdown' };

/** By the field's type and the appearance. */
const APPEARANCES: Record<string, YamlMap> = {
  'text multiline': { type: 'textarea' },
  'textarea multiline': {},
  'select minimal': DROPDOWN,
  'select autocomplete': DROPDOWN,
  'select search': DROPDOWN,
  'multiselect minimal': DROPDOWN,
  'multiselect autocomplete': DROPDOWN,
  'scale picker': DROPDOWN,
  'scale minimal': DROPDOWN,
  'note label': {},
  'group field-list': {},
  'repeat field-list': {},
  'matrix field-list': {},
  'matrix table-list': {},
};

function rangeOf(item: OutlineItem): YamlMap {
  const ends = [Number(parameter(item, 'start') ?? 1), Number(parameter(item, 'end') ?? 10)];
  const step = Math.abs(Number(parameter(item, 'step') ?? 1));
  const [min, max] = [Math.min(...ends), Math.max(...ends)];
  const isScale =
    step === 1 && Number.isInteger(min) && Number.isInteger(max) && max - min < LIMITS.scalePoints;
  return isScale ? { min, max } : { type: 'number', min, max, step };
}

export function applyAppearance(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const used = ['rows'];
  if (takes(field, 'minLabel')) {
    Object.assign(field, rangeOf(item));
    used.push('start', 'end', 'step');
  }
  if (item.type.list) {
    if (isYes(parameter(item, 'randomize'))) field.shuffle = true;
    used.push('randomize');
  }
  if (takes(field, 'pattern') && Number(parameter(item, 'rows') ?? item.cells.get('rows')) > 1)
    field.type = 'textarea';
  const parameters = (item.cells.get('parameters') ?? '').replace(/\s*=\s*/g, '=').match(/[^\s,;]+/g) ?? [];
  const lost = parameters.filter((pair) => !used.includes(pair.split('=')[0]!.toLowerCase()));
  if (lost.length) book.ledger.lose(field, `no equivalent, so left out: parameters \`${lost.join(' ')}\``);

  const unknown: string[] = [];
  for (const word of item.cells.get('appearance')?.split(/\s+/) ?? []) {
    const keys = own(APPEARANCES, `${field.type as string} ${word.toLowerCase()}`);
    if (keys) Object.assign(field, keys);
    else unknown.push(word);
  }
  if (unknown.length)
    book.ledger.lose(field, `no equivalent, so left out: appearance \`${unknown.join(' ')}\``);
}
