/** What the `appearance` and `parameters` columns change in a field. */
import { LIMITS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import type { DraftMap } from '../draft.ts';
import { parameter, type Item } from './outline.ts';
import type { Source } from './source.ts';
import { isYes } from './workbook.ts';

const DROPDOWN = { display: 'dropdown' };

/** By the field's type and the appearance. */
const APPEARANCES: Record<string, DraftMap> = {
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

function rangeOf(item: Item): DraftMap {
  const [start, end] = [Number(parameter(item, 'start') ?? 1), Number(parameter(item, 'end') ?? 10)];
  const step = Math.abs(Number(parameter(item, 'step') ?? 1));
  const [min, max] = [Math.min(start, end), Math.max(start, end)];
  const isScale =
    step === 1 && Number.isInteger(min) && Number.isInteger(max) && max - min < LIMITS.scalePoints;
  return isScale ? { min, max } : { type: 'number', min, max, step };
}

export function applyAppearance(item: Item, field: DraftMap, source: Source): void {
  const used = ['rows'];
  if (field.type === 'scale') {
    Object.assign(field, rangeOf(item));
    used.push('start', 'end', 'step');
  }
  if (item.type.list) {
    if (isYes(parameter(item, 'randomize'))) field.shuffle = true;
    used.push('randomize');
  }
  if (field.type === 'text' && Number(parameter(item, 'rows') ?? item.cells.get('rows')) > 1)
    field.type = 'textarea';
  const parameters =
    item.cells
      .get('parameters')
      ?.replace(/\s*=\s*/g, '=')
      .match(/[^\s,;]+/g) ?? [];
  const lost = parameters.filter((pair) => !used.includes(pair.split('=')[0]!.toLowerCase()));
  if (lost.length) source.ledger.lose(field, `no equivalent, so left out: parameters \`${lost.join(' ')}\``);

  const unknown = (item.cells.get('appearance')?.split(/\s+/) ?? []).filter((word) => {
    const keys = own(APPEARANCES, `${field.type as string} ${word.toLowerCase()}`);
    Object.assign(field, keys);
    return !keys;
  });
  if (unknown.length)
    source.ledger.lose(field, `no equivalent, so left out: appearance \`${unknown.join(' ')}\``);
}
