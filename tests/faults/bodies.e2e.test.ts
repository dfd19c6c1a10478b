import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import type { TestServer } from '../support/server.ts';
import { preload, serve, submit } from './fixture.ts';
import { encode, ENCODINGS, partHead, postRaw, TYPES, type Encoding } from './wire.ts';

const HEAP_MIB = 96;
/** Buffers lie outside the heap, so the whole process has a ceiling too. */
const RESIDENT_MIB = 512;
const DEPTH = 100_000;

/** One takes files, and so reads multipart as a stream. */
const FORMS = ['note', 'rich'];
const OPENINGS = { json: '{"who":"', urlencoded: 'who=', multipart: partHead('who') };
const HUGE = 'a'.repeat(2 * LIMITS.bodyBytes);

type Case = [what: string, status: number, body: string | Uint8Array<ArrayBuffer>];

const flatCases = (encoding: 'urlencoded' | 'multipart'): Case[] => {
  const named = (name: string) =>
    encode(encoding, [
      ['who', 'Zoë'],
      [name, 'a'],
    ]);
  const many = Array.from({ length: LIMITS.bodyEntries + 1 }, () => ['a', ''] as const);
  return [
    ['an oversized value', 413, encode(encoding, [['who', HUGE]])],
    ['too many values', 413, encode(encoding, many)],
    ['deep indexes', 400, named(`guests${'[0].bags'.repeat(DEPTH / 100)}`)],
    ['deep keys', 400, named(`rating${'.a'.repeat(DEPTH / 100)}`)],
    ['an unknown key under a vast index', 400, named('guests[4000000000].typo')],
    ['text for a repeat', 400, named('guests')],
    ['text for a number', 400, named('count')],
    ['an object for text', 400, named('story.a')],
    ['JSON under this type', 400, '{"who":"Zoë"}'],
    ['bytes that are no text', 400, new Uint8Array(1000).fill(0xff)],
  ];
};

const CASES: Record<Encoding, Case[]> = {
  json: [
    ['an oversized value', 413, JSON.stringify({ who: HUGE })],
    ['deep lists', 400, `{"who":${'['.repeat(DEPTH)}${']'.repeat(DEPTH)}}`],
    ['deep objects', 400, `{"who":"a","rating":${'{"a":'.repeat(DEPTH)}1${'}'.repeat(DEPTH)}}`],
    ['deep repeats', 400, `{"who":"a","guests":${'[{"bags":'.repeat(DEPTH / 2)}1${'}]'.repeat(DEPTH / 2)}}`],
    ['a flood of instances', 400, JSON.stringify({ who: 'a', guests: Array(300_000).fill({}) })],
    ['a cut-off text', 400, '{"who":"Zo'],
    ['a list for the body', 400, '[{"who":"Zoë"}]'],
    ['wrong types', 400, '{"who":{"toString":1},"count":[[]],"rating":7,"papers":true,"guests":"a"}'],
    ['URL-encoded text under this type', 400, 'who=Zoe'],
    ['bytes that are no text', 400, new Uint8Array(1000).fill(0xff)],
  ],
  urlencoded: [
    ...flatCases('urlencoded'),
    ['a name of 100,000 levels', 400, `who=a&guests${'[0].bags'.repeat(DEPTH)}=a`],
    ['a cut-off name', 400, 'who=Zoe&sto%'],
  ],
  multipart: [
    ...flatCases('multipart'),
    ['a cut-off value', 400, `${partHead('who')}Zo`],
    ['a cut-off file', 400, `${partHead('who')}Zoë\r\n${partHead('papers', 'a.txt')}Half`],
    ['a cut-off header', 400, partHead('who').slice(0, 30)],
    ['a file for text', 400, encode('multipart', [['who', 'Zoë', 'a.txt']])],
  ],
};

let server: TestServer;

