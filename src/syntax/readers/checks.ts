import type { Check, Text } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { rule } from '../expression/rule.ts';
import { fieldKey } from './field-keys.ts';
import { mapOf, settingsOf, type Keys } from './keys.ts';
import { editedAs, listOf, type ValueReader } from './values.ts';
import { words } from './author-text.ts';

const keys: Keys<Check<Text>> = {
  assert: {
    value: rule,
    description: 'What must hold.',
    label: 'What must be true',
    hint: '',
    requiredAs: 'leave >= arrive',
  },
  message: {
    value: words,
    description: 'Shown when it does not.',
    label: 'Message',
    hint: 'Shown when the rule is broken.',
    requiredAs: 'Leave after you arrive',
  },
  field: {
    value: editedAs({ kind: 'fieldName' }, fieldKey),
    description: 'The field that shows the message, by default the last one named.',
    label: 'Show the message at',
    hint: '',
    unset: 'The last question named',
    isAdvanced: true,
  },
};

const written = mapOf<Check<Text>>(
  {
    noun: 'check',
    keys,
    synonyms: { expression: 'assert', rule: 'assert', text: 'message', key: 'field' },
  },
  '{ assert: leave >= arrive, message: Leave after you arrive }',
);

/** `checkLogic` fills in a missing `field`. */
const check: ValueReader<Check<Text>> = {
  ...written,
  read(node, report, name) {
    const partial = written.read(node, report, name);
    return partial?.assert && partial.message ? (partial as Check<Text>) : null;
  },
};

export const checks: ValueReader<Check<Text>[]> = editedAs(
  { kind: 'checks', noun: 'check', settings: settingsOf(keys), max: LIMITS.fields },
  listOf(check, 'check', { max: LIMITS.fields }),
);
