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
  minLabel: { value: words, description: 'What the lowest point means.' },
  maxLabel: { value: words, description: 'What the highest point means.' },
  display: displayKey(['radios', 'dropdown', 'emoji']),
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
  synonyms: ['rating', 'likert'],
  keys: {
    ...labelledKeys,
    min: { value: point, description: 'The lowest point, by default 1.' },
    max: { value: point, description: 'The highest point, by default 5.' },
  },
  defaults: { min: 1, max: 5 },
  check: checkPoints,
  countChoices: countPoints,
};

export const satisfaction: DefinitionOf<'satisfaction'> = {
  description: 'Satisfaction, from 1 to 5.',
  keys: { ...labelledKeys, display: displayKey(['radios', 'emoji']) },
  defaults: { min: 1, max: 5 },
  countChoices: countPoints,
};

export const nps: DefinitionOf<'nps'> = {
  description: 'How likely someone is to recommend you, from 0 to 10.',
  keys: labelledKeys,
  defaults: { min: 0, max: 10 },
  check: checkPoints,
  countChoices: countPoints,
};
