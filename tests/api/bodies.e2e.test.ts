import { once } from 'node:events';
import { connect } from 'node:net';
import { beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { apiSite, created, FORM_TYPE, intake, MODES, postRaw, problem, stored } from './fixture.ts';

const JSON_TYPE = 'application/json';
const MULTIPART = 'multipart/form-data; boundary=B';
const END = '--B--\r\n';
const part = (disposition: string, value: string) =>
  `--B\r\nContent-Disposition: form-data${disposition}\r\n\r\n${value}\r\n`;
const notePart = (value: string) => part('; name="note"', value);

describe.each(MODES)('under the %s server', (mode) => {
  let server: TestServer;
  function post(body: BodyInit, type?: string, form = 'note') {
    const headers = type ? { 'Content-Type': type } : undefined;
    // The deadline turns a parser that waits for ever into a failure.
    const init = { method: 'POST', body, headers, duplex: 'half', signal: AbortSignal.timeout(20_000) };
    return fetch(intake(server, form), init);
  }
  const chunked = (body: string) => new Blob([body]).stream();
  beforeAll(async () => {
    server = await startServer(await apiSite(), { mode });
  });

  test('every encoding stores the same answers', async () => {
    const answers = {
      email: 'zoë+1@example.org',
      about: 'Zoë, "بيت" & 100%\n=1+1 😀',
      age: 1234.5,
      score: 0,
      drinks: ['Tea', 'Water'],
      attending: false,
      day: '2027-03-01',
    };
    const typed = new URLSearchParams({ email: answers.email, about: answers.about.replace('\n', '\r\n') });
    const rest = 'age=1,234.5&score=0&role=&drinks=Water&drinks=Tea&attending=false&day=2027-03-01';
    const entries = new URLSearchParams(`${typed}&${rest}`);
    const multipart = new FormData();
    for (const [name, value] of entries) multipart.append(name, value);
    const json = JSON.stringify(answers);
    const ids = await Promise.all(
      [
        post(json, JSON_TYPE, 'signup'),
        post(`\uFEFF${json}`, 'Application/JSON; charset=UTF-8', 'signup'),
        post(chunked(json), JSON_TYPE, 'signup'),
        post(entries, undefined, 'signup'),
        post(chunked(String(entries)), FORM_TYPE, 'signup'),
        post(multipart, undefined, 'signup'),
      ].map(created),
    );
    expect((await stored(server, 'signup', ids)).map((row) => row?.answers)).toEqual(ids.map(() => answers));
  });

  test('a multipart value that is labelled as bytes is kept', async () => {
    const body = part('; name="note"\r\nContent-Type: application/octet-stream', 'kept') + END;
    const [row] = await stored(server, 'note', [await created(post(body, MULTIPART))]);
    expect(row?.answers).toEqual({ note: 'kept' });
  });

  test('an empty multipart form is a submission with no answers', async () => {
    await created(post(new FormData()));
  });

  test.each<[string, string, BodyInit, RegExp]>([
    ['an empty body', JSON_TYPE, '', /not valid JSON/],
    ['truncated JSON', JSON_TYPE, '{"note":"a', /not valid JSON/],
    ['a list', JSON_TYPE, '[]', /one JSON object/],
    ['null', JSON_TYPE, 'null', /one JSON object/],
    ['bytes that are not UTF-8', JSON_TYPE, Buffer.from('{"note":"é"}', 'latin1'), /utf-8/],
    ['a deep list', JSON_TYPE, `{"note":${'['.repeat(400_000)}${']'.repeat(400_000)}}`, /note/],
    ['a deep object', JSON_TYPE, `${'{"note":'.repeat(100_000)}1${'}'.repeat(100_000)}`, /note/],
    ['JSON sent as a form', FORM_TYPE, '{"note":"a"}', /Content-Type: application\/json/],
    ['another type', 'text/plain', 'note=a', /Content-Type must be/],
    ['two values for one answer', FORM_TYPE, 'note=a&note=b', /note/],
    ['no boundary', 'multipart/form-data', notePart('a') + END, /multipart/],
    ['another boundary', 'multipart/form-data; boundary=C', notePart('a') + END, /multipart/],
    ['empty multipart', MULTIPART, '', /multipart/],
    ['a truncated value', MULTIPART, notePart('a'), /multipart/],
    ['a truncated part header', MULTIPART, `${notePart('a')}--B\r\nContent-Dis`, /multipart/],
    ['a truncated file', MULTIPART, part('; name="note"; filename="a.txt"', 'a'), /multipart/],
    ['a part with no name', MULTIPART, part('', 'a') + END, /multipart/],
    ['a part with no headers', MULTIPART, `--B\r\n\r\na\r\n${END}`, /multipart/],
    ['a part with an unended header', MULTIPART, `--B\r\nContent-Disposition: x\r\n${END}`, /multipart/],
    ['a file for a text', MULTIPART, part('; name="note"; filename="a.txt"', 'a') + END, /note/],
  ])('%s is 400', async (_name, type, body, cause) => {
    expect((await problem(post(body, type), 400)).error).toMatch(cause);
  });

  test.each([
    ['combining marks', `a${'\u0301'.repeat(250_000)}${'\u0316'.repeat(250_000)}`],
    ['dotted words', `${'a.'.repeat(500_000)} !`],
    ['digits', '1'.repeat(1_000_000)],
  ])('a megabyte of %s is 400 for every type', async (_name, value) => {
    for (const key of ['email', 'about', 'site', 'age', 'role', 'drinks', 'attending', 'day']) {
      const body = JSON.stringify({ email: 'a@example.org', [key]: value });
      const { errors } = await problem(post(body, JSON_TYPE, 'signup'), 400);
      expect(errors).toMatchObject([{ field: key }]);
    }
  });

  test('a flood of unknown keys gets a short answer', async () => {
    const body = Object.fromEntries(Array.from({ length: 50_000 }, (_, index) => [`k${index}`, 1]));
    expect((await problem(post(JSON.stringify(body), JSON_TYPE), 400)).errors).toHaveLength(100);
  });

  test('the body limit is exact, with or without a declared length', async () => {
    const body = '{}'.padEnd(LIMITS.bodyBytes);
    await created(post(body, JSON_TYPE));
    await created(post(chunked(body), JSON_TYPE));
    expect((await problem(post(`${body} `, JSON_TYPE), 413)).error).toContain(`${LIMITS.bodyBytes} bytes`);
    await problem(post(chunked(`${body} `), JSON_TYPE), 413);
  });

  test('other bodies past a limit are 413', async () => {
    await problem(post(chunked(notePart('a'.repeat(3 * LIMITS.bodyBytes)) + END), MULTIPART), 413);
    await problem(post('a=&'.repeat(LIMITS.bodyEntries + 1), FORM_TYPE), 413);
    await problem(post(part('; name="a"', '').repeat(LIMITS.bodyEntries + 1) + END, MULTIPART), 413);
    await created(post('{}', JSON_TYPE));
  });

  test('a declared gigabyte is refused without waiting for it', async () => {
    const headers = { 'Content-Type': JSON_TYPE, 'Content-Length': String(2 ** 30) };
    await problem(postRaw(intake(server, 'note'), headers, '{'), 413);
  });

  test.each([
    ['Content-Length: 50', 'diet=cut'],
    ['Transfer-Encoding: chunked', '8\r\ndiet=cut\r\n'],
  ])('a sender that hangs up early stores nothing (%s)', async (framing, body) => {
    const head = `POST /api/v1/f/meal/page HTTP/1.1\r\nHost: localhost\r\nContent-Type: ${FORM_TYPE}`;
    const socket = connect(server.port, '127.0.0.1').end(`${head}\r\n${framing}\r\n\r\n${body}`);
    await once(socket.resume(), 'close');
    expect(await server.submissions('meal')).toEqual([]);
    await created(post('{}', JSON_TYPE));
    expect(server.output).not.toContain('A request failed');
  });
});
