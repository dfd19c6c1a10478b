import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { STATUSES, type Channel } from '../../engine/submission.ts';
import { parseFilter } from '../../results/filter.ts';
import { neighboursOf } from '../../results/inbox.ts';
import { timelineOf, type TimelineEvent } from '../../store/submissions/timeline.ts';
import { isSample } from '../../results/sample-mark.ts';
import { page } from '../page.ts';
import type { SubmissionVisit } from '../route.ts';
import { badge, moment, problem, newerAndOlder } from '../widgets.ts';
import { answersOf } from './answers.ts';
import { placeOf, submissionUrl } from './place.ts';
import { localisedVersion } from './previews.ts';
import { onceField, selectField, textField, capitalised } from '../controls.ts';

const CHANNEL_NAMES: Record<Channel, string> = { page: 'The form’s page', agent: 'An agent', api: 'The API' };

async function steps(visit: SubmissionVisit): Promise<Element> {
  const { services, submission, query, request } = visit;
  const { newer, older } = await neighboursOf(services.store, submission, parseFilter(query), request.signal);
  return h(
    'nav.pager.steps',
    { ariaLabel: 'Submissions' },
    h('a', { href: visit.formUrl('', placeOf(visit)) }, 'Back to the inbox'),
    newerAndOlder(newer && submissionUrl(visit, newer), older && submissionUrl(visit, older)),
  );
}

function details(visit: SubmissionVisit): Element {
  const { id, status, channel, locale, version, submittedAt } = visit.submission;
  const facts: [string, ...Child[]][] = [
    ['Status', badge(status), ' ', isSample({ id }) ? badge('sample') : null],
    ['Received', moment(submittedAt)],
    ['Sent by', CHANNEL_NAMES[channel]],
    ['Language', locale],
    ['Version', h('code', version), version === visit.form.definition.version ? null : ' (earlier)'],
    ['Id', h('code', id)],
  ];
  const pairs = facts.flatMap(([term, ...value]) => [h('dt', term), h('dd', ...value)]);
  const controls = h(
    'form.row',
    { method: 'post', action: submissionUrl(visit, id, '/status') },
    selectField({ name: 'status', label: 'Mark as' }, capitalised(STATUSES), status),
    h('button', { type: 'submit' }, 'Mark'),
    h('a.button.danger', { href: submissionUrl(visit, id, '/delete') }, 'Delete…'),
  );
  return h(
    'section.card',
    h('h2', 'Details'),
    h('dl.facts', pairs),
    visit.role === 'owner' ? controls : null,
  );
}

function eventItem(event: TimelineEvent): Element {
  const deed =
    event.kind === 'note' ? ' added a note' : ` changed the status from ${event.from} to ${event.to}`;
  const origin = event.viaAgent ? badge('asked for by an agent') : null;
  return h(
    'li',
    h('p', h('strong', h('bdi', event.by)), deed, ' ', origin),
    event.kind === 'note' ? h('p.typed.note', { dir: 'auto' }, event.text) : null,
    h('p.muted', moment(event.at)),
  );
}

async function timeline(visit: SubmissionVisit, noteError?: string): Promise<Element> {
  const { db, submission, role, body } = visit;
  const events = await timelineOf(db, submission.id);
  const noteForm = h(
    'form',
    { method: 'post', action: submissionUrl(visit, submission.id, '/notes') },
    textField({ name: 'note', label: 'Note', error: noteError }, body.get('note') ?? '', {
      rows: 3,
      dir: 'auto',
      required: true,
    }),
    onceField(),
    h('button', { type: 'submit' }, 'Add note'),
  );
  const arrival = h('li', h('p', 'Received'), h('p.muted', moment(submission.submittedAt)));
  const list = h('ol.timeline', arrival, events.map(eventItem));
  return h('section.card', h('h2', 'Timeline'), list, role === 'owner' ? noteForm : null);
}

/** `noteError` is why a note was not added; its text stays. */
export async function submissionPage(visit: SubmissionVisit, noteError?: string): Promise<Response> {
  const localised = await localisedVersion(visit, visit.submission.version);
  return page(
    visit,
    { title: 'Submission', tab: '', status: noteError ? 400 : 200 },
    noteError && problem(h('a', { href: '#note' }, noteError)),
    await steps(visit),
    h(
      'div.submission',
      h('section.card', h('h2', 'Answers'), ...answersOf(visit, localised)),
      h('div', details(visit), await timeline(visit, noteError)),
    ),
  );
}
