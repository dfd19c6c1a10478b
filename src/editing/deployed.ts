import { readFile } from 'node:fs/promises';
import type { SourceFile } from '../definition/folder.ts';
import { handleOf } from '../definition/handle.ts';
import type { Site } from '../config/site.ts';
import type { Db } from '../store/db.ts';
import { findSource } from '../store/publishing/history.ts';
import { findLive } from '../store/publishing/live.ts';

const loaded = new WeakMap<Site, Map<string, SourceFile>>();

/** The texts that this build was made from, by handle. */
export async function readDeployedSources({ sourcesFile }: Site): Promise<Map<string, SourceFile>> {
  const sources = sourcesFile ? (JSON.parse(await readFile(sourcesFile, 'utf8')) as SourceFile[]) : [];
  return new Map(sources.map((source) => [handleOf(source.file), source]));
}

/** The published text, or else the deployed one. Most servers never need those, so they are kept only from first use. */
export async function liveSource(db: Db, site: Site, handle: string): Promise<SourceFile | undefined> {
  const live = await findLive(db, handle);
  const published = live?.isPublished && (await findSource(db, live.form, { seq: live.seq }));
  if (published) return published;
  if (!loaded.has(site)) loaded.set(site, await readDeployedSources(site));
  return loaded.get(site)!.get(handle);
}
