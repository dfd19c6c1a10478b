import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Form } from '../../engine/form.ts';
import type { Outcome } from '../../engine/submission.ts';
import { counted } from '../../i18n/counted.ts';
import { editsIn } from '../../results/edits.ts';
import {
  countEvents,
  timelineOf,
  type ChangeEvent,
  type TimelineEvent,
} from '../../store/submissions/timeline.ts';
import { hiddenInputs, onceField, textField } from '../controls.ts';
import { outcomeBadge } from '../outcomes.ts';
import type { SubmissionVisit } from '../route.ts';
import { badge, moment } from '../widgets.ts';
import { editViewer } from './edits.ts';
import { submissionUrl } from './place.ts';
import { localisedVersion } from './previews.ts';
import { erasureWords } from '../../results/erasure/words.ts';

function changeWords({ change, by, from, to }: ChangeEvent): Child[] {
  const who = h('strong', by ? h('bdi', by) : 'The respondent');
  switch (change) {
    case 'edited':
      return [who, ' changed the answers', ...(from === to ? [] : [', which made it ', outcomeBadge(to)])];
    case 'cancelled':
      return [who, from === 'waiting' ? ' cancelled it while it was waiting' : ' cancelled it'];
    case 'admitted':
      return [who, ' admitted it when it was ', outcomeBadge(from)];
    case 'moved_up':
      return ['It moved up from the waiting list, as a place came free'];
    case 'restored':
      return ['It no longer fitted when it left spam, which made it ', outcomeBadge(to)];
  }
}

function eventWords(event: TimelineEvent, form: Form): Child[] {
  if (event.kind === 'change') return changeWords(event);
  if (event.kind === 'erasure')
    return [
      h('strong', h('bdi', event.by)),
      ` erased ${erasureWords({ kind: event.erased, part: event.part }, form)}`,
    ];
  const deed =
    event.kind === 'note' ? ' added a note' : ` changed the status from ${event.from} to ${event.to}`;
  return [h('strong', h('bdi', event.by)), deed];
}

function eventItem(event: TimelineEvent, edit: Child, form: Form): Element {
  return h(
    'li',
    h('p', ...eventWords(event, form), ' ', event.viaAgent ? badge('asked for by an agent') : null),
    event.kind === 'note' ? h('p.typed.note', { dir: 'auto' }, event.text) : null,
    edit,
    h('p.muted', moment(event.at)),
  );
}

function arrival(submittedAt: string, outcome: Outcome): Element {
  const words = outcome === 'complete' ? ['Received'] : ['Received as ', outcomeBadge(outcome)];
  return h('li', h('p', words), h('p.muted', moment(submittedAt)));
}

async function eventList(visit: SubmissionVisit): Promise<Child> {
  const { db, submission } = visit;
  const total = await countEvents(db, submission.id);
  const events = await timelineOf(db, submission.id);
  const edits = editsIn(submission, events);
  const { form } = await localisedVersion(visit, submission.version);
  const viewEdit = editViewer(visit);
  const first = events.find((event) => event.kind === 'change')?.from ?? submission.outcome;
  const items = [arrival(submission.submittedAt, first)];
  for (const event of events) {
    const edit = edits.get(event);
    items.push(eventItem(event, edit && (await viewEdit(edit)), form));
  }
  const leftOut = total - events.length;
  const note =
    leftOut > 0
      ? h('p.muted', `${counted(leftOut, 'earlier edit is', 'earlier edits are')} not shown.`)
      : null;
  return [note, h('ol.timeline', items)];
}

/** The id of the note's form, which the status belongs to as well. */
export const TRIAGE_FORM = 'triage';

function noteForm(visit: SubmissionVisit, error?: string): Element {
  return h(
    'form',
    { id: TRIAGE_FORM, method: 'post', action: submissionUrl(visit, visit.submission.id, '/notes') },
    textField({ name: 'note', label: 'Note', error }, visit.body.get('note') ?? '', {
      rows: 3,
      dir: 'auto',
      required: true,
    }),
    hiddenInputs({ shown: visit.submission.status }),
    onceField(),
    h('button', { type: 'submit' }, 'Add note'),
  );
}

export async function timeline(visit: SubmissionVisit, noteError?: string): Promise<Element> {
  const form = visit.role === 'owner' ? noteForm(visit, noteError) : null;
  return h('section.card', h('h2', 'Timeline'), await eventList(visit), form);
}
