/** A post names the state that its page showed, so a page that has grown stale sends nothing twice. */
import { h } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { getDelivery } from '../../store/deliveries/log.ts';
import { isToPerson, resendMail } from '../../store/deliveries/mail.ts';
import { confirmPage } from '../confirm.ts';
import { redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';
import { back } from './actions.ts';
import { stateIn } from './mail-log.ts';

export async function askToMail(visit: FormVisit): Promise<Response> {
  const { db, form, query } = visit;
  const { id, state } = query;
  const frame = {
    action: visit.formUrl('/delivery/mail'),
    values: { id, state },
    back: visit.formUrl('/delivery'),
    tab: '/delivery',
    kind: 'primary' as const,
  };
  if (!id && (state === 'withheld' || state === 'failed')) {
    return confirmPage(visit, {
      ...frame,
      question: `Send every ${state} mail?`,
      effects: [
        'The limits for each recipient and form do not hold these back. If someone has filled the form with other people’s addresses, mark those submissions as spam first.',
        'Nothing goes out for spam, to someone who has unsubscribed, or about a submission that has changed since.',
      ],
      button: `Send all ${state}`,
    });
  }
  const mail = id ? await getDelivery(db, id) : undefined;
  if (mail?.form !== form.id || !isToPerson(mail) || mail.state !== 'delivered')
    return redirect(visit, frame.back);
  return confirmPage(visit, {
    ...frame,
    question: 'Send it a second time?',
    effects: [
      h('span', 'This mail went to ', h('bdi', mail.recipient), ' on ', moment(mail.attempted_at!), '.'),
    ],
    button: 'Resend it',
  });
}

export async function postMail(visit: FormVisit): Promise<Response> {
  const { db, form, body } = visit;
  const id = body.get('id') ?? undefined;
  const state = stateIn(body.get('state'));
  if (!state || (id === undefined && state !== 'withheld' && state !== 'failed'))
    throw new Refusal(400, 'The request names no mail.');
  const queued = await resendMail(db, form.id, { id, state });
  if (id === undefined) return back(visit, `${counted(queued, 'mail')} queued.`);
  return back(
    visit,
    queued > 0 ? 'It is queued.' : 'That mail, or its submission, has changed meanwhile. Nothing was queued.',
  );
}
