/** Cancel and Admit. Each first says what it will do. */
import { h, type Child } from 'hastscript';
import { isMailAddress } from '../../delivery/address.ts';
import { whyFormSendsNone } from '../../services/mail-readiness.ts';
import { readReceipt } from '../../delivery/letters/receipt.ts';
import type { Unmet } from '../../engine/claims.ts';
import type { Outcome, Submission } from '../../engine/submission.ts';
import { counted } from '../../i18n/counted.ts';
import { admitSubmission, cancelSubmission, type ChangeResult } from '../../store/places/change.ts';
import { placeInQueue } from '../../store/places/read.ts';
import { wouldExceed, wouldMoveUp } from '../../store/places/roster.ts';
import { confirmPage, type Confirmation } from '../confirm.ts';
import { notFound } from '../guard.ts';
import { submissionUrl } from '../inbox/place.ts';
import { redirect } from '../page.ts';
import type { SubmissionVisit } from '../route.ts';
import { count, moment } from '../widgets.ts';
import { deedsFor, deedUrl, type Deed } from './actions.ts';
import { namesIn } from './pools.ts';
import { rowPreviewer } from './row.ts';
import { viewOf } from './view.ts';

const MOST_SHOWN = 5;

function isFromTab({ query }: SubmissionVisit): boolean {
  return query.tab === 'places';
}

function backUrl(visit: SubmissionVisit): string {
  return isFromTab(visit)
    ? visit.formUrl('/places', viewOf(visit))
    : submissionUrl(visit, visit.submission.id);
}

/** Back, a second tab or a second owner may lead to something that can no longer be done. */
function tooLate(
  visit: SubmissionVisit,
  { outcome, status }: Pick<Submission, 'outcome' | 'status'>,
): Response {
  const standing: Record<Outcome, string> = {
    complete: 'has a place already',
    cancelled: 'is cancelled already',
    screened: 'was screened out, so its answers are not whole',
    over_quota: 'is over its quota, and holds no place',
    waiting: 'is on the waiting list',
  };
  const cause = status === 'spam' ? 'is marked as spam, which holds no place' : standing[outcome];
  return redirect(visit, backUrl(visit), `Nothing was changed: that response ${cause}.`);
}

async function listed(visit: SubmissionVisit, submissions: Submission[]): Promise<Child> {
  const previewOf = rowPreviewer(visit);
  const items = submissions.map(async (each) =>
    h('li', h('p.when', moment(each.submittedAt)), await previewOf(each)),
  );
  return h('ol.submissions', await Promise.all(items));
}

/** Why this person would get no mail of the change. It asks as the outbox will. */
async function whyUnmailed(
  { services, form }: SubmissionVisit,
  submission: Submission,
  event: 'cancelled' | 'admitted' | 'moved_up',
): Promise<string | undefined> {
  const { id, definition } = form;
  if (!definition.receipt) return 'the form has no receipt';
  const outcome = event === 'cancelled' ? event : 'complete';
  const receipt = await readReceipt(services, { form: id, event }, definition, { ...submission, outcome });
  if (!isMailAddress(receipt?.address)) return 'they gave no address, or no receipt applies to them';
  return whyFormSendsNone(services, definition);
}

async function mailWords(visit: SubmissionVisit, event: 'cancelled' | 'admitted'): Promise<string> {
  const cause = await whyUnmailed(visit, visit.submission, event);
  return cause ? `No mail goes to them, as ${cause}. Tell them yourself.` : 'They are told by mail.';
}

async function movingUpWords(visit: SubmissionVisit): Promise<Child[]> {
  const { services, form, submission } = visit;
  const ids = await wouldMoveUp(services.store.reports, form.id, submission.id);
  if (ids.length === 0)
    return form.definition.waitlist ? [h('p', 'Nobody moves up: nobody who waits would fit.')] : [];
  const found = await Promise.all(
    ids.slice(0, MOST_SHOWN).map((id) => services.store.getSubmissionOf(form.id, id)),
  );
  const shown = found.filter((each) => each !== undefined);
  const causes = await Promise.all(shown.map((each) => whyUnmailed(visit, each, 'moved_up')));
  const mail = causes.every(Boolean)
    ? 'No mail goes to them.'
    : causes.some(Boolean) || ids.length > shown.length
      ? 'Those who get a receipt are told by mail.'
      : 'They are told by mail.';
  const rest = ids.length - shown.length;
  return [
    h('h3', `${counted(ids.length, 'response')} will move up from the waiting list`),
    await listed(visit, shown),
    h('p', rest > 0 ? `And ${count(rest)} more. ` : null, mail),
  ];
}

