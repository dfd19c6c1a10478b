import { checks } from '../../syntax/readers/checks.ts';
import { blankQuestionKeys, checkBounds, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';
import { words } from '../../syntax/readers/author-text.ts';
import { LIMITS } from '../../engine/limits.ts';

export const repeat: DefinitionOf<'repeat'> = {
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
  members: 'repeated',
  defaults: { max: LIMITS.instances },
  check(field, report) {
    field.min ??= field.required === true ? 1 : 0;
    checkBounds(field, report);
  },
};
