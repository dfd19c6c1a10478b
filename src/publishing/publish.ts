/** Each change here is one transaction, so after a crash it has happened whole or not at all. */
import type { Standing } from '../config/site.ts';
import type { SourceFile } from '../definition/folder.ts';
import { plainText } from '../editing/text.ts';
import type { Definition } from '../engine/form.ts';
import { Refusal } from '../errors/refusal.ts';
import { inTransaction, type Db } from '../store/db.ts';
import { findDraft, removeDraft } from '../store/drafts.ts';
import type { FormId } from '../store/forms.ts';
import { saveDefinition } from '../store/forms/versions.ts';
import { offerFreePlaces } from '../store/places/triage.ts';
import { announceChange } from '../store/publishing/changes.ts';
import { addEntry, findSource } from '../store/publishing/history.ts';
import type { Origin } from '../store/publishing/tables.ts';
import { findLive, putLive } from '../store/publishing/live.ts';
import { putStanding } from '../store/publishing/standings.ts';
import { readWith, type Publisher } from './publisher.ts';
import { whyTaken } from './why-taken.ts';
import type { Contents } from '../engine/referred.ts';
import { keepContents } from '../store/referred/contents.ts';
import { digestsOf } from '../store/referred/version-files.ts';
import { revisionFor } from './revision.ts';

export interface Publication {
  definition: Definition;
  /** Absent for a version that is older than the history. */
  source?: SourceFile;
  /** The bytes of its files, where the store may not have them. */
  contents?: Contents;
  origin: Exclude<Origin, 'file'>;
  actor: string;
  /** The `seq` that was live when this was checked, or 0. If another is live now, nothing is done. */
  replaces: number;
}

export function refuseIfFilesOnly({ rules }: Publisher): void {
  if (rules.publish !== false) return;
  throw new Refusal(
    403,
    'This site has `publish: false`, so only files go live. Commit the file, and deploy.',
  );
}

/** A draft has done its job once its text is live. */
export async function dropDraftIfLive(
  db: Db,
  { workspace, handle }: Definition,
  { text }: SourceFile,
): Promise<void> {
  const draft = await findDraft(db, workspace, handle);
  if (draft?.text === plainText(text)) await removeDraft(db, draft);
}

/** Makes a checked definition live on every instance. Tells whether it was not live already. */
export async function publish(publisher: Publisher, publication: Publication): Promise<boolean> {
  const { definition, source, contents = new Map(), origin, actor, replaces } = publication;
  const { handle, version } = definition;
  refuseIfFilesOnly(publisher);
  await keepContents(publisher.store.db, digestsOf([definition]), contents);
  return inTransaction(publisher.store.db, async (db) => {
    const taken = await whyTaken(db, definition);
    if (taken) throw new Refusal(409, `Nothing was published, because ${taken}.`);
    if (source) await dropDraftIfLive(db, definition, source);

    const live = await findLive(db, handle);
    const liveSource = live && (await findSource(db, live.form, { seq: live.seq }));
    if (live?.version === version && liveSource?.text === source?.text) return false;
    if ((live?.seq ?? 0) !== replaces) {
      throw new Refusal(
        409,
        'Nothing was published, because another version went live meanwhile. Look at the changes again.',
      );
    }

    const form = await saveDefinition(db, definition);
    const revision = revisionFor(definition, source);
    const seq = await addEntry(db, { form, version, revision, origin, actor, source });
    const { deployed = '', pulled = [] } = live ?? {};
    await putLive(db, {
      handle,
      form,
      seq,
      isPublished: true,
      deployed,
      pulled,
      readWith: readWith(publisher),
    });
    await announceChange(db);
    return true;
  });
}

/** Closes or archives a form, or with no standing opens it. */
export function changeStanding(
  db: Db,
  form: FormId,
  standing: Standing | undefined,
  actor: string,
): Promise<void> {
  return inTransaction(db, async (transaction) => {
    await putStanding(transaction, form, standing, actor);
    // Retention moves nobody up while a form is closed.
    if (!standing) await offerFreePlaces(transaction, form);
    await announceChange(transaction);
  });
}
