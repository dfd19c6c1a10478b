/** What the Access tab does. */
import {
  GRACE_HOURS,
  issueKeys,
  MOST_AT_ONCE,
  renewInvite,
  revokeKey,
  rotateKey,
} from '../../accounts/form-keys.ts';
import { readInvitees, type Invitees } from '../../accounts/invitees.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { linkWithKey } from '../../intake/key-link.ts';
import { getKey, type IssuedKey, type ListedKey } from '../../store/form-keys.ts';
import { confirmPage, goneAlready, type Confirmation } from '../confirm.ts';
import { showMade, type Made } from '../made.ts';
import { isMarked } from '../once.ts';
import { orRefusal, redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { accessPage } from './access-page.ts';
import { nameOf } from './entry.ts';

/** More than this are handed out by a mail merge, and not one by one. */
const MOST_SHOWN_SINGLY = 50;

const REVOKED = 'That has been revoked, and no longer works.';
const ROTATED = 'That key has been rotated. Its successor is in the list.';
const REMOVED = 'That person is no longer in the list.';
const USED = 'That invitation has been used.';

function linkOf({ services, origin, form }: FormVisit, { secret }: IssuedKey): string {
  return linkWithKey(origin, services.site, form.definition, secret);
}

function show(visit: FormVisit, made: Made): Promise<Response> {
  return showMade(visit, made, visit.formUrl('/access'), (notice) => accessPage(visit, notice));
}

function back(visit: FormVisit, done: string): Response {
  return redirect(visit, visit.formUrl('/access'), done);
}

function showKey(visit: FormVisit, key: IssuedKey, message: string): Promise<Response> {
  const { kind, access } = visit.form.definition;
  const link = { what: 'the link', label: 'The form’s link, with this key', text: linkOf(visit, key) };
  const secrets = [{ what: 'the key', text: key.secret }, ...(kind === 'survey' && access ? [link] : [])];
  return show(visit, { message, secrets });
}

function showInvites(visit: FormVisit, issued: IssuedKey[], message: string): Promise<Response> {
  // The link comes first, so that a line pasted into a spreadsheet never starts with a formula.
  const lines = issued.map((each) => `${linkOf(visit, each)} ${each.label}`.trim());
  const all = { what: 'all the invitations', label: 'All of them, one a line', text: lines.join('\n') };
  const singly = issued.slice(0, MOST_SHOWN_SINGLY).map((each, index) => ({
    what: each.label ? `the link for ${each.label}` : `link ${index + 1}`,
    label: each.label,
    text: linkOf(visit, each),
  }));
  if (issued.length > MOST_SHOWN_SINGLY) return show(visit, { message, secrets: [all] });
  return show(visit, { message, secrets: issued.length > 1 ? [...singly, all] : singly });
}

function inviteesIn(typed: string): Invitees {
  if (!/^\d+$/.test(typed)) return readInvitees(typed);
  // One past the limit is enough to be refused.
  return { labels: Array<string>(Math.min(Number(typed), MOST_AT_ONCE + 1)).fill(''), remarks: [] };
}

export async function postInvites(visit: FormVisit): Promise<Response> {
  const outcome = await orRefusal(async () => {
    const { labels, remarks } = inviteesIn(visit.body.get('labels')?.trim() ?? '');
    return { issued: await issueKeys(visit.db, visit.form.id, 'invite', labels), remarks };
  });
  if (outcome instanceof Refusal) return accessPage(visit, null, outcome.message);
  const { issued, remarks } = outcome;
  return showInvites(visit, issued, [`Made ${counted(issued.length, 'invitation')}.`, ...remarks].join(' '));
}

export async function postKey(visit: FormVisit): Promise<Response> {
  const label = visit.body.get('label')?.trim() ?? '';
  const issued = await orRefusal(() => issueKeys(visit.db, visit.form.id, 'key', [label]));
  if (issued instanceof Refusal) return accessPage(visit, null, issued.message);
  return showKey(visit, issued[0]!, 'This is the new key.');
}

function chosen({ db, form, body, query }: FormVisit): Promise<ListedKey | undefined> {
  return getKey(db, form.id, body.get('id') ?? query.id ?? '');
}

function ask(
  visit: FormVisit,
  path: string,
  { id }: ListedKey,
  words: Pick<Confirmation, 'question' | 'effects' | 'button' | 'kind'>,
): Response {
  const action = visit.formUrl(`/access/${path}`);
  return confirmPage(visit, {
    ...words,
    action,
    values: { id },
    back: visit.formUrl('/access'),
    tab: '/access',
  });
}

export async function askToRotate(visit: FormVisit): Promise<Response> {
  const key = await chosen(visit);
  if (key?.kind !== 'key') return back(visit, REVOKED);
  if (key.expiresAt) return back(visit, ROTATED);
  return ask(visit, 'rotate', key, {
    question: `Rotate the key “${nameOf(key)}”?`,
    effects: [
      `You get a new key, and this one works for ${GRACE_HOURS} more hours. After that, every link and program that still has it is refused.`,
      'If the key has leaked, revoke it as well, which stops it at once.',
    ],
    button: 'Rotate it',
    kind: 'primary',
  });
}

export async function postRotate(visit: FormVisit): Promise<Response> {
  if (isMarked(visit)) {
    // Another tab, or another owner, may have come first.
    const key = await chosen(visit);
    if (!key || key.expiresAt) return back(visit, key ? ROTATED : REVOKED);
  }
  const issued = await rotateKey(visit.db, visit.form.id, visit.body.get('id') ?? '');
  return showKey(visit, issued, `This is the new key. The old one works for ${GRACE_HOURS} more hours.`);
}

export async function askToRenew(visit: FormVisit): Promise<Response> {
  const invite = await chosen(visit);
  if (invite?.kind !== 'invite') return back(visit, 'That invitation has been replaced or revoked.');
  if (invite.usedAt) return back(visit, USED);
  return ask(visit, 'renew', invite, {
    question: `Make a new link for “${nameOf(invite)}”?`,
    effects: [
      'A link cannot be shown again, so this makes another in its place. The old one stops working at once.',
      invite.email && 'So do the links in their mails. The new one is not mailed: pass it on yourself.',
    ],
    button: 'Make a new link',
    kind: 'primary',
  });
}

export async function postRenew(visit: FormVisit): Promise<Response> {
  const issued = await orRefusal(() => renewInvite(visit.db, visit.form.id, visit.body.get('id') ?? ''));
  if (issued instanceof Refusal) return goneAlready(visit, visit.formUrl('/access'), issued.message, issued);
  return showInvites(visit, [issued], 'This is the new link. The old one no longer works.');
}

export async function askToRevoke(visit: FormVisit): Promise<Response> {
  const key = await chosen(visit);
  if (!key || key.usedAt) return back(visit, key ? USED : REVOKED);
  const isKey = key.kind === 'key';
  return ask(visit, 'revoke', key, {
    question: `Revoke the ${isKey ? 'key' : 'invitation'} “${nameOf(key)}”?`,
    effects: [
      isKey
        ? 'Every link and program that has this key is refused at once. What it has submitted stays.'
        : 'Its link stops working at once, even for someone who is halfway through the form.',
      key.email &&
        'Their name and address are erased. They get no reminder, and the same list does not invite them again.',
      'This cannot be undone, but you can make another.',
    ],
    button: 'Revoke it',
  });
}

async function end(visit: FormVisit, done: string, ifGone: string): Promise<Response> {
  const refusal = await orRefusal(() => revokeKey(visit.db, visit.form.id, visit.body.get('id') ?? ''));
  if (refusal instanceof Refusal) return goneAlready(visit, visit.formUrl('/access'), ifGone, refusal);
  return back(visit, done);
}

export function postRevoke(visit: FormVisit): Promise<Response> {
  return end(visit, 'Revoked.', REVOKED);
}

/** For someone who has answered. */
export async function askToRemove(visit: FormVisit): Promise<Response> {
  const invite = await chosen(visit);
  if (!invite?.usedAt) return back(visit, REMOVED);
  return ask(visit, 'remove', invite, {
    question: `Remove “${nameOf(invite)}” from the list?`,
    effects: [
      'Their name and address are erased from the invitations. Their response stays as it is, and nothing links it to the list any more.',
      'This cannot be undone.',
    ],
    button: 'Remove them',
  });
}

export function postRemove(visit: FormVisit): Promise<Response> {
  return end(visit, 'Removed.', REMOVED);
}
