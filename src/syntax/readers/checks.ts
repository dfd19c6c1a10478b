import type { Check, Text } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { rule } from '../expression/rule.ts';
import { fieldKey } from './field-keys.ts';
import { mapOf } from './keys.ts';
import { listOf, type ValueReader } from './values.ts';
import { words } from './author-text.ts';

const written = mapOf<Check<Text>>(
  {
    noun: 'check',
    keys: {
      assert: { value: rule, description: 'What must hold.', requiredAs: 'leave >= arrive' },
      message: { value: words, description: 'Shown when it does not.', requiredAs: 'Leave after you arrive' },
      field: {
        value: fieldKey,
        description: 'The field that shows the message, by default the last one named.',
      },
    },
    synonyms: { expression: 'assert', rule: 'assert', text: 'message', key: 'field' },
  },
  '{ assert: leave >= arrive, message: Leave after you arrive }',
);

/** `checkLogic` fills in a missing `field`. */
const check: ValueReader<Check<Text>> = {
  schema: written.schema,
  read(node, report, name) {
    const partial = written.read(node, report, name);
    return partial?.assert && partial.message ? (partial as Check<Text>) : null;
  },
};

export const checks: ValueReader<Check<Text>[]> = listOf(check, 'check', { max: LIMITS.fields });
