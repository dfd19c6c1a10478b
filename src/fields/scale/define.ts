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

const DISPLAYS = { radios: 'Buttons', dropdown: 'Dropdown', emoji: 'Faces' };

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
  display: displayKey(DISPLAYS),
};

const FACES = 5;
const STARS = 10;

const point = wholeNumber(-10_000, 10_000);

/** Zero where an end is faulty. */
function countPoints({ min, max, step = 1 }: PartialOf<'scale'>): number {
  return min === undefined || max === undefined ? 0 : Math.floor((max - min) / step) + 1;
}

function checkStars(field: PartialOf<'scale'>, report: Report): void {
  const { min, max = STARS, step = 1 } = field;
  const place = report.placeOf(field, 'display');
  const otherwise = 'or use `radios` or `slider`';
  if (min !== 1)
    report.error(place, `stars count from 1, and \`min\` is ${min}`, `remove \`min\`, ${otherwise}`);
  else if (step !== 1) report.error(place, 'stars count in steps of 1', `remove \`step\`, ${otherwise}`);
  else if (max > STARS)
    report.error(
      place,
      `\`stars\` shows 2 to ${STARS} points, and this field has ${max}`,
      `lower \`max\`, ${otherwise}`,
    );
}

function checkPoints(field: PartialOf<'scale'>, report: Report): void {
  const { min, max, step = 1 } = field;
  if (min === undefined || max === undefined) return;
  const points = countPoints(field);
  const place = report.placeOf(field, report.wrote(field, 'max') ? 'max' : 'min');
  if (max <= min) {
    report.error(place, `a scale cannot run from ${min} to ${max}`, 'set `max` above `min`');
  } else if (min % step || max % step) {
    const message = `the ends, ${min} and ${max}, are not both multiples of the step, ${step}`;
    report.error(
      report.placeOf(field, 'step'),
      message,
      'change an end or the step, or change the type to `number`',
    );
  } else if (points > LIMITS.scalePoints) {
    const fix = `keep to the limit of ${LIMITS.scalePoints}, or change the type to \`number\``;
    report.error(place, `the scale has ${points} points`, fix);
  } else if (field.display === 'emoji' && points > FACES) {
    const message = `\`emoji\` shows 2 to ${FACES} points, and this field has ${points}`;
    report.error(report.placeOf(field, 'display'), message, 'use `radios` or `dropdown`, or a shorter scale');
  } else if (field.display === 'stars') checkStars(field, report);
}

export const scale: DefinitionOf<'scale'> = {
  description: 'One point on a scale of whole numbers.',
  card: {
    name: 'Scale',
    category: 'Rating',
    icon: 'M3 12h18M3 9v6M9 10v4M15 10v4M21 9v6',
    starter: { label: 'Your question' },
  },
  variants: [
    {
      name: 'Stars',
      description: 'A rating of one to five stars, or of up to ten.',
      category: 'Rating',
      icon: 'm12 3 2.7 5.7 6.3.8-4.6 4.4 1.2 6.1-5.6-3-5.6 3 1.2-6.1L3 9.5l6.3-.8z',
      starter: { label: 'Your question', display: 'stars' },
      mark: ['display'],
    },
    {
      name: 'Slider',
      description: 'A point on a line, such as from 0 to 100.',
      category: 'Rating',
      icon: 'M3 12h8M17 12h4M14 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z',
      starter: { label: 'Your question', display: 'slider', min: 0, max: 100 },
      mark: ['display'],
    },
  ],
  synonyms: ['rating', 'likert'],
  keys: {
    ...labelledKeys,
    display: displayKey({ ...DISPLAYS, stars: 'Stars', slider: 'Slider' }),
    min: {
      value: point,
      description: 'The lowest point, by default 1.',
      label: 'From',
      hint: '',
      unset: '1',
    },
    max: { value: point, description: 'The highest point, by default 5.', label: 'To', hint: '', unset: '5' },
    step: {
      value: wholeNumber(1, 10_000),
      description: 'The distance between two points, by default 1. Both ends are multiples of it.',
      label: 'Distance between points',
      hint: 'With 10, a scale from 0 to 100 offers 0, 10, 20 and so on.',
      unset: '1',
      isAdvanced: true,
    },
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
