/** All that is checked before a text goes live. */
import { missingTypes } from '../catalogue/follow.ts';
import { isSitesOwn } from '../catalogue/taken.ts';
import { formPageKey } from '../config/urls.ts';
import { examine, type Examined } from '../check/examine.ts';
import type { Answered } from '../check/harm.ts';
import { IGNORED, type SourceFile } from '../definition/folder.ts';
import { handleOf } from '../definition/handle.ts';
import { isSettledBy, withSiteMessages } from '../definition/site-messages.ts';
import type { Definition } from '../engine/form.ts';
import { formsWithHandle, type FormId } from '../store/forms.ts';
import { listVersionNames } from '../store/forms/versions.ts';
import { placesOf } from '../store/places/read.ts';
import { findLive, type Live } from '../store/publishing/live.ts';
import type { Store } from '../store/store.ts';
import { countByVersion } from '../store/submissions/by-version.ts';
import { aboutFile, isError, type Diagnostic } from '../syntax/diagnostic.ts';
import { code } from '../syntax/phrases.ts';
import { brokenConditions } from './broken-conditions.ts';
import type { Publisher } from './publisher.ts';
import { rewordedBookings, staleTranslations } from './rewordings.ts';
import { whyTaken } from './why-taken.ts';

export interface Review extends Examined {
  source: SourceFile;
  /** What it would replace. */
  live?: Live;
  liveDefinition?: Definition;
  /** The `seq` of `live`, or 0 where nothing is live. */
  replaces: number;
  /** The diagnostics and failed tests that stop it. Harm is apart, since an owner may accept that. */
  errors: Diagnostic[];
  /** How many answers are stored under the handle. */
  submissions: number;
  /** Sentences on changed wording that the owner should think about. */
  rewordings: string[];
}

/** Reads a text. The Studio's reader also keeps it inside the workspace. */
export type Reader = (wanted: { tests: true; cost: true; answered: Answered }) => Promise<Examined>;

/** Of those with answers, the latest. Each one's definition is held in memory. */
const COMPARED_VERSIONS = 20;

export async function answeredVersions(
  store: Store,
  form: FormId,
): Promise<{ versions: Definition[]; submissions: number }> {
  const counts = await countByVersion(store.reports, form);
  const names = (await listVersionNames(store.db, form)).filter((name) => counts.has(name));
  const found = await Promise.all(
    names.slice(0, COMPARED_VERSIONS).map((name) => store.getVersion(form, name)),
  );
  const submissions = counts.values().reduce((sum, count) => sum + count, 0);
  return { versions: found.filter((each) => each !== undefined), submissions };
}

/** What keeps a sound definition from going live on this site. */
export async function siteFaults(
  { store, rules }: Publisher,
  definition: Definition,
  file: string,
): Promise<Diagnostic[]> {
  const { handle, kind, locales } = definition;
  const faults: [message: string, fix: string][] = [];
  const taken = await whyTaken(store.db, definition);
  if (taken) faults.push([taken, 'choose another handle, or name the form’s own workspace']);
  if (IGNORED.test(file)) faults.push(['a build passes over a file with this name', 'choose another handle']);
  for (const type of missingTypes(definition, rules.typeNames))
    faults.push([`the deployed site has no field type ${code(type)}`, 'deploy the type first']);

  // A deployed file has its address already, whatever the site has put there.
  const isNew = kind === 'survey' && !(await findLive(store.db, handle))?.deployed;
  const addresses = [undefined, ...locales].flatMap((locale) =>
    [false, true].map((isThanks) => formPageKey(rules, handle, locale, isThanks)),
  );
  const address = isNew && addresses.find((key) => isSitesOwn(rules, key, false));
  if (address) faults.push([`the site has a route of its own at ${code(address)}`, 'choose another handle']);
  return faults.map(([message, fix]) => aboutFile('error', file, message, fix));
}

/** Its `definition` has the site's messages, as a build of the same text would. */
export async function review(
  publisher: Publisher,
  source: SourceFile,
  read: Reader = (wanted) => examine(source, publisher.types, wanted),
): Promise<Review> {
  const { store, rules } = publisher;
  const handle = handleOf(source.file);
  const live = await findLive(store.db, handle);
  const [holder] = await formsWithHandle(store.db, handle);
  const { versions = [], submissions = 0 } = holder ? await answeredVersions(store, holder.id) : {};
  const version =
    holder && (live?.form === holder.id ? live.version : (await listVersionNames(store.db, holder.id))[0]);
  const liveDefinition = holder && version ? await store.getVersion(holder.id, version) : undefined;

  const examined = await read({ tests: true, cost: true, answered: { versions, live: liveDefinition } });
  const definition = examined.definition && withSiteMessages(examined.definition, rules.messages);
  const diagnostics = [
    ...(definition ? await siteFaults(publisher, definition, source.file) : []),
    ...examined.diagnostics.filter((each) => !isSettledBy(rules.messages, each)),
  ];
  const errors = [...diagnostics, ...examined.failures].filter(isError);
  const replaces = live?.seq ?? 0;
  const found = { ...examined, source, live, liveDefinition, replaces, submissions, diagnostics, errors };
  // Another workspace's answers are none of this one's business.
  if (!definition || diagnostics.some(isError))
    return { ...found, definition: undefined, harm: [], rewordings: [] };
  const rewordings =
    holder && liveDefinition
      ? [
          ...rewordedBookings(liveDefinition, definition, await placesOf(store.db, holder.id)),
          ...staleTranslations(liveDefinition, definition),
        ]
      : [];
  const alerts = holder ? await brokenConditions(store.db, holder.id, definition, source.file) : [];
  return { ...found, definition, rewordings, diagnostics: [...diagnostics, ...alerts] };
}
