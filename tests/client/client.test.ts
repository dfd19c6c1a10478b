import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import ts from 'typescript';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AskwellError, createClient } from '../../src/client/index.ts';
import { answerTypes } from '../../src/definition/typescript-types.ts';
import { define, startApp } from '../parity/app.ts';
import { afterFile, temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT } from '../support/process.ts';

const form = define(
  'café',
  `fields:
  - { key: score, type: nps, label: "Score */", required: true }
  - { key: drink, type: select, label: Drink, options: [Tea, Coffee] }
  - { key: guests, type: repeat, label: Guests, fields: [{ key: name, type: text, label: Name, required: true }] }`,
);
const app = await startApp([form]);

/** The real app behind a socket. Each mishap in turn replaces its answer, after it has handled the request. */
async function behind(...mishaps: ((response: ServerResponse) => void)[]) {
  const keys: unknown[] = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    keys.push(headers['idempotency-key']);
    const body = method === 'POST' ? await text(request) : undefined;
    const answer = await app.send(url!, { method, headers: headers as HeadersInit, body });
    const mishap = mishaps.shift();
    if (mishap) mishap(response);
    else response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  }).listen(0, '127.0.0.1');
  afterFile(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { keys, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, key: 'café' };
}

const stored = () => app.services.store.countSubmissions('café');

test('reads the form, submits, and gives every field error without a retry', async () => {
  const server = await behind();
  const client = createClient(server);
  expect(await client.form()).toMatchObject({ id: 'café', version: form.version });
  expect(await app.answersOf((await client.submit({ score: 0 })).id)).toEqual({ score: 0 });
  await expect(client.submit({ score: 11, guests: [{}] })).rejects.toMatchObject({
    status: 400,
    errors: [
      { field: 'score', code: 'max' },
      { field: 'guests[0].name', code: 'required' },
    ],
  });
  expect(server.keys).toHaveLength(3);
});

test('keys sort by time, and differ within one millisecond', async () => {
  const server = await behind();
  const client = createClient(server);
  for (let count = 0; count < 8; count++) await client.submit({ score: count }).then(() => sleep(2));
  expect(server.keys).toEqual(server.keys.toSorted());
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  await Promise.all([client.submit({ score: 1 }), client.submit({ score: 1 })]);
  expect(new Set(server.keys).size).toBe(10);
});

test('retries after a lost answer, a time-out and a 502 under one key, and stores once', async () => {
  const server = await behind(
    (r) => r.destroy(),
    () => undefined,
    (r) => r.writeHead(502, { 'Retry-After': '0' }).end(),
  );
  const before = await stored();
  await createClient({ ...server, timeoutMs: 2000 }).submit({ score: 5 });
  expect(server.keys.length).toBeGreaterThanOrEqual(4);
  expect(new Set(server.keys).size).toBe(1);
  expect(await stored()).toBe(before + 1);
});

test('waits for Retry-After, and gives up on one that is too long, with the key for later', async () => {
  const limited = (seconds: string) => (r: ServerResponse) =>
    r.writeHead(429, { 'Retry-After': seconds }).end();
  const server = await behind(limited('1'), limited('3600'));
  const start = performance.now();
  const error = await createClient(server)
    .submit({ score: 6 })
    .catch((thrown) => thrown);
  expect(performance.now() - start).toBeGreaterThan(990);
  expect(error).toBeInstanceOf(AskwellError);
  expect(error).toMatchObject({ status: 429, retryAfterMs: 3_600_000, idempotencyKey: server.keys[0] });
});

test('a page that answers 200 is not a success, and a signal ends the wait', async () => {
  const page = await behind((r) => r.writeHead(200, { 'Content-Type': 'text/html' }).end('<p>Sign in'));
  await expect(createClient(page).submit({ score: 1 })).rejects.toThrow('not as Askwell does');
  const stop = new AbortController();
  const slow = await behind((r) =>
    r.writeHead(503, { 'Retry-After': '50' }).end(() => setTimeout(() => stop.abort(), 50)),
  );
  await expect(createClient(slow).submit({ score: 1 }, { signal: stop.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('the generated type takes right answers, and refuses wrong ones', () => {
  const dir = temporaryDirectory();
  writeFiles(dir, {
    'answers.ts': answerTypes([form]),
    'app.ts': `import { createClient } from ${JSON.stringify(join(ROOT, 'src/client/index'))};
      import type { FormAnswers } from './answers';
      const client = createClient<FormAnswers['café']>({ url: '', key: '' });
      client.submit({ score: 1, drink: null, guests: [{ name: 'A' }] });
      client.submit({ drink: 'Tea' });
      client.submit({ score: 1, drink: 'Milk' });
      client.submit({ score: 1, guests: [{}] });`,
  });
  const program = ts.createProgram([join(dir, 'app.ts')], {
    strict: true,
    types: [],
    allowImportingTsExtensions: true,
    noEmit: true,
    skipLibCheck: true,
    skipDefaultLibCheck: true,
  });
  const lines = ts
    .getPreEmitDiagnostics(program)
    .map(({ file, start }) => file!.getLineAndCharacterOfPosition(start!).line + 1);
  expect(lines).toEqual([5, 6, 7]);
});
