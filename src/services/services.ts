import type { Log } from '../errors/log.ts';
import { Refusal } from '../errors/refusal.ts';
import type { Settings } from '../config/settings.ts';
import type { Site } from '../config/site.ts';
import type { Store } from '../store/store.ts';
import type { FileStorage } from '../store/files/storage.ts';

export interface Services {
  site: Site;
  store: Store;
  files: FileStorage;
  settings: Settings;
  log: Log;
}

/** What the host knows that a `Request` does not. */
export interface Connection {
  /** The socket's peer. */
  address: string;
}

/** The cause goes to the log. The caller learns only that trying again is right. */
export function storeDown(log: Log, error: unknown): Refusal {
  log.error({ err: error }, 'The store did not answer');
  return new Refusal(503, 'The store is not answering; send the same request again shortly.', {
    notice: 'notSent',
    headers: { 'Retry-After': '5' },
  });
}
