import { expect, test } from 'vitest';
import { createApp } from '../../src/http/app.ts';
import { json, multipart, PDF, PROGRAM, setUp } from './fixture.ts';

const CV = '?field=cv&name=cv.pdf';

function upload(services, init: RequestInit, query: string) {
  const all = { method: 'POST', duplex: 'half', ...init };
  const request = new Request(`http://localhost/api/v1/f/apply/upload${query}`, all);
  return createApp(services).fetch(request, { address: '127.0.0.1' });
}

test('a raw body becomes a reference that a submission can use', async () => {
  const { services, read, bytesOf } = await setUp();
  const headers = { Origin: 'https://partner.example' };
  const response = await upload(services, { body: PDF, headers }, CV);
  expect(response.status).toBe(201);
  expect(response.headers.get('access-control-allow-origin')).toBe(headers.Origin);
  const { file } = await response.json();
  expect(await bytesOf(file.id)).toEqual(PDF);
  expect(await read(json({ cv: file.id }))).toEqual({ input: { cv: file }, faults: [] });
});

function cutOff() {
  let sent = 0;
  return new ReadableStream({
    pull: (out) => (sent++ < 3 ? out.enqueue(new Uint8Array(10_000)) : out.error(new Error('aborted'))),
  });
}

test.each<[string, RequestInit, string, number, string?]>([
  ['a renamed program', { body: PROGRAM }, CV, 400, 'accept'],
  ['a declared excess', { body: PDF, headers: { 'Content-Length': '100001' } }, CV, 413, 'maxSize'],
  ['an undeclared excess', { body: Buffer.concat([PDF, Buffer.alloc(100_000)]) }, CV, 413, 'maxSize'],
  ['a field that takes no file', { body: PDF }, '?field=note&name=a', 400],
  ['no name', { body: PDF }, '?field=cv', 400],
  ['multipart', multipart(['cv', 'a']), '?field=extras&name=a', 400],
  ['a lost connection', { body: cutOff() }, '?field=extras&name=a', 400],
])('%s is refused, and leaves no file', async (_name, init, query, status, code) => {
  const { services, onDisk } = await setUp();
  const response = await upload(services, init, query);
  expect([response.status, (await response.json()).errors?.[0].code]).toEqual([status, code]);
  expect(onDisk()).toEqual([]);
});
