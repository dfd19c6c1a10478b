/** The operations before and after a submit. Every form with starts gets the same two, so they give no screener away. */
import { asciiName, intakeUrl, responsePath, routeUrl, type Addressing } from '../config/urls.ts';
import type { Form } from '../engine/form.ts';
import { json, problems, query, ref } from './openapi-components.ts';

const TEXT = { type: 'string' };
const ANY_ANSWERS = { type: 'object', additionalProperties: true };

const parameters = (...names: string[]): object[] => names.map((name) => ref('parameters', name));

export function startPaths(addressing: Addressing, form: Form): object {
  const name = asciiName(form);
  const start = {
    operationId: `start.${name}`,
    summary: `Begin a response: ${form.name}`,
    description:
      'Call it before the first question, and pass `start` to the submit. Given a `start`, it tells of that one.',
    parameters: parameters('Start', 'Version', 'Locale'),
    responses: { 200: json('The start.', ref('schemas', 'Start')), ...problems(401, 403, 429, 503) },
  };
  const page = query(
    'page',
    'The key of the page that is turned to; by default, as far as the answers pass.',
    TEXT,
  );
  const turn = {
    operationId: `turn.${name}`,
    summary: `Turn a page: ${form.name}`,
    description:
      'Optional, for a client that shows a page at a time. A reply with an `id` has ended the response.',
    parameters: [page, ...parameters('Start', 'Seed', 'Channel', 'Version', 'Locale')],
    requestBody: { required: true, ...json('The answers so far.', ANY_ANSWERS) },
    responses: {
      200: json('Go on; or, with an `id`, it had ended already.', {
        anyOf: [ref('schemas', 'Receipt'), { type: 'object', properties: { ok: { const: true } } }],
      }),
      201: json('The response ends here, and is stored.', ref('schemas', 'Receipt')),
      ...problems(400, 401, 403, 409, 413, 429, 503),
    },
  };
  const forget = {
    operationId: `forget.${name}`,
    summary: `Take back unfinished answers: ${form.name}`,
    parameters: parameters('Start'),
    responses: { 204: { description: 'None are kept for this start.' }, ...problems(401, 403, 429, 503) },
  };
  return {
    [intakeUrl(addressing, form, 'start')]: { post: start },
    [intakeUrl(addressing, form, 'turn')]: { post: turn, ...(form.partials && { delete: forget }) },
  };
}

export function laterPaths(addressing: Addressing, form: Form): object {
  const name = asciiName(form);
  const saved = ref('schemas', 'Saved');
  const page = query('page', 'The key of the page to go on from.', TEXT);
  const post = {
    operationId: `save.${name}`,
    summary: `Save answers for later: ${form.name}`,
    parameters: [page, ...parameters('Resume', 'Start', 'Seed', 'Version', 'Locale')],
    requestBody: { required: true, ...json('The answers so far, right or wrong.', ANY_ANSWERS) },
    responses: {
      200: json('They replace those under this secret.', saved),
      201: json('They are kept under a new secret.', saved),
      ...problems(400, 401, 403, 409, 410, 413, 429, 503),
    },
  };
  const get = {
    operationId: `restore.${name}`,
    summary: `Read answers that were saved: ${form.name}`,
    parameters: parameters('Resume'),
    responses: { 200: json('With `answers`.', saved), ...problems(401, 403, 404, 410, 429, 503) },
  };
  const discard = {
    operationId: `discard.${name}`,
    summary: `Discard answers that were saved: ${form.name}`,
    parameters: parameters('Resume'),
    responses: { 204: { description: 'They are gone.' }, ...problems(400, 401, 403, 429, 503) },
  };
  return { [intakeUrl(addressing, form, 'later')]: { post, get, delete: discard } };
}

export function responsePaths(addressing: Addressing): object {
  const secret = {
    name: 'edit',
    in: 'path',
    required: true,
    description: 'From a submit’s reply.',
    schema: TEXT,
  };
  const revision = { name: 'If-Match', in: 'header', description: 'The ETag that was read.', schema: TEXT };
  const receipt = ref('schemas', 'Receipt');
  const get = {
    operationId: 'readResponse',
    summary: 'Read a stored response',
    responses: {
      200: json('The response.', ref('schemas', 'Response')),
      ...problems(403, 404, 410, 429, 503),
    },
  };
  const put = {
    operationId: 'changeResponse',
    summary: 'Replace all the answers of a stored response',
    parameters: [revision, ...parameters('Channel', 'Version', 'Locale')],
    requestBody: { required: true, ...json('The answers of every page, as for a submit.', ANY_ANSWERS) },
    responses: {
      200: json('Stored durably. It has the new `answers` and `revision` too.', receipt),
      ...problems(400, 403, 404, 409, 410, 412, 413, 429, 503),
    },
  };
  const cancel = {
    operationId: 'cancelResponse',
    summary: 'Cancel a stored response, which frees its place',
    responses: { 200: json('It is cancelled.', receipt), ...problems(403, 404, 409, 410, 429, 503) },
  };
  return {
    [routeUrl(addressing, responsePath('{edit}'))]: { parameters: [secret], get, put, delete: cancel },
  };
}
