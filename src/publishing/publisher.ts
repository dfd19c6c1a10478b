/** What publishing must know of a site. A server leaves it in the store, for commands that run with no build at hand. */
import { hash } from 'node:crypto';
import type { SiteRoutes } from '../catalogue/taken.ts';
import type { Site } from '../config/site.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import type { Services } from '../services/services.ts';
import { readSetting, saveSetting } from '../store/accounts/installation.ts';
import type { Db } from '../store/db.ts';
import type { Store } from '../store/store.ts';

export interface SiteRules extends SiteRoutes, Pick<Site, 'publish' | 'messages'> {
  /** The site's own field types. */
  typeNames: string[];
}

export interface Publisher {
  store: Store;
  rules: SiteRules;
  types: SiteTypes;
}

const SETTING = 'site-rules';

export function publisherOf({
  site,
  catalogue,
  store,
}: Pick<Services, 'site' | 'catalogue' | 'store'>): Publisher {
  const { publish, messages, prefix, takenPages, takenRoutes } = site;
  const { types } = catalogue;
  const typeNames = [...types.custom.keys()];
  return { store, types, rules: { publish, messages, prefix, takenPages, takenRoutes, typeNames } };
}

/** Those of the last deploy, if this release has made one. */
export async function deployedRules(db: Db): Promise<SiteRules | undefined> {
  const text = await readSetting(db, SETTING);
  return text === undefined ? undefined : (JSON.parse(text) as SiteRules);
}

export async function saveRules(db: Db, rules: SiteRules): Promise<void> {
  const text = JSON.stringify(rules);
  if (text !== (await readSetting(db, SETTING))) await saveSetting(db, SETTING, text);
}

/** Names all that, beside its text, decides what a definition is. */
export function readWith({ rules, types }: Publisher): string {
  return hash('sha256', JSON.stringify([rules.messages ?? {}, types.code])).slice(0, 16);
}
