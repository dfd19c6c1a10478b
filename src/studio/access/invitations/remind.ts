import { h } from 'hastscript';
import { faultsIn, type Mailing } from '../../../accounts/invitations/mailing.ts';
import { planReminders, previewReminders, queueReminders } from '../../../accounts/invitations/remind.ts';
import { counted } from '../../../i18n/counted.ts';
import { listedKeys } from '../../../intake/listed-values.ts';
import { page, redirect } from '../../page.ts';
import type { FormVisit } from '../../route.ts';
import { mailForm, typedWords, wantsToSend } from './mail-form.ts';

/** The GET asks. The POST previews the owner's words, or sends. */
export async function remind(visit: FormVisit, mailing: Mailing): Promise<Response> {
  const keys = listedKeys(mailing.form);
  const words = typedWords(visit);
  const faults = faultsIn(words, keys);
  const { toMail, leftOut } = await planReminders(mailing);
  const back = visit.formUrl('/access');
  if (wantsToSend(visit, faults)) {
    const queued = await queueReminders(mailing, toMail, words);
    return redirect(
      visit,
      back,
      queued > 0 ? `Reminding ${counted(queued, 'person', 'people')}.` : 'Nobody was due a reminder.',
    );
  }

  const total = toMail.length;
  const title = total > 0 ? `Remind ${counted(total, 'person', 'people')}?` : 'Nobody is due a reminder';
  const previews = await previewReminders(mailing, toMail, words);
  const form = {
    action: visit.formUrl('/access/remind'),
    send: `Send ${counted(total, 'reminder')}`,
    previews,
    keys,
    faults,
  };
  return page(
    visit,
    { title, tab: '/access', faults: { ...faults } },
    h('h2', title),
    total > 0
      ? h('p', 'Each gets a new link. Their earlier links still work, and all are for the one response.')
      : null,
    leftOut.length > 0 ? h('p.muted', h('strong', 'Left out. '), leftOut.join(' ')) : null,
    total > 0 ? mailForm(visit, form) : h('p', h('a.button', { href: back }, 'Back to the invitations')),
  );
}
