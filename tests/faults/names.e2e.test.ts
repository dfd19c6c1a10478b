import { beforeAll, expect, test } from 'vitest';
import type { TestServer } from '../support/server.ts';
import { serve, submit } from './fixture.ts';
import { encode, TYPES } from './wire.ts';

type Entries = Parameters<typeof encode>[1];

let server: TestServer;
beforeAll(async () => {
  server = await serve();
});

const post = (handle: string, type: string, body: string) =>
  fetch(`${server.url}/api/v1/f/${handle}/page`, { method: 'POST', headers: { 'Content-Type': type }, body });

const AFTER_A_FILE: [string, Entries][] = [
  [
    'a prototype',
    [
      ['x[0]', 'a', 'a'],
      ['x[0].__proto__.foo', '1'],
    ],
  ],
  [
    'a key that fields have',
    [
      ['x[0]', 'a', 'a'],
      ['x[0].__proto__.when', '0'],
    ],
  ],
  [
    'a constructor',
    [
      ['x', 'a', 'a'],
      ['x.constructor.prototype.when', '0'],
    ],
  ],
  ['an instance', [['guests[0]', 'a', 'a.txt']]],
  ['a matrix', [['rating', 'a', 'Good']]],
];

test.each(['note', 'rich'].flatMap((handle) => AFTER_A_FILE.map((row) => [handle, ...row] as const)))(
  'in %s, a name that leads from a file part to %s is refused, and the next post is whole',
  async (handle, _what, entries) => {
    const response = await post(handle, TYPES.multipart, encode('multipart', [['who', 'Odd'], ...entries]));
    expect(response.status).toBe(400);
    const answers = { who: 'Honest', story: 'All of it', drink: 'Tea' };
    const { id } = await submit(server, handle, answers);
    expect((await server.submissions(handle)).find((stored) => stored.id === id)?.answers).toEqual(answers);
  },
);

test('JSON that is nested past the limit is refused by name', async () => {
  const response = await post('rich', TYPES.json, `{"who":${'['.repeat(100_000)}${']'.repeat(100_000)}}`);
  expect([response.status, (await response.json()).error]).toEqual([
    400,
    expect.stringContaining('32 levels'),
  ]);
});

test('a refused file keeps its fault where the instances are numbered with gaps', async () => {
  const entries: Entries = [
    ['who', 'Gaps'],
    ['guests[2].photo', 'a'.repeat(100_001), 'a.txt'],
  ];
  const response = await post('rich', TYPES.multipart, encode('multipart', entries));
  expect((await response.json()).errors).toMatchObject([{ field: 'guests[0].photo', code: 'maxSize' }]);
});