function ask(visit: SubmissionVisit, deed: Deed, asking: Omit<Confirmation, 'action' | 'back'>): Response {
  const isTab = isFromTab(visit);
  const action = deedUrl(visit, visit.submission.id, deed, isTab);
  return confirmPage(visit, {
    ...asking,
    action,
    back: backUrl(visit),
    decline: 'Go back',
    tab: isTab ? '/places' : '',
  });
}

export async function askToCancel(visit: SubmissionVisit): Promise<Response> {
  const { submission } = visit;
  if (!deedsFor(submission).includes('cancel')) return tooLate(visit, submission);
  const isIn = submission.outcome === 'complete';
  const effect = isIn
    ? 'It gives up its places. Its answers stay, and you can admit it again.'
    : 'It leaves the waiting list. Its answers stay, and you can still admit it.';
  return ask(visit, 'cancel', {
    question: 'Cancel this response?',
    subject: await listed(visit, [submission]),
    effects: [effect, await mailWords(visit, 'cancelled')],
    details: isIn ? await movingUpWords(visit) : [],
    button: 'Cancel the response',
  });
}

/** One line for each pool, as several instances of a repeat may ask for the same. */
function excessWords({ form }: SubmissionVisit, shortfall: Unmet[]): string[] {
  const names = namesIn(form.definition);
  const lines = shortfall.map((unmet) => {
    const left = Math.max(0, unmet.left);
    return `This goes past the limit of ${names.pool(unmet)}, which ${left > 0 ? `has ${counted(left, 'place')} left` : 'is full'}.`;
  });
  return [...new Set(lines)];
}

function refuseDouble(visit: SubmissionVisit, { name }: Unmet): Response {
  const question = namesIn(visit.form.definition).question(name!);
  const words = `Nothing was changed: another response has the same answer to “${question}”, which must be unique. Cancel that one first.`;
  return redirect(visit, backUrl(visit), words);
}

export async function askToAdmit(visit: SubmissionVisit): Promise<Response> {
  const { services, db, form, submission } = visit;
  if (!deedsFor(submission).includes('admit')) return tooLate(visit, submission);
  const shortfall = await wouldExceed(db, form.id, submission.id);
  const double = shortfall.find(({ kind }) => kind === 'unique');
  if (double) return refuseDouble(visit, double);
  const excess = excessWords(visit, shortfall);
  const ahead = ((await placeInQueue(services.store.reports, form.id, submission.id)) ?? 1) - 1;
  return ask(visit, 'admit', {
    question: 'Admit this response?',
    subject: await listed(visit, [submission]),
    effects: [
      excess.length > 0
        ? 'It gets its places now, and nobody loses theirs.'
        : 'It gets its places now. There is room for it.',
      ...excess.map((line) => h('strong', line)),
      ahead > 0 ? `It goes ahead of ${counted(ahead, 'response')} on the waiting list.` : null,
      await mailWords(visit, 'admitted'),
    ],
    button: excess.length > 0 ? 'Admit past the limit' : 'Admit',
    kind: excess.length > 0 ? 'danger' : 'primary',
  });
}

function report(visit: SubmissionVisit, result: ChangeResult, done: string): Response {
  if (result.kind === 'changed') return redirect(visit, backUrl(visit), done);
  if (result.kind === 'short') return refuseDouble(visit, result.shortfall[0]!);
  if (!('outcome' in result)) throw notFound();
  return tooLate(visit, { outcome: result.outcome, status: visit.submission.status });
}

export async function postCancel(visit: SubmissionVisit): Promise<Response> {
  const { db, form, submission, person } = visit;
  if (submission.status === 'spam') return tooLate(visit, submission);
  return report(visit, await cancelSubmission(db, form.id, submission.id, person), 'Cancelled the response.');
}

export async function postAdmit(visit: SubmissionVisit): Promise<Response> {
  const { db, form, submission, person } = visit;
  if (submission.status === 'spam') return tooLate(visit, submission);
  return report(visit, await admitSubmission(db, form.id, submission.id, person), 'Admitted the response.');
}
