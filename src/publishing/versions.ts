import type { Db } from '../store/db.ts';
import { findDraft } from '../store/drafts.ts';
import type { FormName, StoredForm } from '../store/forms.ts';
import { listVersionNames } from '../store/forms/versions.ts';
import { listEntries } from '../store/publishing/history.ts';
import type { Origin } from '../store/publishing/tables.ts';
import { findLive } from '../store/publishing/live.ts';
import type { Store } from '../store/store.ts';
import { countByVersion } from '../store/submissions/by-version.ts';
import { textRevision } from './revision.ts';

/** One time that a version went live. */
export interface Release {
  /** These two are null for a version that is older than the history. */
  seq: number | null;
  at: string | null;
  version: string;
  from: Origin;
  by: string | null;
  /** The version's, spam aside. */
  submissions: number;
  live: boolean;
  displaced: string | null;
}

/** The latest first. A version that was rolled back to is there each time. */
export async function releasesOf(
  store: Store,
  { id, handle }: Pick<StoredForm, 'id' | 'handle'>,
): Promise<Release[]> {
  const entries = await listEntries(store.db, id);
  const counts = await countByVersion(store.reports, id);
  const live = await findLive(store.db, handle);
  const older = new Set(await listVersionNames(store.db, id)).difference(
    new Set(entries.map(({ version }) => version)),
  );
  const undated = { seq: null, at: null, origin: 'file', actor: null, displaced: null } as const;
  return [...entries, ...Array.from(older, (version) => ({ ...undated, version }))].map(
    ({ seq, at, version, origin, actor, displaced }, index) => ({
      seq,
      at,
      version,
      from: origin,
      by: actor,
      submissions: counts.get(version) ?? 0,
      // With no history, as under `astro dev`, it is the one that was served last.
      live: entries.length > 0 ? seq === live?.seq : index === 0,
      displaced,
    }),
  );
}

/** Each version once, as it first went live. The one that went live last comes first. */
export function versionsIn(releases: Release[]): Omit<Release, 'seq' | 'displaced'>[] {
  return Array.from(Map.groupBy(releases, ({ version }) => version).values(), (times) => {
    const { version, at, from, by, submissions } = times.at(-1)!;
    return { version, at, from, by, submissions, live: times.some(({ live }) => live) };
  });
}

/** Whether the last deploy ended a published edit, and nobody has dealt with its draft. */
export async function isDisplaced(db: Db, { workspace, handle }: FormName): Promise<boolean> {
  const live = await findLive(db, handle);
  if (!live?.displaced || live.workspace !== workspace) return false;
  const draft = await findDraft(db, workspace, handle);
  return !!draft && !draft.ancestors.includes(textRevision(live.revision));
}
