import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { MOST_FILES } from '../../src/results/export/zip/uploads.ts';
import { exportZip } from '../../src/results/export/zip/zip.ts';
import { folderStorage } from '../../src/store/files/folder-storage.ts';
import { temporaryDirectory } from '../support/files.ts';
import { inLibreOffice, unzipped } from '../support/outside-readers.ts';
import { bytesOf, dinner, sheetsIn, upload } from './party.ts';
import { field, jobWith } from './support.ts';

const files = folderStorage(temporaryDirectory());

/** Each holds its own id. */
async function stored(...uploads) {
  for (const { id } of uploads) await files.put(id, ReadableStream.from([Buffer.from(id)]));
  return uploads;
}

function pathsIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  return entries.map(({ parentPath, name }) => relative(folder, join(parentPath, name))).sort();
}

const jobOf = async (uploads) => ({
  ...(await jobWith([[field('docs', { type: 'file', multiple: true })]], [{ docs: uploads }])),
  files,
});

test('LibreOffice shows the caterer’s workbook, whose cells lead to the chosen files and no others', async () => {
  const { job, photo, passport, answer } = await dinner();
  const [, , ...papers] = await stored(photo, passport, upload('Zoë.txt'), upload('zoë.txt'));
  await answer({ name: '=1+1', guests: [{ guest: '00420', papers }] });
  const columns = 'name,photo,guests.guest,guests.papers,submittedAt';
  const bytes = await bytesOf(
    exportZip({ ...job, files, columns, headings: 'labels', labels: true, missing: false }),
  );
  const folder = await unzipped(bytes);
  const [first, second] = ['files/guests.papers/0003-1-Zoë.txt', 'files/guests.papers/0003-1-zoë (2).txt'];
  const book = `${job.form}.xlsx`;
  expect(pathsIn(folder)).toEqual([first, second, 'files/photo/0001-me.jpg', book]);
  expect(readFileSync(join(folder, second), 'utf8')).toBe(papers[1].id);
  expect(bytes.includes(passport.id) || bytes.includes('secret')).toBe(false);

  const sheets = await inLibreOffice(join(folder, book));
  const time = expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d$/);
  expect(sheets.Guests).toEqual([
    ['Respondent: Name', 'Respondent: Photo', 'Name', 'Papers', 'Submitted (UTC)'],
    ['First Host', 'files/photo/0001-me.jpg', 'First Guest', '', time],
    ['First Host', 'files/photo/0001-me.jpg', 'Second Guest', '', time],
    ['=1+1', '', '00420', `${first}; ${second}`, time],
  ]);
  expect(JSON.stringify(sheets)).not.toMatch(/secret|email/i);
  const xml = readFileSync(
    join(await unzipped(readFileSync(join(folder, book))), 'xl/worksheets/sheet1.xml'),
  );
  expect(String(xml)).toContain('<f>HYPERLINK(&quot;files/photo/0001-me.jpg&quot;,');
}, 120_000);

test('a sender’s name for a file cannot leave its folder, or be one that Windows refuses', async () => {
  const names = [
    '../../up.txt',
    'C:\\a\\b.txt',
    'a"),X("#?*.txt',
    'dots...',
    '..',
    `${'語'.repeat(90)}.tar.gz`,
  ];
  const folder = await unzipped(await bytesOf(exportZip(await jobOf(await stored(...names.map(upload))))));
  expect(pathsIn(join(folder, 'files/docs'))).toEqual(
    ['a_),X(____.txt', 'b.txt', 'dots', 'file', 'up.txt', `${'語'.repeat(60)}.tar.gz`].map(
      (name) => `0001-${name}`,
    ),
  );
});

test('a file that is gone is listed, and the others still come', async () => {
  const job = await jobOf([upload('gone.txt'), ...(await stored(upload('kept.txt')))]);
  const warnings = [];
  const folder = await unzipped(
    await bytesOf(exportZip({ ...job, onWarning: (text) => warnings.push(text) })),
  );
  expect(pathsIn(join(folder, 'files'))).toEqual(['docs/0001-kept.txt']);
  expect(readFileSync(join(folder, 'missing-files.txt'), 'utf8')).toContain('files/docs/0001-gone.txt');
  expect(warnings).toEqual([expect.stringContaining('1 file that storage no longer has')]);
  expect((await sheetsIn(readFileSync(join(folder, `${job.form}.xlsx`)))).Submissions).toHaveLength(2);
});

test('storage that fails is a failed export', async () => {
  const job = await jobOf([upload('a.txt')]);
  const broken = { open: () => Promise.reject(new Error('The bucket answered a GET with 403')) };
  await expect(bytesOf(exportZip({ ...job, files: broken }))).rejects.toThrow(
    'files/docs/0001-a.txt cannot be read from storage: The bucket answered',
  );
});

test('a file is read only as fast as it is taken, and is closed when the download is given up', async () => {
  let [pulled, isCancelled] = [0, false];
  const endless = new ReadableStream({
    pull: (controller) => controller.enqueue(new Uint8Array(65_536).fill(++pulled)),
    cancel: () => void (isCancelled = true),
  });
  let taken = 0;
  for await (const chunk of exportZip({
    ...(await jobOf([upload('a')])),
    files: { open: async () => endless },
  }))
    if (chunk.length === 65_536 && ++taken === 10) break;
  expect([pulled < 20, isCancelled]).toEqual([true, true]);
});

test('too many files are refused before the first byte', async () => {
  const job = await jobOf(Array(MOST_FILES + 1).fill({ id: 'a', name: 'a' }));
  await expect(exportZip(job).next()).rejects.toThrow('A zip holds at most 65,000 files');
});
