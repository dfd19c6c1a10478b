import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { brokenFileRule } from '../../src/fields/file/accept.ts';
import { readSettings } from '../../src/config/settings.ts';
import { cleanFileName } from '../../src/store/files/file-name.ts';
import { identify } from '../../src/intake/uploads/identify.ts';
import { refusePublicUploads, uploadsFolder } from '../../src/store/files/location.ts';
import { sweepUploads } from '../../src/intake/uploads/sweep.ts';
import { temporaryDirectory } from '../support/files.ts';
import { DEFINITION, JPEG, multipart, PDF, PROGRAM, setUp } from './fixture.ts';

const ZIP = Buffer.concat([Buffer.from('504b0506', 'hex'), Buffer.alloc(18)]);
const COMPOUND = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(504)]);

test.each<[string, string, Buffer, boolean]>([
  ['a.JPEG', 'image/*', JPEG, true],
  ['a.png', 'image/*', JPEG, true],
  ['a.png', '.png', JPEG, false],
  ['a.jpg', 'image/*', Buffer.from('<html>'), false],
  ['a.pdf', 'application/pdf', PROGRAM, false],
  ['a.pdf', '.pdf', Buffer.alloc(0), false],
  ['a.csv', '.csv', PROGRAM, false],
  ['a.csv', 'text/csv', Buffer.from('BMI,age\n22,40\n'), true],
  ['a.csv', '.csv', Buffer.from('MZ,Mozambique\n'), true],
  ['a.csv', 'text/csv', Buffer.from('\uFEFFa,b\n', 'utf16le'), true],
  ['a.svg', 'image/*', Buffer.from('<?xml version="1.0"?><svg/>'), true],
  ['a.docx', '.docx', ZIP, true],
  ['a.docx', '.docx', PDF, false],
  ['a.doc', 'application/msword', COMPOUND, true],
])('%s under %s (case %#)', async (name, rule, content, accepted) => {
  const field = { key: 'a', type: 'file' as const, label: 'A', accept: [rule], maxSize: 1 };
  expect(!brokenFileRule(field, { ...(await identify(name, content)), size: 0 })).toBe(accepted);
});

test.each([
  ['../../a.txt', 'a.txt'],
  ['a\r\n\0\u202efdp.exe', 'afdp.exe'],
  ['..', 'file'],
  ['e\u0301.txt', 'é.txt'],
  [`${'😀'.repeat(300)}.tar.gz`, `${'😀'.repeat(48)}.tar.gz`],
])('a name is cleaned (case %#)', (sent, clean) => {
  expect(cleanFileName(sent)).toBe(clean);
});

test('the folder follows the database, and stays out of the web root', () => {
  expect(uploadsFolder(readSettings({ ASKWELL_DATABASE_URL: 'file:db/a.db' }))).toBe(resolve('db/uploads'));
  expect(uploadsFolder(readSettings({ ASKWELL_DATABASE_URL: 'postgres://db' }))).toBe(
    resolve('data/uploads'),
  );
  const dir = temporaryDirectory();
  const root = join(dir, 'client');
  mkdirSync(root);
  symlinkSync(root, join(dir, 'link'));
  const check = (path: string) => () =>
    refusePublicUploads(readSettings({ ASKWELL_UPLOADS: join(dir, path) }), root);
  for (const path of ['client', 'client/a/b', 'link/a']) expect(check(path)).toThrow('ASKWELL_UPLOADS');
  expect(check('client-files')).not.toThrow();
});

test('the sweep takes only what nobody claimed in eight days', async () => {
  const { services, read, folder, onDisk } = await setUp();
  const { input } = await read(multipart(['cv', new File([PDF], 'a.pdf')], ['extras', new File([PDF], 'b')]));
  writeFileSync(join(folder, 'unfinished', crypto.randomUUID()), 'left by a crash');
  await services.store.addSubmission({
    form: DEFINITION.handle,
    version: DEFINITION.version,
    channel: 'api',
    locale: 'en',
    status: 'new',
    answers: { cv: input.cv },
    uploads: [input.cv.id],
  });
  const inDays = (days: number) => Date.now() + days * 86_400_000;
  await sweepUploads(services, inDays(7.9));
  expect(onDisk()).toHaveLength(3);
  await sweepUploads(services, inDays(8.1));
  expect(onDisk()).toEqual([input.cv.id]);
  await expect(services.files.open('../askwell.db')).rejects.toThrow('not the id');
});
