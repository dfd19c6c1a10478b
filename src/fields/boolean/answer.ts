import type { AnswerType } from '../../engine/answer-type.ts';

function readBoolean(raw: unknown): unknown {
  if (typeof raw !== 'string') return raw;
  if (/^(true|yes|on|1)$/i.test(raw.trim())) return true;
  return /^(false|no|off|0)$/i.test(raw.trim()) ? false : raw;
}

export const boolean: AnswerType<boolean> = { schema: () => ({ type: 'boolean' }), read: readBoolean };

export const consent: AnswerType<boolean> = {
  schema: (field) => ({ type: 'boolean', const: field.required === true || undefined }),
  read: readBoolean,
  // The schema cannot say that a consent is required only sometimes.
  check: (value, _field, asking) => (asking?.required && !value ? ['required'] : undefined),
  personOnly: 'give consent',
  isApproval: true,
};
