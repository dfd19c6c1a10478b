import { checks } from '../../syntax/readers/checks.ts';
import { blankQuestionKeys, checkBounds, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';
import { words } from '../../syntax/readers/author-text.ts';
import { LIMITS } from '../../engine/limits.ts';

export const repeat: DefinitionOf<'repeat'> = {
  description: 'Fields that are asked once for each of several things.',
  card: {
    name: 'Repeating group',
    description: 'Questions asked once for each guest, child or item.',
    category: 'Layout',
    icon: 'M4 11V7h15M16 4l3 3-3 3M20 13v4H5M8 14l-3 3 3 3',
    starter: { label: 'Guests', itemLabel: 'Guest', fields: [{ type: 'text', label: 'Name' }] },
  },
  keys: {
    ...blankQuestionKeys,
    min: {
      value: wholeNumber(0, LIMITS.instances),
      description: 'The fewest instances, with which the page starts: by default 0, or 1 if it is required.',
      label: 'Fewest entries',
      hint: 'The form starts with this many.',
      unset: '0, or 1 if required',
    },
    max: {
      value: wholeNumber(1, LIMITS.instances),
      description: `The most instances, by default ${LIMITS.instances}.`,
      label: 'Most entries',
      hint: '',
      unset: `${LIMITS.instances}`,
    },
    itemLabel: {
      value: words,
      description: 'What one instance is called, such as Guest.',
      label: 'Name of one entry',
      hint: 'Such as Guest.',
    },
    checks: {
      value: checks,
      description: 'Rules across the fields of one instance.',
      label: 'Checks',
      hint: 'Rules across the answers of one entry.',
      section: 'Logic',
    },
  },
  members: 'repeated',
  defaults: { max: LIMITS.instances },
  check(field, report) {
    field.min ??= field.required === true ? 1 : 0;
    checkBounds(field, report);
  },
};
