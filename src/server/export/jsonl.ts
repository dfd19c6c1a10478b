import type { Store } from '../store/store.ts';

/** A form's submissions exactly as stored, one a line, in pieces of whole lines. */
export async function* exportJsonl(store: Store, handle: string): AsyncGenerator<string> {
  for await (const batch of store.readSubmissions(handle)) {
    yield batch.map((submission) => `${JSON.stringify(submission)}\n`).join('');
  }
}
