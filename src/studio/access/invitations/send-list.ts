/** The preview of a list, and sending it. */
import { h, type Child } from 'hastscript';
import {
  planInvitations,
  queueInvitations,
  type InvitationPlan,
} from '../../../accounts/invitations/invite.ts';
import type { LeftOut, ListedPerson } from '../../../accounts/invitations/list.ts';
import {
  faultsIn,
  oneOfEachLanguage,
  previewMail,
  type Mailing,
} from '../../../accounts/invitations/mailing.ts';
import { own } from '../../../engine/submission.ts';
import { counted } from '../../../i18n/counted.ts';
import { shorten } from '../../../syntax/phrases.ts';
import { page, redirect } from '../../page.ts';
import type { FormVisit } from '../../route.ts';
import { count, table } from '../../widgets.ts';
import { chooseListPage, keptList } from './choose-list.ts';
import { mailForm, typedWords, wantsToSend } from './mail-form.ts';

const MOST_ROWS_SHOWN = 500;
/** A longer list is folded, so that the mail and its button stay near. */
const MOST_UNFOLDED = 12;

const people = (total: number): string => counted(total, 'person', 'people');

function folding(summary: string, total: number, isOpen: boolean, content: Child): Child {
  const more = total > MOST_ROWS_SHOWN ? h('p.muted', `These are the first ${MOST_ROWS_SHOWN}.`) : null;
  return total > 0 ? h('details.list-part', { open: isOpen }, h('summary', summary), more, content) : null;
}

function rowsLeftOut(summary: string, rows: LeftOut[], isOpen = rows.length <= MOST_UNFOLDED): Child {
  const items = rows
    .slice(0, MOST_ROWS_SHOWN)
    .map(({ row, cause }) => h('li', h('strong', `Row ${row}: `), `${cause}.`));
  return folding(`${summary}: ${count(rows.length)}`, rows.length, isOpen, h('ul.card.left-out', items));
}

function rowsToMail({ form }: Mailing, toMail: ListedPerson[], keys: string[]): Child {
  const hasLabels = toMail.some(({ label }) => label);
  const hasLanguages = form.locales.length > 1;
  const headings = ['Row', 'Address', hasLabels && 'Label', hasLanguages && 'Language', ...keys];
  const rows = toMail.slice(0, MOST_ROWS_SHOWN).map(({ row, email, label, locale, values }) => {
    const given = keys.map((key) => shorten(own(values, key) ?? '', 60));
    const cells = [String(row), email, hasLabels && label, hasLanguages && locale, ...given];
    return cells.flatMap((cell) => (cell === false ? [] : h('bdi', cell)));
  });
  const content = table(
    'Who will be mailed',
    headings.filter((heading) => heading !== false),
    rows,
  );
  return folding(
    `Will be mailed: ${count(toMail.length)}`,
    toMail.length,
    toMail.length <= MOST_UNFOLDED,
    content,
  );
}

function endedNotice(visit: FormVisit, { ended }: InvitationPlan): Child {
  if (ended === 0) return null;
  const href = visit.formUrl('/access/mail/send', { list: visit.query.list, again: 1 });
  const words = `Left out because they were removed, or their response was deleted: ${people(ended)}. `;
  return h('p.notice', words, h('a', { href }, 'Invite them again'));
}

/** The GET previews. The POST previews the owner's words, or sends. */
export async function sendList(visit: FormVisit, mailing: Mailing): Promise<Response> {
  const list = await keptList(visit);
  if (!list)
    return chooseListPage(
      visit,
      { file: 'That list is no longer kept, and nothing more was sent. Choose it again.' },
      410,
    );
  const again = visit.query.again === '1';
  const keys = Object.keys(list.people[0]?.values ?? {});
  const words = typedWords(visit);
  const faults = faultsIn(words, keys);
  const plan = await planInvitations(mailing, list, again);
  const { toMail, invited, leftOut, warnings } = plan;
  if (wantsToSend(visit, faults)) {
    const queued = await queueInvitations(mailing, toMail, { words, again });
    const done =
      queued > 0
        ? `Mailing ${people(queued)}.`
        : 'Nobody was mailed: everyone on the list who can be is invited already.';
    return redirect(visit, visit.formUrl('/access'), done);
  }

  const previews = oneOfEachLanguage(toMail).map((person) =>
    previewMail(mailing, { ...words, kind: 'invitation', person }),
  );
  const action = visit.formUrl('/access/mail/send', { list: visit.query.list, again: again ? 1 : undefined });
  const another = h('a', { href: visit.formUrl('/access/mail') }, 'choose it again');
  const bad = `${counted(list.bad.length, 'row needs', 'rows need')} mending, and will not be mailed. `;
  const title = toMail.length > 0 ? `Invite ${people(toMail.length)}?` : 'This list has nobody to mail';
  return page(
    visit,
    { title, tab: '/access', faults: { ...faults } },
    h('h2', title),
    list.bad.length > 0
      ? h(
          'p.notice.problem',
          h('strong', bad),
          'Mend the list and ',
          another,
          ', now or after you send the rest.',
        )
      : null,
    ...[...warnings, ...list.remarks].map((remark) => h('p.notice', remark)),
    endedNotice(visit, plan),
    rowsLeftOut('Need mending', list.bad, true),
    rowsLeftOut('Left out', leftOut),
    rowsLeftOut('Invited already', invited),
    rowsToMail(mailing, toMail, keys),
    toMail.length > 0
      ? mailForm(visit, {
          action,
          send: `Send ${counted(toMail.length, 'invitation')}`,
          previews,
          keys,
          faults,
        })
      : h('p', h('a.button', { href: visit.formUrl('/access') }, 'Back to the invitations')),
  );
}
