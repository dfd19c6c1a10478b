import { randomBytes, randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { openFiles } from '../../src/store/files/location.ts';
import { startBucket } from '../support/bucket.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const definition = 'name: CV\nfields: [{ key: cv, type: file, label: CV, required: true }]';
const [bucket, site] = await Promise.all([
  startBucket(),
  buildSite({ name: 'bucket', files: { 'content/surveys/cv.yaml': definition } }),
]);
const files = openFiles(readSettings(bucket.env));

async function* chunks(...parts: (Uint8Array | Error)[]) {
  for (const part of parts) {
    if (part instanceof Error) throw part;
    yield part;
  }
}

test.each([0, 6_000_000])('keeps, gives back and removes %i bytes', async (size) => {
  const [id, bytes] = [randomUUID(), randomBytes(size)];
  await files.put(id, chunks(bytes.subarray(0, 100), bytes.subarray(100)));
  expect((await buffer(await files.open(id))).equals(bytes)).toBe(true);
  await files.remove(id);
  await files.remove(id);
  await expect(files.open(id)).rejects.toThrow('404');
});

test('keeps nothing of a file that breaks off, or that the bucket refuses', async () => {
  const id = randomUUID();
  await expect(files.put(id, chunks(randomBytes(10), new Error('Cut')))).rejects.toThrow('Cut');
  const stranger = openFiles(readSettings({ ...bucket.env, AWS_SECRET_ACCESS_KEY: 'wrong' }));
  await expect(stranger.put(id, chunks(randomBytes(10)))).rejects.toThrow('403');
  await expect(files.open(id)).rejects.toThrow('404');
});

test('a bad setting names itself', () => {
  expect(() => readSettings({ ASKWELL_UPLOADS: 's3://forms' })).toThrow(
    'AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY',
  );
  expect(() => readSettings({ ...bucket.env, ASKWELL_UPLOADS: 'ftp://forms' })).toThrow('ASKWELL_UPLOADS');
  expect(() => readSettings({ ...bucket.env, AWS_ENDPOINT_URL: 'nowhere' })).toThrow('AWS_ENDPOINT_URL');
});

test('a posted file lands in the bucket, and with the bucket down the answer is 503', async () => {
  const server = await startServer(site, { env: bucket.env });
  const body = new FormData();
  body.append('cv', new File(['Curriculum'], 'cv.txt'));
  const post = () => fetch(`${server.url}/api/v1/f/cv/page`, { method: 'POST', body });
  expect((await post()).status).toBe(201);
  const [{ answers }] = (await server.submissions('cv')) as any;
  expect((await buffer(await files.open(answers.cv.id))).toString()).toBe('Curriculum');

  await bucket.stop();
  expect((await post()).status).toBe(503);
  expect(await server.submissions('cv')).toHaveLength(1);
});
