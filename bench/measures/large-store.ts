import { hash, randomUUID } from 'node:crypto';
import { openStore } from '../../src/store/open.ts';
import { compare, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result } from '../support/result.ts';
import { ANSWERS, apiPost, HANDLE, pagePost, serveFixture, storeOnDisk } from '../support/submit.ts';

const ROWS = 1_000_000;
const ROWS_AT_ONCE = 20_000;

export default async function measureLargeStore(): Promise<Result> {
  const empty = await serveFixture(storeOnDisk());
  const large = await serveFixture(await filledStore());
  const { emptyPage, largePage, emptyApi, largeApi } = await interleave({
    emptyPage: pagePost(empty),
    largePage: pagePost(large),
    emptyApi: apiPost(empty),
    largeApi: apiPost(large),
  });
  const name = `${ROWS.toLocaleString('en')} rows`;
  return {
    description: `${METHOD}\nEach ratio is to the row above it. The stores are named by their size at the start.`,
    rows: [
      rateOf('empty, the page’s post', emptyPage),
      { ...compare(`${name}, the page’s post`, largePage, emptyPage), atLeast: 0.9 },
      rateOf('empty, the API with a random key', emptyApi),
      compare(`${name}, the API with a random key`, largeApi, emptyApi),
    ],
  };
}

/** Every row has a random key, so the index of keys is as large and as scattered as it can be. */
async function filledStore(): Promise<string> {
  const databaseUrl = storeOnDisk();
  const store = await openStore(databaseUrl);
  const digest = hash('sha256', JSON.stringify(ANSWERS), 'base64url');
  const add = (): Promise<unknown> =>
    store.addSubmission({
      form: HANDLE,
      version: 'earlier',
      channel: 'page',
      locale: 'en',
      status: 'new',
      answers: ANSWERS,
      idempotency: { key: randomUUID(), digest },
    });
  for (let rows = 0; rows < ROWS; rows += ROWS_AT_ONCE)
    await Promise.all(Array.from({ length: ROWS_AT_ONCE }, add));
  await store.close();
  return databaseUrl;
}
