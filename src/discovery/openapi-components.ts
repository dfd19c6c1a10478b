/** The parts of the OpenAPI document that are the same on every site. */
import { LIMITS } from '../engine/limits.ts';
import { CHANNELS } from '../engine/submission.ts';

export function ref(kind: 'schemas' | 'responses' | 'parameters', name: string): object {
  return { $ref: `#/components/${kind}/${name}` };
}

export function json(description: string, schema: object): object {
  return { description, content: { 'application/json': { schema } } };
}

export function query(name: string, description: string, schema: object, required?: true): object {
  return { name, in: 'query', description, required, schema };
}

const TEXT = { type: 'string' };
const INTEGER = { type: 'integer' };
const TEXTS = { type: 'array', items: TEXT };
const OBJECTS = { type: 'array', items: { type: 'object' } };

function record(required: Record<string, object>, optional: Record<string, object> = {}): object {
  return { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required) };
}

export const SCHEMAS = {
  Receipt: record(
    { ok: { const: true }, id: TEXT },
    { ignored: { ...TEXTS, description: 'Answers that logic hid, which were not stored.' } },
  ),
  Upload: record({ ok: { const: true }, file: record({ id: TEXT, name: TEXT, type: TEXT, size: INTEGER }) }),
  Status: record(
    { open: { type: 'boolean' } },
    {
      closed: { ...TEXT, description: 'The reason, in words.' },
      answers: { type: 'object', description: 'What an invitation’s list gave to hidden fields.' },
    },
  ),
  Description: record(
    {
      id: TEXT,
      name: TEXT,
      kind: { enum: ['survey', 'feedback'] },
      version: TEXT,
      locale: TEXT,
      locales: TEXTS,
      fields: OBJECTS,
      schema: { type: 'object', description: 'The JSON Schema of a submission.' },
    },
    { description: TEXT, checks: OBJECTS },
  ),
  Fault: record({
    field: { ...TEXT, description: 'A key, or a path such as guests[1].name.' },
    code: { ...TEXT, examples: ['required', 'invalid', 'option', 'unknown'] },
    message: TEXT,
  }),
  Problem: {
    description: 'An RFC 9457 problem document. `errors` has every faulty field.',
    ...record(
      { type: TEXT, title: TEXT, status: INTEGER, detail: TEXT, ok: { const: false }, error: TEXT },
      { errors: { type: 'array', items: ref('schemas', 'Fault') } },
    ),
  },
};

const PROBLEMS = {
  400: 'Bad answers, an unknown key among them, or a malformed request.',
  401: 'The form key is missing or unknown.',
  403: 'The form is not open or is full, or this origin may not post to it.',
  409: 'The version that was named has been replaced, and takes no more submissions.',
  413: 'The body is too large.',
  422: 'The Idempotency-Key was already used with other answers.',
  429: 'Too many requests from this address.',
  503: 'The store is not answering.',
};

export function problems(...statuses: (keyof typeof PROBLEMS)[]): object {
  return Object.fromEntries(statuses.map((status) => [status, ref('responses', `Problem${status}`)]));
}

const RETRY_AFTER = { 'Retry-After': { description: 'Seconds to wait.', schema: INTEGER } };

export const RESPONSES = Object.fromEntries(
  Object.entries(PROBLEMS).map(([status, description]) => [
    `Problem${status}`,
    {
      description,
      headers: status === '429' || status === '503' ? RETRY_AFTER : undefined,
      content: { 'application/problem+json': { schema: ref('schemas', 'Problem') } },
    },
  ]),
);

export const PARAMETERS = {
  IdempotencyKey: {
    name: 'Idempotency-Key',
    in: 'header',
    description:
      'One value for a submission, such as a UUID, sent with every try, so that it is stored once.',
    schema: { ...TEXT, maxLength: LIMITS.idempotencyKeyLength },
  },
  Channel: query('channel', 'Who gave the answers.', { ...TEXT, enum: CHANNELS, default: 'api' }),
  Version: query('version', 'The version that the sender saw, which then judges the answers.', TEXT),
  Locale: query('locale', 'One of the form’s locales; by default its first.', TEXT),
};

const KEY = 'A public form’s key is its handle, percent-encoded.';

export const SECURITY_SCHEMES = {
  bearer: { type: 'http', scheme: 'bearer', description: KEY },
  formKey: { type: 'apiKey', in: 'header', name: 'X-Forma-Key', description: KEY },
};
