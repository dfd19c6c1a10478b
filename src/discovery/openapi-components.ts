/** The parts of the OpenAPI document that are the same on every site. */
import { LIMITS } from '../engine/limits.ts';
import { CHANNELS, OUTCOMES } from '../engine/submission.ts';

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

const BOOLEAN = { type: 'boolean' };
const INSTANT = { ...TEXT, format: 'date-time' };
const OUTCOME = { enum: OUTCOMES, description: 'Only `complete` has a place.' };
const POSITION = { ...INTEGER, description: 'On the waiting list, from 1.' };
const ASSIGNED = {
  type: 'object',
  additionalProperties: TEXT,
  description: 'What the server assigned, by key.',
};
const OPTION = record({ value: TEXT, label: TEXT });
const VACANCY = { capacity: INTEGER, left: INTEGER, waiting: INTEGER };

export const SCHEMAS = {
  Receipt: record(
    { ok: { const: true }, id: TEXT, outcome: OUTCOME },
    {
      position: POSITION,
      edit: { ...TEXT, description: 'The secret that reads, changes and cancels this response.' },
      editUrl: { ...TEXT, description: 'The page that does the same.' },
      assigned: ASSIGNED,
      ignored: { ...TEXTS, description: 'Answers that logic hid, which were not stored.' },
    },
  ),
  Start: record(
    { ok: { const: true }, start: TEXT, answers: ASSIGNED },
    {
      seed: TEXT,
      order: {
        type: 'object',
        additionalProperties: TEXTS,
        description: 'For each shuffled question or group, and for `pages`.',
      },
      sent: { const: true, description: 'This start has served a response already.' },
    },
  ),
  Response: record(
    {
      id: TEXT,
      version: TEXT,
      locale: TEXT,
      submittedAt: INSTANT,
      outcome: OUTCOME,
      answers: { type: 'object' },
      revision: { ...TEXT, description: 'Of the answers. It is the ETag too.' },
      dropped: { ...TEXTS, description: 'The answers that today’s version no longer takes.' },
      canChange: BOOLEAN,
      canCancel: BOOLEAN,
    },
    { updatedAt: INSTANT, position: POSITION },
  ),
  Saved: record(
    { ok: { const: true }, resume: { ...TEXT, description: 'The secret.' }, expiresAt: INSTANT },
    {
      url: { ...TEXT, description: 'The form’s page, with these answers.' },
      answers: { type: 'object' },
      version: TEXT,
      locale: TEXT,
      page: TEXT,
      start: TEXT,
      seed: TEXT,
    },
  ),
  Places: {
    description:
      '`capacity` and `left` count places, and `waiting` counts responses. `form` is the form’s own limit.',
    ...record(
      {
        full: BOOLEAN,
        waitlist: BOOLEAN,
        options: { type: 'array', items: record({ field: TEXT, value: TEXT, ...VACANCY }) },
      },
      { form: record(VACANCY) },
    ),
  },
  Upload: record({ ok: { const: true }, file: record({ id: TEXT, name: TEXT, type: TEXT, size: INTEGER }) }),
  Status: record(
    { open: BOOLEAN },
    {
      closed: { ...TEXT, description: 'The reason, in words.' },
      answers: { type: 'object', description: 'What an invitation’s list gave to hidden fields.' },
      places: ref('schemas', 'Places'),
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
    { description: TEXT, checks: OBJECTS, places: ref('schemas', 'Places') },
  ),
  Fault: record(
    {
      field: { ...TEXT, description: 'A key, or a path such as guests[1].name.' },
      code: { ...TEXT, examples: ['required', 'invalid', 'option', 'capacity', 'unique', 'unknown'] },
      message: TEXT,
    },
    {
      suggestions: {
        type: 'array',
        items: OPTION,
        description: 'Where the options come from a file: the nearest.',
      },
      notice: { ...TEXT, description: 'Why such a list does not offer what was sent.' },
    },
  ),
  Options: record(
    {
      ok: { const: true },
      options: { type: 'array', items: OPTION },
      total: INTEGER,
      notice: { ...TEXT, description: 'For the person.' },
    },
    {
      nextOffset: INTEGER,
      approximate: { const: true, description: 'Nothing holds `q`, and these are spelt nearly like it.' },
      exact: { ...OPTION, description: 'The option that `q` means, if it is sent as the answer.' },
    },
  ),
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
  404: 'Nothing has this secret.',
  409: 'The version has been replaced, the start is spent or unknown, or the response can no longer be changed.',
  410: 'What the secret opened has been sent or has expired, or its form is no longer served.',
  412: 'The answers have changed since the revision in If-Match.',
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
  Start: query('start', 'From the form’s `start` operation, where it has one.', TEXT),
  Seed: query('seed', 'The start’s `seed`, if its `order` was shown, which is then recorded.', TEXT),
  Resume: query('_resume', 'The secret of answers that were saved for later. A submit ends it.', TEXT),
  Locale: query('locale', 'One of the form’s locales; by default its first.', TEXT),
};

const KEY = 'A public form’s key is its handle, percent-encoded.';

export const SECURITY_SCHEMES = {
  bearer: { type: 'http', scheme: 'bearer', description: KEY },
  formKey: { type: 'apiKey', in: 'header', name: 'X-Forma-Key', description: KEY },
};
