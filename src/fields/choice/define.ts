import { checkBounds, questionKeys, type FieldDefinition } from '../../definition/field-type.ts';
import { options } from '../../definition/options.ts';
import { wholeNumber } from '../../definition/values.ts';
import { LIMITS } from '../../engine/limits.ts';

const choiceKeys = {
  ...questionKeys,
  options: { value: options, description: 'What can be chosen, in order.', requiredAs: '[Tea, Coffee]' },
};

export const select: FieldDefinition = { description: 'One of the options.', keys: choiceKeys };

export const multiselect: FieldDefinition = {
  description: 'Any number of the options.',
  keys: {
    ...choiceKeys,
    min: { value: wholeNumber(0, LIMITS.options), description: 'The fewest options in an answer.' },
    max: { value: wholeNumber(1, LIMITS.options), description: 'The most options in an answer.' },
  },
  check(field, report) {
    checkBounds(field, report);
    const offered = field.options?.length;
    if (!offered || Number(field.min ?? 0) <= offered) return;
    const message = `\`min\` (${field.min}) is above the number of options (${offered})`;
    report.error(report.placeOf(field, 'min'), message, 'lower it, or add options');
  },
};
