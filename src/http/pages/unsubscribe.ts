/** Opening the link changes nothing, since mail scanners open links. Its button posts, and so does RFC 8058's one click. */
import { h, type Child } from 'hastscript';
import { liveVersion } from '../../delivery/letters/live-version.ts';
import { subscriberIn } from '../../delivery/letters/unsubscribe.ts';
import { storeDown } from '../../errors/refusal.ts';
import { localise } from '../../i18n/localise.ts';
import type { Language } from '../../render/document.ts';
import { setUnsubscribed, unsubscribedMailboxes } from '../../store/deliveries/unsubscribed.ts';
import type { AppContext } from '../context.ts';
import { languageOf } from './failure.ts';
import { secretPage } from './secret-page.ts';

function button({ locale }: Language, label: string, isUndo: boolean): Child {
  const action = `?locale=${locale}${isUndo ? '&undo=1' : ''}`;
  return h('form', { method: 'post', action }, h('button', { type: 'submit' }, label));
}

async function answer({ req, env: { services } }: AppContext): Promise<Response> {
  const { db } = services.store;
  const subscriber = await subscriberIn(db, req.param('token')!);
  if (!subscriber) {
    const language = languageOf(req.raw);
    const { problem: title, 'unsubscribe.unknown': words } = language.messages;
    return secretPage(services, language, { title: title!, status: 404 }, h('p', words));
  }
  const { form, mailbox } = subscriber;
  const wasUnsubscribed = (await unsubscribedMailboxes(db, form, [mailbox])).size > 0;
  const isPost = req.method === 'POST';
  const isUnsubscribed = isPost ? !req.query('undo') : wasUnsubscribed;
  if (isPost) await setUnsubscribed(db, form, mailbox, isUnsubscribed);

  const localised = localise(await liveVersion(services, form), req.query('locale'));
  const { messages } = localised;
  const content = isUnsubscribed
    ? [
        h('h2', messages['unsubscribe.doneTitle']),
        h('p', messages['unsubscribe.done']),
        button(localised, messages['unsubscribe.undo']!, true),
      ]
    : [
        h('p', messages[isPost ? 'unsubscribe.undone' : 'unsubscribe.ask']),
        button(localised, messages.unsubscribe!, false),
      ];
  return secretPage(services, localised, { title: localised.form.name }, ...content);
}

export function unsubscribePage(context: AppContext): Promise<Response> {
  return answer(context).catch(storeDown(context.env.services.log));
}
