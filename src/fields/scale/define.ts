import {
  displayKey,
  questionKeys,
  type DefinitionOf,
  type PartialOf,
} from '../../syntax/readers/field-keys.ts';
import type { Report } from '../../syntax/report.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';
import { words } from '../../syntax/readers/author-text.ts';
import { LIMITS } from '../../engine/limits.ts';

const labelledKeys = {
  ...questionKeys,
  minLabel: {
    value: words,
    description: 'What the lowest point means.',
    label: 'Label of the low end',
    hint: '',
  },
  maxLabel: {
    value: words,
    description: 'What the highest point means.',
    label: 'Label of the high end',
    hint: '',
  },
  display: displayKey({ radios: 'Buttons', dropdown: 'Dropdown', emoji: 'Faces' }),
};

const FACES = 5;

const point = wholeNumber(-10_000, 10_000);

/** Zero where an end is faulty. */
function countPoints({ min, max }: PartialOf<'scale'>): number {
  return min === undefined || max === undefined ? 0 : max - min + 1;
}

function checkPoints(field: PartialOf<'scale'>, report: Report): void {
  const { min, max } = field;
  if (min === undefined || max === undefined) return;
  const points = countPoints(field);
  const place = report.placeOf(field, report.wrote(field, 'max') ? 'max' : 'min');
  if (points < 2) {
    report.error(place, `a scale cannot run from ${min} to ${max}`, 'set `max` above `min`');
  } else if (points > LIMITS.scalePoints) {
    const fix = `keep to the limit of ${LIMITS.scalePoints}, or change the type to \`number\``;
    report.error(place, `the scale has ${points} points`, fix);
  } else if (field.display === 'emoji' && points > FACES) {
    const message = `\`emoji\` shows 2 to ${FACES} points, and this field has ${points}`;
    report.error(report.placeOf(field, 'display'), message, 'use `radios` or `dropdown`, or a shorter scale');
  }
}

export const scale: DefinitionOf<'scale'> = {
  description: 'One point on a scale of whole numbers.',
  card: {
    name: 'Scale',
    category: 'Rating',
    icon: 'M3 12h18M3 9v6M9 10v4M15 10v4M21 9v6',
    starter: { label: 'Your question' },
  },
  synonyms: ['rating', 'likert'],
  keys: {
    ...labelledKeys,
    min: {
      value: point,
      description: 'The lowest point, by default 1.',
      label: 'From',
      hint: '',
      unset: '1',
    },
    max: { value: point, description: 'The highest point, by default 5.', label: 'To', hint: '', unset: '5' },
  },
  defaults: { min: 1, max: 5 },
  check: checkPoints,
  countChoices: countPoints,
};

export const satisfaction: DefinitionOf<'satisfaction'> = {
  description: 'Satisfaction, from 1 to 5.',
  card: {
    name: 'Satisfaction',
    category: 'Rating',
    icon: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM8 14c2 3 6 3 8 0M9 9v1M15 9v1',
    starter: { label: 'How satisfied are you?', display: 'emoji' },
  },
  keys: { ...labelledKeys, display: displayKey({ radios: 'Buttons', emoji: 'Faces' }) },
  defaults: { min: 1, max: 5 },
  countChoices: countPoints,
};

export const nps: DefinitionOf<'nps'> = {
  description: 'How likely someone is to recommend you, from 0 to 10.',
  card: {
    name: 'Net Promoter Score',
    category: 'Rating',
    icon: 'M4 18a9 9 0 1 1 16 0M12 15l4-6',
    starter: { label: 'How likely are you to recommend us?' },
  },
  keys: labelledKeys,
  defaults: { min: 0, max: 10 },
  check: checkPoints,
  countChoices: countPoints,
};
