import { readFile } from 'node:fs/promises';
import type { SourceFile } from '../definition/folder.ts';
import { handleOf } from '../definition/handle.ts';
import type { Site } from '../config/site.ts';
import type { Db } from '../store/db.ts';
import { findDraft, listDrafts, removeDraft } from '../store/drafts.ts';
import { plainText } from './text.ts';

const loaded = new WeakMap<Site, Map<string, SourceFile>>();

/** The text that this build was made from. Most servers never need it, so it is read at first use. */
export async function deployedSource(site: Site, handle: string): Promise<SourceFile | undefined> {
  if (!site.studio || !site.sourcesFile) return undefined;
  if (!loaded.has(site)) {
    const sources = JSON.parse(await readFile(site.sourcesFile, 'utf8')) as SourceFile[];
    loaded.set(site, new Map(sources.map((source) => [handleOf(source.file), source])));
  }
  return loaded.get(site)!.get(handle);
}

/** A draft has done its job once a deploy brings its text. */
export async function dropDeployedDrafts(db: Db, site: Site): Promise<void> {
  for (const { workspace, handle } of await listDrafts(db)) {
    const deployed = await deployedSource(site, handle);
    const draft = deployed && (await findDraft(db, workspace, handle));
    if (draft && draft.text === plainText(deployed.text)) await removeDraft(db, draft);
  }
}
