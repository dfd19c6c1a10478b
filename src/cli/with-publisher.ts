import { userInfo } from 'node:os';
import type { Build } from '../catalogue/build-output.ts';
import { readSettings } from '../config/settings.ts';
import { createLog } from '../errors/log.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import { settleDeploy } from '../publishing/deploy.ts';
import { deployedRules, publisherOf, type Publisher, type SiteRules } from '../publishing/publisher.ts';
import type { Store } from '../store/store.ts';
import { readBuiltSite } from './built-site.ts';
import { withStore } from './with-store.ts';

/** Who is running the command, for the history. A container's user may have no name. */
export function commandUser(): string {
  try {
    return userInfo().username;
  } catch {
    return 'unknown';
  }
}

/** No server has recorded a deploy, so the build here stands for the one that will start. */
async function assumeDeployed(store: Store, build: Build | undefined, types: SiteTypes): Promise<SiteRules> {
  if (!build) {
    console.error(
      'No built server has used this store yet. `astro dev` serves only the files in the content folder.',
    );
    return { typeNames: [...types.custom.keys()] };
  }
  build.catalogue.types = types;
  await settleDeploy({ ...build, store, log: createLog('warn') });
  return publisherOf({ ...build, store }).rules;
}

/** The rules are the deployed site's. The code of its field types is this project's: none is run from a store. */
export async function withPublisher(work: (publisher: Publisher) => Promise<void>): Promise<void> {
  const { built, types } = await readBuiltSite(readSettings());
  // With no build either, a store that is missing is a mistaken address or folder.
  await withStore({ create: !!built }, async (store) => {
    const rules = (await deployedRules(store.db)) ?? (await assumeDeployed(store, built, types));
    await work({ store, rules, types });
  });
}
