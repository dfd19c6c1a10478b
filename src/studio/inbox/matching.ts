/** Marking or deleting all that match. Nothing is done to rows other than those that a page has counted. */
import { h, type Child } from 'hastscript';
import { STATUSES } from '../../engine/submission.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import type { Deed } from '../../results/bulk/act.ts';
import { startJob } from '../../results/bulk/jobs.ts';
import { readHorizon, selectMatching, type Selection } from '../../results/bulk/selection.ts';
import { parseFilter } from '../../results/filter.ts';
import { versionsToFilter } from '../../results/where/versions.ts';
import { filterInWords } from '../../results/where/words.ts';
import { confirmCard } from '../confirm.ts';
import { redirect } from '../page.ts';
import { scanningPage, type Watch } from '../progress/scanning-page.ts';
import { within } from '../progress/stream.ts';
import type { FormVisit } from '../route.ts';
import { deletionEffects } from './deletion-effects.ts';
import { jobUrl, jobWords } from './job-page.ts';
import { inboxUrl, placeOf } from './place.ts';

/** Work that takes longer goes on behind a page of its own. */
const PATIENCE_MS = 3000;

const NONE_LEFT = 'None of those submissions is there any more.';

function deedIn(given: string | null | undefined): Deed {
  const deed = [...STATUSES, 'delete' as const].find((each) => each === given);
  if (!deed) throw new Refusal(400, 'Choose a status, or Delete.');
  return deed;
}

function select(visit: FormVisit, horizon: string, watch?: Watch): Promise<Selection> {
  const { services, form, query, request } = visit;
  const options = watch ?? { signal: request.signal };
  return selectMatching(services.store, form.id, parseFilter(query), readHorizon(horizon), options);
}

function toQuestion(visit: FormVisit, deed: Deed, hasChanged?: boolean): Response {
  const [horizon, counted] = ['horizon', 'counted'].map((name) => visit.body.get(name) ?? undefined);
  const asked = { deed, horizon, counted, changed: hasChanged ? 'yes' : undefined };
  return redirect(visit, visit.formUrl('/matching', { ...placeOf(visit), ...asked }));
}

async function act(visit: FormVisit, deed: Deed, selection: Selection): Promise<Response> {
  const { id, ended } = await startJob(visit.services, visit.form.id, selection, deed, visit.person);
  const job = await within(PATIENCE_MS, ended);
  return job?.state === 'done'
    ? redirect(visit, inboxUrl(visit), jobWords(job))
    : redirect(visit, jobUrl(visit, id));
}

export function isForAllMatching({ body }: FormVisit): boolean {
  return body.get('all') === 'yes';
}

/** The inbox's post. Deleting asks first, and so does marking where the number is not the one on the screen. */
export async function changeMatching(visit: FormVisit, deed: Deed): Promise<Response> {
  const { body } = visit;
  if (deed === 'delete' || !body.has('counted')) return toQuestion(visit, deed);
  const selection = await select(visit, body.get('horizon') ?? '');
  return String(selection.total) === body.get('counted')
    ? act(visit, deed, selection)
    : toQuestion(visit, deed);
}

async function question(visit: FormVisit, deed: Deed, watch: Watch): Promise<Child> {
  const { query } = visit;
  const { total, digest } = await select(visit, query.horizon ?? '', watch);
  if (total === 0)
    return h('p.notice', NONE_LEFT, ' ', h('a', { href: inboxUrl(visit) }, 'Back to the inbox'));
  const what = counted(total, 'submission');
  const words = deed === 'delete' ? `Delete ${what}` : `Mark ${what} as ${deed}`;
  const hasChanged = query.changed !== undefined || (query.counted ?? String(total)) !== String(total);
  const change = 'Nothing has been done yet: which submissions match has changed since they were counted.';
  const conditions = filterInWords(await versionsToFilter(visit.db, visit.form.id), parseFilter(query));
  const which =
    conditions.length > 0
      ? 'These are all that match this filter, on every page:'
      : 'No filter is set, so these are all of the form’s submissions but spam.';
  return confirmCard({
    question: `${words}?`,
    subject: h(
      'div',
      hasChanged ? h('p.notice', change) : null,
      h('p', which),
      conditions.length > 0
        ? h(
            'ul',
            conditions.map((words) => h('li', h('strong', h('bdi', words)))),
          )
        : null,
    ),
    effects: [
      'Any that arrived after the inbox was shown are left alone.',
      ...(deed === 'delete' ? deletionEffects(visit) : []),
    ],
    button: words,
    kind: deed === 'delete' ? 'danger' : 'primary',
    action: visit.formUrl('/matching', placeOf(visit)),
    values: { deed, horizon: query.horizon, digest },
    back: visit.formUrl('', placeOf(visit)),
    tab: '',
  });
}

export function askAboutMatching(visit: FormVisit): Promise<Response> {
  const deed = deedIn(visit.query.deed);
  const title = deed === 'delete' ? 'Delete all that match?' : `Mark all that match as ${deed}?`;
  return scanningPage(visit, { title, tab: '' }, async (watch) => [await question(visit, deed, watch)]);
}

export async function postMatching(visit: FormVisit): Promise<Response> {
  const { body } = visit;
  const deed = deedIn(body.get('deed'));
  const selection = await select(visit, body.get('horizon') ?? '');
  if (selection.total === 0) return redirect(visit, inboxUrl(visit), NONE_LEFT);
  return selection.digest === body.get('digest')
    ? act(visit, deed, selection)
    : toQuestion(visit, deed, true);
}
