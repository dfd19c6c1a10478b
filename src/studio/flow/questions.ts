import { h, type Child } from 'hastscript';
import { isRepeat, type Field, type Option } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { counted } from '../../i18n/counted.ts';
import { condition, excerpt } from './shapes.ts';

function nameOf(field: Field): string {
  const text = 'text' in field && field.text ? `“${excerpt(field.text)}”` : '';
  return (
    [field.label, text].filter(Boolean).join(': ') || (field.key.startsWith('_') ? field.type : field.key)
  );
}

function remarksOn(field: Field): string[] {
  const { isBalanced, shuffle, unique, options = [], fields, rows } = field;
  const shuffled = fields ? 'in random order' : `${rows ? 'rows' : 'options'} in random order`;
  return [
    isRepeat(field) && 'repeats',
    isBalanced
      ? `each person is assigned one of: ${options.map(({ value }) => value).join(', ')}`
      : traitsOf(field).answer?.isFromLink && 'from the link',
    shuffle && shuffled,
    unique && 'no two responses alike',
  ].filter((each) => typeof each === 'string');
}

function optionRules({ value, label = value, when, capacity }: Option): Child {
  return [
    when && condition(`“${label}” only if`, when),
    capacity === undefined ? null : h('p.capacity', h('bdi', label), `: ${counted(capacity, 'place')}`),
  ];
}

export function question(field: Field): Child {
  const { when, fields, options = [], otherOf } = field;
  if (otherOf) return null;
  const remarks = remarksOn(field);
  return h(
    'li',
    { className: when ? ['branch'] : undefined },
    when && condition('If', when),
    h('span', { dir: 'auto' }, nameOf(field)),
    remarks.length > 0 ? h('span.muted', ` (${remarks.join('; ')})`) : null,
    ...options.map(optionRules),
    fields && h('ul', ...fields.map(question)),
  );
}
