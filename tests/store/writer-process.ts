// Usage: writer-process.ts URL COUNT [LIMIT]. Prints each result once it has it.
// Without a limit, it adds the keys 0 to COUNT - 1.
import { writeSync } from 'node:fs';
import { openStore } from '../../src/store/open.ts';

const [url, count, limit] = process.argv.slice(2);
const store = await openStore(url!);
const form = { handle: 'meetup', workspace: 'default', version: 'v1', pages: [] };
if (limit) await store.saveVersions([{ ...form, limit: Number(limit) }]);
let next = 0;

async function write() {
  while (next < Number(count)) {
    const n = next++;
    const result = await store.addSubmission({
      form: 'meetup',
      version: 'v1',
      channel: 'api',
      locale: 'en',
      status: 'new',
      answers: { n },
      ...(!limit && { idempotency: { key: `key-${n}`, digest: 'same' } }),
    });
    writeSync(1, `${JSON.stringify({ n, ...result })}\n`);
  }
}

await Promise.all(Array.from({ length: 8 }, write));
await store.close();
