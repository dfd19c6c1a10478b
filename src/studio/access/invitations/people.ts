/** The list of who is invited. It shows no time of answering, and answering moves nobody in it. */
import { h, type Child } from 'hastscript';
import { personName, type InvitationStanding } from '../../../accounts/invitations/standing.ts';
import { inputField, selectField } from '../../controls.ts';
import type { FormVisit } from '../../route.ts';
import { badge, count, moment, newerAndOlder, withUnseen } from '../../widgets.ts';
import { entry, keyAction, nameOf } from '../entry.ts';
import { wholeNumber } from '../../whole-number.ts';

const PAGE_SIZE = 200;
/** A shorter list is quicker to read than to search. */
const SEARCHED_FROM = 20;

const GROUPS: [value: string, label: string, has: (person: InvitationStanding) => boolean][] = [
  ['', 'Everyone', () => true],
  ['answered', 'Answered', ({ hasAnswered }) => hasAnswered],
  ['open', 'Not answered', ({ hasAnswered }) => !hasAnswered],
  ['mailed', 'Mailed', ({ mailedAt }) => !!mailedAt],
  ['waiting', 'In the outbox', ({ mail }) => mail === 'waiting'],
  ['failed', 'Mail failed', ({ mail }) => mail === 'failed'],
  ['unsubscribed', 'Unsubscribed', ({ mail }) => mail === 'unsubscribed'],
];

function badges({ hasAnswered, mail }: InvitationStanding): Child[] {
  if (!mail) return [' ', badge(hasAnswered ? 'used' : 'unused')];
  const names = [hasAnswered && 'answered', !(hasAnswered && mail === 'mailed') && mail];
  return names.flatMap((name) => (name ? [' ', badge(name === 'waiting' ? 'in the outbox' : name)] : []));
}

function personEntry(visit: FormVisit, person: InvitationStanding): Child {
  const { id, label, email, createdAt, mailedAt, remindedAt, hasAnswered, submissionId, trouble } = person;
  const title = h(
    'div',
    h('strong', h('bdi', nameOf({ id, label: label || (email ?? ''), email: null }))),
    ...badges(person),
  );
  const detail: Child[] = [
    label && email && label !== email ? [h('bdi', email), ' · '] : null,
    mailedAt ? ['Mailed ', moment(mailedAt)] : [email ? 'Added ' : 'Made ', moment(createdAt)],
    remindedAt && [' · reminded ', moment(remindedAt)],
    trouble && h('div.trouble', trouble),
  ];
  if (!hasAnswered)
    return entry(
      title,
      detail,
      keyAction(visit, 'renew', 'New link', person),
      keyAction(visit, 'revoke', 'Revoke', person),
    );
  const href = submissionId && visit.formUrl(`/submissions/${submissionId}`);
  return entry(
    title,
    detail,
    href && h('a.button', { href }, withUnseen('Answers', ` of ${nameOf(person)}`)),
    personName(person) && keyAction(visit, 'remove', 'Remove', person),
  );
}

function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

function totals(visit: FormVisit, people: InvitationStanding[]): Child {
  const shown = GROUPS.slice(3).flatMap(([show, label, has]) => {
    const total = people.filter(has).length;
    return total > 0
      ? [' ', h('a', { href: visit.formUrl('/access', { show }) }, `${label}: ${count(total)}`), '.']
      : [];
  });
  const used = people.filter(({ hasAnswered }) => hasAnswered).length;
  return h('p.muted', `${count(used)} of ${count(people.length)} used.`, shown);
}

export function peopleList(visit: FormVisit, people: InvitationStanding[]): Child[] {
  const { find = '' } = visit.query;
  const [show, , has] = GROUPS.find(([value]) => value === visit.query.show) ?? GROUPS[0]!;
  const skip = wholeNumber(visit.query.skip) ?? 0;
  const wanted = folded(find.trim());
  const found = people.filter(
    (person) => has(person) && (!wanted || folded(nameOf(person)).includes(wanted)),
  );
  const shown = found.slice(skip, skip + PAGE_SIZE);
  const from = (place: number): string =>
    visit.formUrl('/access', { find, show, skip: Math.max(0, place) || undefined });
  const search = h(
    'form.row.find-invitation',
    { method: 'get', action: visit.formUrl('/access') },
    inputField({ name: 'find', label: 'Find a person' }, { type: 'search', value: find }),
    selectField(
      { name: 'show', label: 'Show' },
      GROUPS.map(([value, label]) => [value, label]),
      show,
    ),
    h('button', { type: 'submit' }, 'Find'),
  );
  const newer = skip > 0 ? from(skip - PAGE_SIZE) : undefined;
  const older = skip + PAGE_SIZE < found.length ? from(skip + PAGE_SIZE) : undefined;
  return [
    h('h2', 'Who is invited'),
    totals(visit, people),
    people.length >= SEARCHED_FROM || find || show ? h('search', search) : null,
    shown.length > 0
      ? h('ul.entries.invited', ...shown.map((person) => personEntry(visit, person)))
      : h('p', 'Nobody matches.'),
    h('div.row', newerAndOlder(newer, older)),
  ];
}
