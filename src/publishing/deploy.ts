/** What a deploy does to published text. Files stay the source of truth; docs/publishing.md has the table. */
import { missingTypes } from '../catalogue/follow.ts';
import type { SourceFile } from '../definition/folder.ts';
import { withSiteMessages } from '../definition/site-messages.ts';
import { readDeployedSources } from '../editing/deployed.ts';
import { plainText } from '../editing/text.ts';
import type { Definition } from '../engine/form.ts';
import type { Services } from '../services/services.ts';
import { inTransaction, type Db } from '../store/db.ts';
import { findDraft, listDrafts, putDraft } from '../store/drafts.ts';
import { saveDefinition } from '../store/forms/versions.ts';
import { announceChange } from '../store/publishing/changes.ts';
import { addEntry, findSource } from '../store/publishing/history.ts';
import { listLive, putLive, removeLive, type Live } from '../store/publishing/live.ts';
import { dropDraftIfLive } from './publish.ts';
import { revisionFor, textRevision } from './revision.ts';
import { shelfOfVersion } from '../check/file-shelf.ts';
import { publisherOf, readWith, saveRules, type Publisher } from './publisher.ts';

type Deployment = Pick<Services, 'site' | 'catalogue' | 'store' | 'log'>;

interface DeployedFile {
  definition: Definition;
  source?: SourceFile;
  revision: string;
}

/** Why published text is no longer live, and where it is now. */
interface Displacement {
  form: string;
  version: string;
  reason: string;
  keptIn: 'a draft' | 'the history';
}

/** By the `seq` of a publication. Undefined where it can no longer be read. */
type Readings = Map<number, Definition | undefined>;

/** A deploy may have changed the site's messages or types, and a published form follows those as a file does. */
async function readAgain(publisher: Publisher): Promise<Readings> {
  const { store, rules, types } = publisher;
  const readings: Readings = new Map();
  const current = readWith(publisher);
  for (const { seq, form, version, readWith: earlier } of await listLive(store.db, { isPublished: true })) {
    if (earlier === current) continue;
    const source = await findSource(store.db, form, { seq });
    const { examine } = await import('../check/examine.ts');
    const stored = (await store.getVersion(form, version))!;
    const read = source
      ? (await examine(source, types, {}, shelfOfVersion(store.db, stored))).definition
      : stored;
    const isServable = read && missingTypes(read, rules.typeNames).length === 0;
    readings.set(seq, isServable ? withSiteMessages(read, source && rules.messages) : undefined);
  }
  return readings;
}

function whyEnded(
  { rules }: Publisher,
  live: Live,
  file: DeployedFile | undefined,
  readings: Readings,
): string | undefined {
  if (rules.publish === false) return 'the site has publish: false';
  if (![live.deployed, ...live.pulled].includes(file?.revision ?? '')) {
    if (!file) return 'its file was removed';
    const isSameText = [live.deployed, ...live.pulled]
      .map(textRevision)
      .includes(textRevision(file.revision));
    return isSameText ? 'a list or picture that its file refers to has changed' : 'its file has changed';
  }
  const isUnreadable = readings.has(live.seq) && !readings.get(live.seq);
  return isUnreadable ? 'it does not fit the site’s field types' : undefined;
}

/** A draft that is there already is someone's later work, so it stays. */
async function keepText(db: Db, live: Live, file?: DeployedFile): Promise<Displacement['keptIn']> {
  const { workspace, handle, form, seq, deployed } = live;
  const source = await findSource(db, form, { seq });
  // An edit of its lists or pictures alone makes no draft.
  const isSameText = textRevision(live.revision) === textRevision(file?.revision ?? '');
  if (!source || isSameText || (await findDraft(db, workspace, handle))) return 'the history';
  const base = await findSource(db, form, { revision: textRevision(deployed) });
  const text = { file: source.file, text: plainText(source.text), base: base && plainText(base.text) };
  const saver = { savedBy: live.actor ?? '', viaAgent: live.origin === 'agent', savedAt: live.at };
  await putDraft(
    db,
    { workspace, handle, ...text, ...saver, ancestors: [deployed, ...live.pulled].map(textRevision) },
    undefined,
  );
  return 'a draft';
}

