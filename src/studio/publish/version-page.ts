/** One earlier version: what it changed, and making it live again. */
import { h } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { publishesToStore, showAtOnce } from '../../catalogue/follow.ts';
import { harmInWords } from '../../publishing/harm-words.ts';
import { publish } from '../../publishing/publish.ts';
import { publisherOf } from '../../publishing/publisher.ts';
import { planRollback } from '../../publishing/rollback.ts';
import { releasesOf, type Release } from '../../publishing/versions.ts';
import { findSource } from '../../store/publishing/history.ts';
import { postButton } from '../controls.ts';
import { notFound } from '../guard.ts';
import { page, redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';
import { wholeNumber } from '../whole-number.ts';
import { changesBetween, reachNote, sentenceList, type Side } from './changes.ts';

const HOW: Record<Release['from'], string> = {
  file: 'Deployed from its file',
  studio: 'Published in the Studio',
  agent: 'Published through an agent',
  cli: 'Published from the command line',
  rollback: 'Brought back',
};

export function whoAndHow({ from, by }: Release): string {
  return HOW[from] + (by ? ` by ${by}` : '');
}

export function releaseName({ version, at }: Release): string {
  return `version ${version}${at ? ` of ${at.slice(0, 19).replace('T', ' ')} UTC` : ''}`;
}

/** Under `astro dev` the file is what is live, and git has its history. */
export function canRollBack({ role, services }: FormVisit): boolean {
  return role === 'owner' && publishesToStore(services);
}

async function sideOf({ services, db, form }: FormVisit, release: Release | undefined): Promise<Side> {
  if (!release) return {};
  const source = release.seq === null ? undefined : await findSource(db, form.id, { seq: release.seq });
  return { definition: await services.store.getVersion(form.id, release.version), text: source?.text };
}

/** The release that the query names, among all of the form's. */
async function findRelease({
  services,
  form,
  query,
}: FormVisit): Promise<{ release: Release; all: Release[] }> {
  const all = await releasesOf(services.store, form);
  const release = all.find(
    ({ version, seq }) => version === query.version && (!query.entry || String(seq) === query.entry),
  );
  if (!release)
    throw new Refusal(
      query.version ? 404 : 400,
      'The address names none of this form’s versions. Choose one under History.',
    );
  return { release, all };
}

export async function versionPage(visit: FormVisit): Promise<Response> {
  const { release, all } = await findRelease(visit);
  const { version, at, live, seq } = release;
  const before = await sideOf(visit, all[all.indexOf(release) + 1]);
  const { definition, text } = await sideOf(visit, release);
  if (!definition) throw notFound();
  const rollback = visit.formUrl('/history/rollback', { version, entry: seq ?? undefined });
  return page(
    visit,
    { title: `Version ${version}`, tab: '/history' },
    h(
      'div.publish',
      h('h2', 'Version ', h('code', version)),
      h('p.muted', whoAndHow(release), at ? [' on ', moment(at)] : null, '.'),
      h(
        'section.card',
        h('h3', before.definition ? 'What it changed' : 'What it asks'),
        ...changesBetween(visit, before, { definition, text }),
        text === undefined
          ? null
          : h('details', h('summary', 'Its whole text'), h('pre', { dir: 'ltr' }, text)),
      ),
      h(
        'p.row',
        !live && canRollBack(visit) ? h('a.button', { href: rollback }, 'Roll back to this version') : null,
        h('a', { href: visit.formUrl('/history') }, 'All versions'),
      ),
    ),
  );
}

function refuseUnlessAllowed(visit: FormVisit): void {
  if (!canRollBack(visit))
    throw new Refusal(403, 'Here only files go live. Restore the earlier file from git.');
}

export async function askToRollBack(visit: FormVisit): Promise<Response> {
  refuseUnlessAllowed(visit);
  const { services, form } = visit;
  const { release, all } = await findRelease(visit);
  const back = visit.formUrl('/history');
  if (release.live) return redirect(visit, back, 'That version is live.');
  const { version, seq, at } = release;
  const { definition, source, harm, replaces } = await planRollback(
    publisherOf(services),
    form.id,
    version,
    seq ?? undefined,
  );
  const live = await sideOf(
    visit,
    all.find((each) => each.live),
  );
  const values = { version, entry: seq ?? undefined, replaces };
  return page(
    visit,
    { title: 'Roll back?', tab: '/history' },
    h(
      'div.publish',
      h('h2', 'Roll back to ', at ? ['the version of ', moment(at)] : ['version ', h('code', version)], '?'),
      h(
        'section.card',
        h('h3', 'What changes'),
        ...changesBetween(visit, live, { definition, text: source?.text }),
      ),
      harm.length > 0
        ? h(
            'div.notice',
            h('p', h('strong', 'What this means for stored responses.'), ' Nothing is deleted.'),
            sentenceList(harmInWords(harm, [definition, live.definition])),
          )
        : null,
      h('p', 'Today’s version stays in the history, and so can come back. A draft stays as it is.'),
      reachNote(visit),
      h(
        'div.row.publish-actions',
        postButton(visit.formUrl('/history/rollback'), 'Roll back', values, 'primary'),
        h('a.button', { href: back }, 'Cancel'),
      ),
    ),
  );
}

export async function postRollback(visit: FormVisit): Promise<Response> {
  refuseUnlessAllowed(visit);
  const { services, form, body, person } = visit;
  const publisher = publisherOf(services);
  const entry = wholeNumber(body.get('entry'));
  const plan = await planRollback(publisher, form.id, body.get('version') ?? '', entry);
  const replaces = Number(body.get('replaces') ?? plan.replaces);
  await publish(publisher, { ...plan, replaces, origin: 'rollback', actor: person.name });
  await showAtOnce(services);
  return redirect(
    visit,
    visit.formUrl('/history'),
    `Rolled back. Version ${plan.definition.version} is live.`,
  );
}
