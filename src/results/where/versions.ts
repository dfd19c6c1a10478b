import { LRUCache } from 'lru-cache';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import type { Definition } from '../../engine/form.ts';
import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import { listVersionNames, listVersions } from '../../store/forms/versions.ts';

const MOST_FORMS = 8;

const known = new WeakMap<Db, LRUCache<FormId, Definition[]>>();

/** A form's versions, the latest first. A version never changes, so the same names give the same list, and what was worked out from it. */
export async function versionsToFilter(db: Db, form: FormId): Promise<Definition[]> {
  const byForm = known.get(db) ?? new LRUCache<FormId, Definition[]>({ max: MOST_FORMS });
  known.set(db, byForm);
  const names = (await listVersionNames(db, form)).join();
  const kept = byForm.get(form);
  if (kept?.map(({ version }) => version).join() === names) return kept;
  const versions = await listVersions(db, form);
  byForm.set(form, versions);
  return versions;
}

/** The live version need not be the latest, or be stored yet. */
export async function versionsLiveFirst(
  db: Db,
  { id, definition }: Pick<OwnedForm, 'id' | 'definition'>,
): Promise<Definition[]> {
  const stored = await versionsToFilter(db, id);
  return [definition, ...stored.filter(({ version }) => version !== definition.version)];
}
