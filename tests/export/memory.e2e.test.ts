import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { postgresUrl } from '../store/fixtures.ts';
import { startStudio, type Studio, type Visitor } from '../studio/support.ts';
import { temporaryDirectory } from '../support/files.ts';
import { buildSite } from '../support/site.ts';

const COUNT = 250;
/** Each fits a cell of a workbook, and together they nearly fill a post. */
const KEYS = Array.from({ length: 32 }, (_, index) => `q${index}`);
const FORM = '/studio/w/default/forms/essays';
const END = 'the-end';

const fields = KEYS.map((key) => `  - { key: ${key}, type: textarea, label: ${key} }\n`).join('');

let studio: Studio;
let owner: Visitor;
const ids: string[] = [];

/** Its first letter makes V8 keep two bytes for each character, and its random part does not compress. */
const essay = () => `語${randomBytes(1000).toString('hex')}${'word '.repeat(5900)}${END}`;

beforeAll(async () => {
  const site = await buildSite({
    name: 'essays',
    files: { 'content/surveys/essays.yaml': `name: Essays\nfields:\n${fields}` },
  });
  studio = await startStudio({ site, env: { NODE_OPTIONS: '--max-old-space-size=256' } });
  owner = await studio.signIn('owner');
  while (ids.length < COUNT)
    ids.push(await studio.submit('essays', Object.fromEntries(KEYS.map((key) => [key, essay()]))));
}, 300_000);

function expectEveryAnswer(file: Buffer, format: string) {
  const book = format === 'zip' ? unzipSync(file)['essays.xlsx']! : file;
  const text = /xlsx|zip/.test(format) ? Buffer.from(unzipSync(book)['xl/worksheets/sheet1.xml']!) : file;
  // SPSS stores text in units of eight bytes, with codes between them. Each of these is in the first.
  const mark = format === 'sav' ? '語' : END;
  let count = 0;
  for (let at = 0; (at = text.indexOf(mark, at) + 1);) count++;
  expect(count).toBe(COUNT * KEYS.length);
}

test.each(['csv', 'jsonl', 'xlsx', 'zip', 'sav'])(
  '250 MB as %s fit a 256 MB heap, in the Studio and the CLI',
  async (format) => {
    const response = await owner.fetch(`${FORM}/export/${format}`);
    expect(response.status).toBe(200);
    expectEveryAnswer(Buffer.from(await response.arrayBuffer()), format);
    const out = join(temporaryDirectory(), `essays.${format}`);
    expect(await studio.cli(['export', 'essays', '--out', out])).toMatchObject({ code: 0 });
    expectEveryAnswer(await readFile(out), format);
  },
  300_000,
);

test('so do the inbox, searches, the summary, a tool and the question before a delete, all at once', async () => {
  const pages = [
    '',
    '?search=word',
    `?search=${encodeURIComponent('größer')}`,
    '/summary',
    `/submissions/${ids[9]}`,
  ];
  const responses = await Promise.all([
    ...pages.map((path) => owner.fetch(FORM + path)),
    owner.fetch(`${FORM}/delete`, {
      method: 'POST',
      body: new URLSearchParams(ids.slice(0, 50).map((id) => ['id', id])),
    }),
    owner.fetch('/studio/w/default/tools/read', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ tool: 'list_submissions', input: { form: 'essays', limit: 100 } }),
    }),
  ]);
  expect(responses.map(({ status }) => status)).toEqual(responses.map(() => 200));
  expect(await responses.at(-2)!.text()).toContain('Delete 50 submissions?');
  expect(await responses.at(-1)!.json()).toMatchObject({ success: true, next_cursor: expect.any(String) });
}, 300_000);

test('so does the move to PostgreSQL', async () => {
  expect(await studio.cli(['migrate', '--to', await postgresUrl()])).toMatchObject({
    code: 0,
    output: expect.stringMatching(/submissions\D+250/),
  });
}, 300_000);
