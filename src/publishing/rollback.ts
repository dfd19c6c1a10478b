import { harmOfVersion } from '../check/harm.ts';
import type { SourceFile } from '../definition/folder.ts';
import type { Definition } from '../engine/form.ts';
import { Refusal } from '../errors/refusal.ts';
import type { FormId } from '../store/forms.ts';
import { findSource } from '../store/publishing/history.ts';
import { findLive } from '../store/publishing/live.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import type { Publisher } from './publisher.ts';
import { answeredVersions, siteFaults } from './review.ts';

export interface Rollback {
  definition: Definition;
  source?: SourceFile;
  /** As in a `Publication`. */
  replaces: number;
  /** To the answers of later versions. It does not stop a rollback. */
  harm: Diagnostic[];
}

/** Finds an earlier version, and refuses one that cannot be live. `seq` picks one of several texts that it has had. */
export async function planRollback(
  publisher: Publisher,
  form: FormId,
  version: string,
  seq?: number,
): Promise<Rollback> {
  const { store } = publisher;
  const definition = await store.getVersion(form, version);
  if (!definition) throw new Refusal(404, `The form has no version ${version.slice(0, 80)}.`);
  const [fault] = await siteFaults(publisher, definition, definition.handle);
  if (fault) throw new Refusal(409, `That version cannot go live: ${fault.message}.`);

  const live = await findLive(store.db, definition.handle);
  const liveDefinition = live && (await store.getVersion(form, live.version));
  const { versions } = await answeredVersions(store, form);
  return {
    definition,
    source: await findSource(store.db, form, seq ? { version, seq } : { version }),
    replaces: live?.seq ?? 0,
    harm: await harmOfVersion(definition, { versions, live: liveDefinition }),
  };
}
