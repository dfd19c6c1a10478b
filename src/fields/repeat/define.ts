import { checks } from '../../definition/checks.ts';
import { blankQuestionKeys, checkBounds, type FieldDefinition } from '../../definition/field-type.ts';
import { wholeNumber } from '../../definition/values.ts';
import { words } from '../../definition/words.ts';
import { LIMITS } from '../../engine/limits.ts';

export const repeat: FieldDefinition = {
  description: 'Fields that are asked once for each of several things.',
  keys: {
    ...blankQuestionKeys,
    min: {
      value: wholeNumber(0, LIMITS.instances),
      description: 'The fewest instances, with which the page starts: by default 0, or 1 if it is required.',
    },
    max: {
      value: wholeNumber(1, LIMITS.instances),
      description: `The most instances, by default ${LIMITS.instances}.`,
    },
    itemLabel: { value: words, description: 'What one instance is called, such as Guest.' },
    checks: { value: checks, description: 'Rules across the fields of one instance.' },
  },
  holdsFields: true,
  defaults: { max: LIMITS.instances },
  check(field, report) {
    field.min ??= field.required === true ? 1 : 0;
    checkBounds(field, report);
  },
};
