import { questionKeys, type FieldDefinition } from '../../definition/field-type.ts';
import { wholeNumber, words } from '../../definition/values.ts';
import { LIMITS } from '../../engine/limits.ts';

const labelledKeys = {
  ...questionKeys,
  minLabel: { value: words, description: 'What the lowest point means.' },
  maxLabel: { value: words, description: 'What the highest point means.' },
};

const point = wholeNumber(-10_000, 10_000);

export const scale: FieldDefinition = {
  description: 'One point on a scale of whole numbers.',
  keys: {
    ...labelledKeys,
    min: { value: point, description: 'The lowest point, by default 1.' },
    max: { value: point, description: 'The highest point, by default 5.' },
  },
  defaults: { min: 1, max: 5 },
  check(field, report) {
    const { min, max } = field;
    const points = Number(max) - Number(min) + 1;
    const place = report.placeOf(field, report.wrote(field, 'max') ? 'max' : 'min');
    if (points < 2) {
      report.error(place, `a scale cannot run from ${min} to ${max}`, 'set `max` above `min`');
    } else if (points > LIMITS.scalePoints) {
      const fix = `keep to the limit of ${LIMITS.scalePoints}, or change the type to \`number\``;
      report.error(place, `the scale has ${points} points`, fix);
    }
  },
};

export const satisfaction: FieldDefinition = {
  description: 'Satisfaction, from 1 to 5.',
  keys: labelledKeys,
  defaults: { min: 1, max: 5 },
};

export const nps: FieldDefinition = {
  description: 'How likely someone is to recommend you, from 0 to 10.',
  keys: labelledKeys,
  defaults: { min: 0, max: 10 },
};
