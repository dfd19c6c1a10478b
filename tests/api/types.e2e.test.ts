import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { define, startApp } from '../parity/app.ts';
import { PDF, PROGRAM } from '../uploads/fixture.ts';
import { created, problem } from './fixture.ts';

const FIELDS = `fields:
  - { key: at, type: time, label: At }
  - { key: slot, type: datetime, label: Slot }
  - { key: rating, type: matrix, label: Rating, rows: [venue, v1.2], columns: [bad, good] }
  - { key: order, type: ranking, label: Order, options: [a, b, c] }
  - { key: diet, type: multiselect, label: Diet, options: [meat, { value: none, exclusive: true }], other: true }
  - { key: source, type: hidden, default: web }
  - { key: plan, type: text, label: Plan, default: free, locked: true }
  - { type: group, label: Car, fields: [{ key: car, type: boolean, label: Car }] }
  - { key: colour, type: text, label: Colour, when: car, required: true }
  - { key: shade, type: text, label: Shade, when: answered(colour) }
  - key: guests
    type: repeat
    label: Guests
    max: 2
    fields:
      - { key: name, type: text, label: Name, required: true }
      - { key: pets, type: repeat, label: Pets, fields: [{ key: kind, type: text, label: Kind }] }
  - { key: seats, type: calculated, label: Seats, value: count(guests) + 1 }
`;
const GRID = `fields:
  - key: a
    type: repeat
    label: A
    fields:
      - key: b
        type: repeat
        label: B
        fields: [{ key: x, type: text, label: X }, { key: y, type: text, label: Y }, { key: z, type: text, label: Z }]
`;
const app = await startApp([
  define('plain', FIELDS),
  define('files', `${FIELDS}  - { key: cv, type: file, label: CV, accept: pdf, maxSize: 1 kB }\n`),
  define('grid', GRID),
]);
const ALWAYS = { source: 'web', plan: 'free', seats: 1 };

function entriesOf(value: unknown, name = ''): [string, string][] {
  if (typeof value !== 'object') return [[name, (value as string).toString()]];
  return Object.entries(value!).flatMap(([key, part]) => {
    if (!Array.isArray(value)) return entriesOf(part, name ? `${name}.${key}` : key);
    return entriesOf(part, typeof part === 'object' ? `${name}[${key}]` : name);
  });
}

function post(handle: string, encoding: string, answers: object) {
  if (encoding === 'json') return app.postJson(handle, answers);
  const body = encoding === 'multipart' ? new FormData() : new URLSearchParams();
  for (const [name, value] of entriesOf(answers)) body.append(name, value);
  return app.send(`/api/v1/f/${handle}/page`, { method: 'POST', body });
}

const faultsOf = async (response: Promise<Response>, status = 400) =>
  (await problem(response, status)).errors.map(
    (fault: Record<string, string>) => `${fault.field} ${fault.code}`,
  );

const upload = (body: BodyInit, field = 'cv') =>
  app.send(`/api/v1/f/files/upload?field=${field}&name=cv.pdf`, { method: 'POST', body });

// A form with a file field has its multipart bodies read by another parser.
describe.each([
  ['json', 'files'],
  ['urlencoded', 'files'],
  ['multipart', 'files'],
  ['multipart', 'plain'],
])('as %s to the %s form', (encoding, handle) => {
  const send = (answers: object) => post(handle, encoding, answers);

  test('every type is stored, and a calculated value is the server’s own', async () => {
    const answers = {
      slot: '2027-03-01T18:30',
      rating: { venue: 'good', 'v1.2': 'bad' },
      order: ['c', 'a', 'b'],
      diet: ['other'],
      diet_other: 'Nuts',
      source: 'poster',
      car: false,
      guests: [{ name: 'Ada', pets: [{ kind: 'cat' }, { kind: 'dog' }] }, { name: 'Bo' }],
    };
    const id = await created(send({ ...answers, at: '9:05 pm', seats: 99 }));
    expect(await app.answersOf(id)).toEqual({ ...answers, at: '21:05', plan: 'free', seats: 3 });
  });

  test('every fault comes at once, under its path', async () => {
    const answers = {
      at: '25:00',
      slot: '2027-02-30T10:00',
      rating: { venue: 'fine' },
      order: ['a'],
      diet: ['meat', 'none'],
      plan: 'gold',
      car: true,
      guests: [{ name: 'Ada' }, { nmae: 'Bo' }],
    };
    expect(await faultsOf(send(answers))).toEqual([
      'at invalid',
      'slot invalid',
      'rating option',
      'order min',
      'diet exclusive',
      'plan locked',
      'colour required',
      'guests[1].name required',
      'guests[1].nmae unknown',
    ]);
  });

  test('hiding cascades, a hidden required question does not block, and the sender is told', async () => {
    const { id, ignored } = await (await send({ car: false, colour: 'red', shade: 'dark' })).json();
    expect(ignored).toEqual(['colour', 'shade']);
    expect(await app.answersOf(id)).toEqual({ ...ALWAYS, car: false });
  });

  test('one instance too many is a fault', async () => {
    expect(await faultsOf(send({ guests: Array(3).fill({ name: 'A' }) }))).toEqual(['guests max']);
  });
});

test.each(['json', 'urlencoded', 'multipart'])('an upload’s id is its answer, as %s', async (encoding) => {
  const { file } = await (await upload(PDF)).json();
  expect(file).toMatchObject({ name: 'cv.pdf', type: 'application/pdf', size: PDF.length });
  const id = await created(post('files', encoding, { cv: file.id }));
  expect(await app.answersOf(id)).toEqual({ ...ALWAYS, cv: file });
});

test('the upload route refuses a wrong type, size or field, and a made-up id is no file', async () => {
  expect(await faultsOf(upload(PROGRAM))).toEqual(['cv accept']);
  expect(await faultsOf(upload(Buffer.concat([PDF, Buffer.alloc(1000)])), 413)).toEqual(['cv maxSize']);
  await problem(upload(PDF, 'at'), 400);
  expect(await faultsOf(app.postJson('files', { cv: crypto.randomUUID() }))).toEqual(['cv invalid']);
});

test('instances are limited one repeat at a time, and in all', async () => {
  const grid = (outer: number, inner: number) =>
    app.postJson('grid', { a: Array(outer).fill({ b: Array(inner).fill({ x: 'x' }) }) });
  await created(grid(LIMITS.instances, 2));
  expect(await faultsOf(grid(LIMITS.instances + 1, 1))).toEqual(['a max']);
  expect(await faultsOf(grid(LIMITS.instances, LIMITS.instances))).toContain('a max');
});
