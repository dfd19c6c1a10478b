import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBody } from '../../src/http/body/answers.ts';
import { Refusal } from '../../src/errors/refusal.ts';
import { digestText, uploadsIn } from '../../src/intake/uploads/references.ts';
import { localise } from '../../src/i18n/localise.ts';
import { DEFINITION, JPEG, json, multipart, PDF, postOf, PROGRAM, setUp } from './fixture.ts';

const { form } = localise(DEFINITION);
const pdf = (name = 'cv.pdf') => new File([PDF], name);
const headers = { 'Content-Type': 'multipart/form-data; boundary=Bound' };
const END = '--Bound--\r\n';
const part = (disposition: string, value: string) =>
  `--Bound\r\nContent-Disposition: form-data${disposition}\r\n\r\n${value}\r\n`;

test('files become references, also inside repeats', async () => {
  const { read, bytesOf, onDisk } = await setUp();
  const { input, faults } = await read(
    multipart(
      ['note', 'Zoë'],
      ['cv', pdf('C:\\Users\\سيرة "1"\u202e.PDF')],
      ['guests[0].photo', new File([JPEG], 'me.jpeg', { type: 'text/html' })],
    ),
  );
  expect(faults).toEqual([]);
  expect(input).toEqual({
    note: 'Zoë',
    cv: { id: expect.any(String), name: 'سيرة "1".PDF', type: 'application/pdf', size: PDF.length },
    guests: [{ photo: { id: expect.any(String), name: 'me.jpeg', type: 'image/jpeg', size: JPEG.length } }],
  });
  expect(await bytesOf(input.cv.id)).toEqual(PDF);
  expect(onDisk().sort()).toEqual(uploadsIn(form, input).sort());
});

test.each([1, 2, 3, 7, 64, 1000])(
  'content that resembles the boundary survives chunks of %i',
  async (size) => {
    const { read, bytesOf } = await setUp();
    const content = '\r\n--Boun\r\r\n-\r\n--BounD\r\n--BoundX\r\n';
    const bytes = Buffer.from(
      part('; name="extras"; filename="é"', content) + part('; name=note', 'é') + END,
    );
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    const body = new ReadableStream({
      pull: (out) => (chunks[0] ? out.enqueue(chunks.shift()) : out.close()),
    });
    const { input } = await read({ body, headers });
    expect(input).toMatchObject({ note: 'é', extras: [{ name: 'é' }] });
    expect(String(await bytesOf(input.extras[0].id))).toBe(content);
  },
);

test('a refused file is a fault, and costs no other answer', async () => {
  const { read, onDisk } = await setUp();
  const { input, faults } = await read(
    multipart(
      ['cv', new File([PROGRAM], 'cv.pdf', { type: 'application/pdf' })],
      ['guests[0].photo', new File([Buffer.alloc(100_001)], 'over')],
      ['guests[1].photo', new File([Buffer.alloc(100_000)], 'fits')],
      ['extras', pdf()],
      ['extras[]', pdf()],
      ['extras', pdf()],
      ['note', 'kept'],
    ),
  );
  expect(faults).toEqual(['cv accept', 'extras max', 'guests[0].photo maxSize']);
  expect(input).toMatchObject({
    note: 'kept',
    cv: '',
    guests: [{ photo: '' }, { photo: { size: 100_000 } }],
  });
  expect(onDisk()).toHaveLength(3);
});

test('empty controls are blank, and a file for anything else is not stored', async () => {
  const { read, onDisk } = await setUp();
  const body =
    part('; name="cv"; filename=""', '') +
    part('; name="note"; filename="a.txt"', 'a') +
    part('; name="guests[3].photo"; filename="a.txt"', 'a');
  expect(await read({ body: body + END, headers })).toEqual({
    input: { cv: '', note: { '': 'a.txt' }, guests: [{ photo: '' }] },
    faults: ['guests[0].photo invalid'],
  });
  expect(await read(multipart())).toEqual({ input: {}, faults: [] });
  expect(onDisk()).toEqual([]);
});

