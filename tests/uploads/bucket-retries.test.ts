import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { openFiles } from '../../src/store/files/location.ts';
import { startReceiver } from '../delivery/support.ts';

const KEYS = { ASKWELL_UPLOADS: 's3://forms/files', AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'key' };

type Answer = (response: ServerResponse) => unknown;

const failure =
  (status: number, code = ''): Answer =>
  (response) =>
    response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);

/** A bucket that gives these answers in turn, and then succeeds. */
async function mockBucket(answers: Answer[], env = {}) {
  const { port, requests } = await startReceiver((response, nth) =>
    answers[nth - 1] ? answers[nth - 1]!(response) : response.end('Stored'),
  );
  const endpoint = `http://127.0.0.1:${port}`;
  const files = openFiles(
    readSettings({ ...KEYS, AWS_ENDPOINT_URL_S3: endpoint, AWS_ENDPOINT_URL: `${endpoint}/general`, ...env }),
  );
  const put = () => files.put(randomUUID(), new Blob(['Curriculum']).stream());
  return { files, put, requests };
}

// These only read the settings, and send nothing.
test.each([
  [{}, 'https://s3.us-east-1.amazonaws.com/forms'],
  [{ AWS_DEFAULT_REGION: 'eu-west-1' }, 'https://s3.eu-west-1.amazonaws.com/forms'],
  [
    { AWS_DEFAULT_REGION: 'eu-west-1', AWS_REGION: 'cn-north-1' },
    'https://s3.cn-north-1.amazonaws.com.cn/forms',
  ],
  [{ AWS_ENDPOINT_URL: 'https://all.example', AWS_ENDPOINT_URL_S3: '' }, 'https://all.example/forms'],
  [
    { AWS_ENDPOINT_URL: 'https://all.example', AWS_ENDPOINT_URL_S3: 'https://s3.example/a/' },
    'https://s3.example/a/forms',
  ],
  [
    { AWS_ENDPOINT_URL_S3: 'https://s3.example', AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: 'true' },
    'https://s3.us-east-1.amazonaws.com/forms',
  ],
  [{ AWS_USE_DUALSTACK_ENDPOINT: 'true' }, 'https://s3.dualstack.us-east-1.amazonaws.com/forms'],
  [{ AWS_USE_FIPS_ENDPOINT: 'true' }, 'https://forms.s3-fips.us-east-1.amazonaws.com'],
])('%o leads to %s', (env, root) => {
  expect(readSettings({ ...KEYS, ...env }).bucket!.url).toBe(`${root}/files/`);
});

test.each([
  ['AWS_ENDPOINT_URL_S3', 'nowhere'],
  ['AWS_DEFAULT_REGION', 'example.org/'],
  ['AWS_MAX_ATTEMPTS', '0'],
])('a bad %s names itself', (name, value) => {
  expect(() => readSettings({ ...KEYS, [name]: value })).toThrow(`${name} must be`);
});

test.each([
  ['503', failure(503, 'SlowDown')],
  ['500', failure(500)],
  ['S3’s own time-out', failure(400, 'RequestTimeout')],
  ['a dropped connection', (response: ServerResponse) => response.destroy()],
])('after %s the whole file is sent again, signed for the region', async (_name, answer) => {
  const { put, requests } = await mockBucket([answer], { AWS_DEFAULT_REGION: 'eu-west-1' });
  await put();
  expect(requests.map(({ body }) => body)).toEqual(['Curriculum', 'Curriculum']);
  expect(requests[1]!.headers.authorization).toContain('/eu-west-1/s3/');
});

test('a download and a removal are tried again too', async () => {
  const { files, requests } = await mockBucket([
    failure(503),
    (response) => response.end('File'),
    failure(502),
  ]);
  expect(await text(await files.open(randomUUID()))).toBe('File');
  await files.remove(randomUUID());
  expect(requests).toHaveLength(4);
});

test.each([
  [503, {}, 3],
  [503, { AWS_MAX_ATTEMPTS: '1' }, 1],
  [403, {}, 1],
  [301, {}, 1],
])('a lasting %i with %o fails after %i attempts', async (status, env, attempts) => {
  const { put, requests } = await mockBucket(Array(5).fill(failure(status)), env);
  await expect(put()).rejects.toThrow(`with ${status}`);
  expect(requests).toHaveLength(attempts);
});
