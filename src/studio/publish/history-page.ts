/** A form's versions, and whether it takes answers. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { releasesOf, type Release } from '../../publishing/versions.ts';
import { findLive } from '../../store/publishing/live.ts';
import { copyable } from '../copyable.ts';
import { page, type Faults } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, count, moment, newerAndOlder, withUnseen } from '../widgets.ts';
import { reachNote } from './changes.ts';
import { postSchedule, scheduleCard, scheduleFaults } from './schedule.ts';
import { standingCard } from './standing.ts';
import { canRollBack, releaseName, whoAndHow } from './version-page.ts';

const PER_PAGE = 30;

function releaseItem(visit: FormVisit, release: Release): Element {
  const { version, at, submissions, live, displaced } = release;
  const query = { version, entry: release.seq ?? undefined };
  const subject = ` ${releaseName(release)}`;
  return h(
    'li',
    h(
      'div',
      h('p', h('strong', at ? moment(at) : 'Earlier'), ' ', live ? badge('live') : null),
      h(
        'p.muted',
        whoAndHow(release),
        ' · ',
        h('code', version),
        ` · ${count(submissions)} ${submissions === 1 ? 'response' : 'responses'}`,
      ),
      displaced
        ? h('p', 'This deploy replaced the published version ', h('code', displaced), ' with another text.')
        : null,
    ),
    h(
      'div.row',
      h(
        'a.button',
        { href: visit.formUrl('/history/version', query) },
        withUnseen('Changes', ` in${subject}`),
      ),
      !live && canRollBack(visit)
        ? h(
            'a.button',
            { href: visit.formUrl('/history/rollback', query) },
            withUnseen('Roll back', ` to${subject}`),
          )
        : null,
    ),
  );
}

async function pullNotice(visit: FormVisit): Promise<Child> {
  const live = await findLive(visit.db, visit.form.handle);
  if (live?.form !== visit.form.id || live.revision === live.deployed) return null;
  return h(
    'div.notice',
    h(
      'p',
      h('strong', 'For whoever deploys the site:'),
      ' the live version is not in the repository yet. Pull it before you change the form’s file, since a changed file replaces it.',
    ),
    copyable(`npx askwell pull ${live.handle}`, 'the command'),
    reachNote(visit),
  );
}

export async function historyPage(visit: FormVisit, faults: Faults = {}): Promise<Response> {
  const { services, form, query } = visit;
  const releases = await releasesOf(services.store, form);
  const last = Math.max(1, Math.ceil(releases.length / PER_PAGE));
  const number = Math.min(Math.max(1, Math.trunc(Number(query.page)) || 1), last);
  const shown = releases.slice((number - 1) * PER_PAGE, number * PER_PAGE);
  const pageUrl = (wanted: number): string | undefined =>
    wanted >= 1 && wanted <= last ? visit.formUrl('/history', { page: wanted }) : undefined;
  return page(
    visit,
    { title: 'History', tab: '/history', faults },
    form.isLive ? h('div.status-cards', await standingCard(visit), scheduleCard(visit, faults)) : null,
    h('h2', 'Versions'),
    await pullNotice(visit),
    h(
      'ol.entries.releases',
      shown.map((release) => releaseItem(visit, release)),
    ),
    last > 1 ? h('p.row', newerAndOlder(pageUrl(number - 1), pageUrl(number + 1))) : null,
  );
}

export function takeSchedule(visit: FormVisit): Promise<Response> {
  const faults = scheduleFaults(visit);
  return faults ? historyPage(visit, faults) : postSchedule(visit);
}