test.each([
  ['nothing', '', 400],
  ['a truncated value', part('; name="note"', 'a'), 400],
  ['a truncated file', part('; name="extras"; filename="a"', 'a'.repeat(20_000)), 400],
  ['a missing end', `${part('; name="note"', 'a')}--Bound\r\n`, 400],
  ['a part with no name', part('', 'a') + END, 400],
  ['a part with no headers', `--Bound\r\n\r\na\r\n${END}`, 400],
  ['an unended header', `--Bound\r\nContent-Disposition: form-data; name="note"\r\n${END}`, 400],
  ['a huge header', part(`; name="${'a'.repeat(9000)}"`, 'a') + END, 413],
  ['too much text', part('; name="note"', 'a'.repeat(600_000)).repeat(2) + END, 413],
  ['too many parts', part('; name="a"', '').repeat(20_001) + END, 413],
])('%s is refused, and leaves no file', async (_name, body, status) => {
  const { read, onDisk } = await setUp();
  await expect(read({ body, headers })).rejects.toMatchObject({ status });
  expect(onDisk()).toEqual([]);
});

test('a declared length over the bound is refused at once', async () => {
  const { read } = await setUp();
  const init = { body: END, headers: { ...headers, 'Content-Length': '200000000' } };
  await expect(read(init)).rejects.toMatchObject({ status: 413 });
});

test('a failing disk is 503, and the text is still read', async () => {
  const { services, folder } = await setUp();
  writeFileSync(folder, 'not a folder');
  const body = await readBody(services, postOf(multipart(['cv', pdf()], ['note', 'kept'])));
  expect(body).toMatchObject({ refusal: { status: 503 }, input: { note: 'kept' } });
});

test('a sender who is not admitted stores nothing', async () => {
  const { services, onDisk } = await setUp();
  const post = postOf(multipart(['cv', pdf()], ['note', 'kept']));
  services.rateLimit = () => Promise.reject(new Refusal(429, 'Too fast.'));
  expect(await readBody(services, post)).toMatchObject({ refusal: { status: 429 }, input: { note: 'kept' } });
  expect(onDisk()).toEqual([]);
});

test('earlier uploads come back as the store knows them, for their own form and field', async () => {
  const { read } = await setUp();
  const { cv, guests } = (await read(multipart(['cv', pdf()], ['guests[0].photo', pdf()]))).input;
  const text = JSON.stringify(cv);
  for (const init of [
    json({ cv: cv.id }),
    json({ cv: { ...cv, name: 'other.exe', size: 1 } }),
    { body: new URLSearchParams({ cv: text }) },
    multipart(['cv', text], ['cv', '']),
  ]) {
    expect(await read(init)).toEqual({ input: { cv }, faults: [] });
  }
  expect((await read(json({ guests: [{}, { photo: guests[0].photo.id }] }))).input.guests[1]).toEqual(
    guests[0],
  );
  for (const value of [crypto.randomUUID(), guests[0].photo, '../askwell.db', 7, { id: [cv.id] }, [[cv]]]) {
    expect(await read(json({ cv: value }))).toEqual({ input: { cv: '' }, faults: ['cv invalid'] });
  }
  expect((await read(json({ cv }), { ...DEFINITION, handle: 'other' })).faults).toEqual(['cv invalid']);
  expect((await read(multipart(['cv', text], ['cv', pdf('new.pdf')]))).input.cv.name).toBe('new.pdf');
  expect(await read(multipart(['cv', text], ['cv', pdf('new.txt')]))).toEqual({
    input: { cv },
    faults: ['cv accept'],
  });
});

test('the digest follows the content, not the id', async () => {
  const { read, services } = await setUp();
  const digest = async (content: string) =>
    digestText(services, form, (await read(multipart(['guests[0].photo', new File([content], 'a')]))).input);
  expect(await digest('one')).toBe(await digest('one'));
  expect(await digest('one')).not.toBe(await digest('two'));
});
