import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { isTurnedAway, STATUSES, type Channel } from '../../engine/submission.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { hasOutcomes } from '../../results/outcomes.ts';
import { reasonOf } from '../../results/reasons.ts';
import { isSample } from '../../results/sample-mark.ts';
import { durationWords, outcomeBadge, reasonWords } from '../outcomes.ts';
import { inviteeName } from '../access/invitations/invitee.ts';
import { placeActions } from '../places/actions.ts';
import { scanningPage } from '../progress/scanning-page.ts';
import type { SubmissionVisit } from '../route.ts';
import { badge, moment, problem } from '../widgets.ts';
import { answersOf } from './answers.ts';
import { submissionUrl } from './place.ts';
import { localisedVersion } from './previews.ts';
import { shownOrder } from './shown-order.ts';
import { steps } from './steps.ts';
import { timeline, TRIAGE_FORM } from './timeline.ts';
import { selectField, capitalised } from '../controls.ts';
import { erasePartLink } from '../erase/choose-page.ts';

const CHANNEL_NAMES: Record<Channel, string> = { page: 'The form’s page', agent: 'An agent', api: 'The API' };

async function details(visit: SubmissionVisit, localised: FullLocalisedForm): Promise<Element> {
  const { id, status, outcome, channel, locale, version, submittedAt, updatedAt, duration } =
    visit.submission;
  const isTelling = outcome !== 'complete' || hasOutcomes(visit.form.definition);
  const facts: [string, ...Child[]][] = [
    ['Outcome', isTelling ? outcomeBadge(outcome) : null],
    ['Reason', isTurnedAway(outcome) ? reasonWords(outcome, reasonOf(localised, visit.submission)) : null],
    ['Status', badge(status), ' ', isSample({ id }) ? badge('sample') : null],
    ['Invitee', await inviteeName(visit)],
    ['Received', moment(submittedAt)],
    ['Changed', updatedAt && moment(updatedAt)],
    ['Duration', duration === undefined ? null : durationWords(duration)],
    ['Sent by', CHANNEL_NAMES[channel]],
    ['Language', locale],
    ['Version', h('code', version), version === visit.form.definition.version ? null : ' (earlier)'],
    ['Id', h('code', id)],
  ];
  const pairs = facts.flatMap(([term, ...value]) => (value[0] ? [h('dt', term), h('dd', ...value)] : []));
  const chosen = visit.body.get('status') ?? status;
  const controls = h(
    'div.row',
    selectField({ name: 'status', label: 'Mark as' }, capitalised(STATUSES), chosen, { form: TRIAGE_FORM }),
    h(
      'button',
      { type: 'submit', form: TRIAGE_FORM, name: 'mark', value: 'yes', formNoValidate: true },
      'Mark',
    ),
    h('a.button.danger', { href: submissionUrl(visit, id, '/delete') }, 'Delete…'),
  );
  return h(
    'section.card',
    h('h2', 'Details'),
    h('dl.facts', pairs),
    placeActions(visit),
    visit.role === 'owner' ? controls : null,
  );
}

/** `noteError` is why a note was not added; its text stays. */
export async function submissionPage(visit: SubmissionVisit, noteError?: string): Promise<Response> {
  const { submission } = visit;
  const localised = await localisedVersion(visit, submission.version);
  const content = h(
    'div.submission',
    h(
      'div',
      h('section.card', h('h2', 'Answers'), ...answersOf(visit, localised), erasePartLink(visit)),
      submission.order && shownOrder(localised.form, submission.order),
    ),
    h('div', await details(visit, localised), await timeline(visit, noteError)),
  );
  const options = { title: 'Submission', tab: '', status: noteError ? 400 : 200 };
  const above = [noteError && problem(h('a', { href: '#note' }, noteError))];
  return scanningPage(visit, { ...options, above, below: [content] }, async (watch) => [
    await steps(visit, watch),
  ]);
}
