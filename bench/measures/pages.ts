import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { temporaryDirectory } from '../../tests/support/files.ts';
import { startBareServer } from '../support/bare.ts';
import { rawRequest } from '../support/load.ts';
import { compare, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result } from '../support/result.ts';
import { HANDLE, serveFixture, storeOnDisk } from '../support/submit.ts';

const HEADERS = { 'Accept-Encoding': 'gzip, deflate, br, zstd' };

export default async function measurePages(): Promise<Result> {
  const server = await serveFixture(storeOnDisk());
  const [response] = await once(get(`${server.url}/f/${HANDLE}`, { headers: HEADERS }), 'response');
  const body = await buffer(response as IncomingMessage);
  const file = join(temporaryDirectory(), 'page');
  writeFileSync(file, body);

  const asking = ({ port }: { port: number }, query = '') => ({
    port,
    request: rawRequest(`GET /f/${HANDLE}${query}`, HEADERS),
  });
  const { bare, askwell, tracked } = await interleave({
    bare: asking(await startBareServer(file)),
    askwell: asking(server),
    tracked: asking(server, '?utm_source=newsletter'),
  });
  return {
    description: `${METHOD}\nBoth send the same body of ${body.length} bytes.`,
    rows: [
      rateOf('bare node:http', bare),
      { ...compare('askwell serve', askwell, bare), atLeast: 0.7 },
      compare('askwell serve, with a campaign’s query', tracked, bare),
    ],
  };
}
