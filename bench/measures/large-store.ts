import { compare, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result } from '../support/result.ts';
import { apiPost, fillStore, pagePost, serveFixture, storeOnDisk } from '../support/submit.ts';

const ROWS = 1_000_000;

export default async function measureLargeStore(): Promise<Result> {
  const empty = await serveFixture(storeOnDisk());
  const large = await serveFixture(await fillStore(storeOnDisk(), ROWS));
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
