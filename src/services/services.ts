import type { Log } from '../errors/log.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Settings } from '../config/settings.ts';
import type { Site } from '../config/site.ts';
import type { Store } from '../store/store.ts';
import type { FileStorage } from '../store/files/storage.ts';

export interface Services {
  site: Site;
  catalogue: Catalogue;
  store: Store;
  files: FileStorage;
  settings: Settings;
  log: Log;
}