async function keepPublished(
  db: Db,
  publisher: Publisher,
  live: Live,
  deployed: string,
  reread?: Definition,
): Promise<void> {
  if (deployed === live.deployed && !reread) return;
  let { seq } = live;
  if (reread && reread.version !== live.version) {
    const { form, revision, origin, actor } = live;
    const source = await findSource(db, form, { seq });
    await saveDefinition(db, reread);
    seq = await addEntry(db, {
      form,
      version: reread.version,
      revision,
      origin,
      actor: actor ?? undefined,
      source,
    });
    await announceChange(db);
  }
  const pulled = live.pulled.slice(live.pulled.indexOf(deployed) + 1);
  await putLive(db, { ...live, seq, deployed, pulled, readWith: readWith(publisher) });
}

async function serveFile(
  db: Db,
  { definition, source, revision }: DeployedFile,
  live?: Live,
  displaced?: string,
): Promise<void> {
  const { handle, version } = definition;
  const isSame = live?.revision === revision && live.version === version;
  if (isSame && !live.isPublished) return;
  const form = await saveDefinition(db, definition);
  const seq = isSame
    ? live.seq
    : await addEntry(db, { form, version, revision, origin: 'file', displaced, source });
  await putLive(db, { handle, form, seq, isPublished: false, deployed: revision, pulled: [], readWith: '' });
}

async function settle(
  db: Db,
  publisher: Publisher,
  live: Live,
  file: DeployedFile | undefined,
  readings: Readings,
): Promise<Displacement | undefined> {
  let displacement: Displacement | undefined;
  if (live.isPublished && file?.revision !== live.revision) {
    const reason = whyEnded(publisher, live, file, readings);
    if (!reason) {
      await keepPublished(db, publisher, live, file?.revision ?? '', readings.get(live.seq));
      return undefined;
    }
    // After a rollback to the deployed file, there is no edit to keep.
    if (live.revision !== live.deployed)
      displacement = {
        form: live.handle,
        version: live.version,
        reason,
        keptIn: await keepText(db, live, file),
      };
  }
  const displaced = file?.definition.workspace === live.workspace ? displacement?.version : undefined;
  await (file ? serveFile(db, file, live, displaced) : removeLive(db, live.handle));
  return displacement;
}

async function filesOf({ site, catalogue }: Deployment): Promise<Map<string, DeployedFile>> {
  const sources = await readDeployedSources(site);
  return new Map(
    catalogue.all().map((definition) => {
      const source = sources.get(definition.handle);
      return [definition.handle, { definition, source, revision: revisionFor(definition, source) }];
    }),
  );
}

/** At each start of a built server, while its catalogue holds the build's forms. A restart changes nothing. */
export async function settleDeploy(deployment: Deployment): Promise<void> {
  const publisher = publisherOf(deployment);
  const files = await filesOf(deployment);
  const readings = await readAgain(publisher);
  const displacements = await inTransaction(deployment.store.db, async (db) => {
    const found: (Displacement | undefined)[] = [];
    const known = new Map((await listLive(db)).map((live) => [live.handle, live]));
    for (const [handle, live] of known)
      found.push(await settle(db, publisher, live, files.get(handle), readings));
    for (const [handle, file] of files) if (!known.has(handle)) await serveFile(db, file);

    const published = new Set((await listLive(db, { isPublished: true })).map(({ handle }) => handle));
    for (const { handle } of await listDrafts(db)) {
      const file = files.get(handle);
      if (file?.source && !published.has(handle)) await dropDraftIfLive(db, file.definition, file.source);
    }
    await saveRules(db, publisher.rules);
    return found.filter((each) => each !== undefined);
  });
  for (const displacement of displacements) {
    const { reason, keptIn } = displacement;
    deployment.log.warn(
      displacement,
      `A published version is no longer live, because ${reason}. Its text is kept in ${keptIn}`,
    );
  }
}