beforeAll(async () => {
  const report = preload('process.on("exit", () => console.error(`peak ${process.resourceUsage().maxRSS}`))');
  server = await serve({ env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB} ${report}` } });
});

const pathOf = (form: string) => `/api/v1/f/${form}/page`;
const ROUTES = FORMS.flatMap((form) => ENCODINGS.map((encoding) => ({ form, encoding })));

describe.each(ROUTES)('$encoding to the $form form', ({ form, encoding }) => {
  const raw = (framing: string, write: (socket: Socket) => unknown) =>
    postRaw(server.port, pathOf(form), [`Content-Type: ${TYPES[encoding]}`, framing], write);

  test.each(CASES[encoding])('%s is %i, for a program and for a page', async (_what, status, body) => {
    for (const accept of ['application/json', 'text/html']) {
      const headers = { 'Content-Type': TYPES[encoding], Accept: accept };
      const response = await fetch(server.url + pathOf(form), { method: 'POST', headers, body });
      expect(response.status, (await response.text()).slice(0, 300)).toBe(status);
    }
  });

  test('a declared terabyte is 413 before any of it is sent', async () => {
    expect(await raw(`Content-Length: ${2 ** 40}`, () => undefined)).toBe(413);
  });

  test('eight bodies with no end are each 413', async () => {
    const chunk = (text: string) => Buffer.from(`${text.length.toString(16)}\r\n${text}\r\n`);
    const filler = chunk('a'.repeat(65_536));
    function* endless() {
      yield chunk(OPENINGS[encoding]);
      // It stops short of the last chunk, and past the server's memory.
      for (let sent = 0; sent < RESIDENT_MIB * 2 ** 20; sent += filler.length) yield filler;
    }
    const send = () =>
      raw('Transfer-Encoding: chunked', (socket) => Readable.from(endless()).pipe(socket, { end: false }));
    expect(await Promise.all(Array.from({ length: 8 }, send))).toEqual(Array(8).fill(413));
  });

  test('a body that ends before its declared length is 400', async () => {
    const whole = encoding === 'json' ? '{"who":"Zoe"}' : encode(encoding, [['who', 'Zoe']]);
    expect(await raw(`Content-Length: ${whole.length + 10}`, (socket) => socket.end(whole))).toBe(400);
  });
});

test.each(['text/plain', 'application/xml', 'multipart/form-data', ''])(
  'the type "%s" is 400',
  async (type) => {
    for (const form of FORMS) {
      const init = { method: 'POST', headers: { 'Content-Type': type }, body: 'who=Zoe' };
      expect((await fetch(server.url + pathOf(form), init)).status).toBe(400);
    }
  },
);

test('bodies that stall are 408, and hold up nobody', { timeout: 90_000 }, async ({ annotate }) => {
  const started = performance.now();
  let answered = 0;
  const stalled = ROUTES.flatMap(({ form, encoding }) => {
    const opening = OPENINGS[encoding];
    const framings = {
      'Content-Length: 1000': opening,
      'Transfer-Encoding: chunked': `${opening.length.toString(16)}\r\n${opening}\r\n`,
    };
    return Object.entries(framings).map(([framing, start]) =>
      postRaw(server.port, pathOf(form), [`Content-Type: ${TYPES[encoding]}`, framing], (socket) =>
        socket.write(start),
      ).finally(() => answered++),
    );
  });
  expect((await submit(server, 'seats-a', { who: 'Prompt' })).status).toBe(201);
  expect(answered).toBe(0);
  expect(await Promise.all(stalled)).toEqual(stalled.map(() => 408));
  await annotate(`408 after ${Math.round((performance.now() - started) / 1000)} s`);
});

test('through all that, the server stored nothing, logged no error and kept to its memory', async (context) => {
  for (const form of FORMS) expect(await server.submissions(form)).toEqual([]);
  expect((await submit(server, 'note', { who: 'After' })).status).toBe(201);
  const { code, stderr } = await server.stop();
  expect(code).toBe(0);
  expect(stderr).not.toMatch(/"level":(50|"error")/);
  const peakMib = Math.round(Number(/^peak (\d+)$/m.exec(stderr)![1]) / 1024);
  expect(peakMib).toBeLessThan(RESIDENT_MIB);
  await context.annotate(`At most ${peakMib} MiB resident`);
});
