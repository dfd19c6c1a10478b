import { readSettings } from '../config/settings.ts';
import type { DatabaseOptions } from '../store/database.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';

export async function withStore(
  options: DatabaseOptions,
  work: (store: Store) => Promise<void>,
): Promise<void> {
  const store = await openStore(readSettings().databaseUrl, options);
  await work(store).finally(() => store.close());
}
