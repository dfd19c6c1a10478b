/** Under `astro dev`: the mail that the site has sent, or would have. */
import { h, type Child } from 'hastscript';
import { keptMails, mailboxKey, type KeptMail } from '../../delivery/letters/dev-mailbox.ts';
import { isSame } from '../../delivery/letters/signing.ts';
import { en } from '../../i18n/en.ts';
import type { AppContext } from '../context.ts';
import { secretPage } from './secret-page.ts';

const ENGLISH = { locale: 'en', dir: 'ltr', messages: en } as const;
const CSS = '.aw iframe{width:100%;height:40rem;border:1px solid #888}.aw pre{white-space:pre-wrap}';

/** The links open beside the mailbox, as they would from a mail program. */
function asHtml({ html }: KeptMail): Response {
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Referrer-Policy': 'no-referrer',
    'Content-Security-Policy':
      "default-src 'none'; style-src 'unsafe-inline'; img-src *; frame-ancestors 'self'",
  };
  return new Response(html.replace('<head>', '<head><base target="_blank">'), { headers });
}

function details({ to, at }: KeptMail): Child {
  return h('p', 'To ', h('bdi', to), `, at ${at.toLocaleTimeString('en-GB')}`);
}

function linked(text: string): Child[] {
  return text
    .split(/(https?:\/\/[^\s<>]+)/)
    .map((part, index) => (index % 2 ? h('a', { href: part }, part) : part));
}

function opened(mail: KeptMail): Child[] {
  return [
    h('p', h('a', { href: '?' }, 'All mail')),
    details(mail),
    h('h2', 'HTML'),
    h('iframe', { title: 'The mail as HTML', src: `?mail=${mail.id}&as=html` }),
    h('h2', 'Text'),
    h('pre', { dir: 'auto' }, ...linked(mail.text)),
  ];
}

export async function devMailbox(context: AppContext): Promise<Response> {
  const { req, env } = context;
  const { services } = env;
  if (!services.site.devOrigin || !isSame(req.param('key')!, await mailboxKey(services)))
    return context.notFound();
  const mails = await keptMails(services);
  const mail = mails.find(({ id }) => id === req.query('mail'));
  if (mail && req.query('as') === 'html') return asHtml(mail);
  if (mail) return secretPage(services, ENGLISH, { title: mail.subject, css: CSS }, ...opened(mail));
  const fate = services.settings.mail ? 'Each also goes to your mail server.' : 'None of it is sent.';
  const entries = mails.map((each) =>
    h('li', h('a', { href: `?mail=${each.id}`, dir: 'auto' }, each.subject), details(each)),
  );
  return secretPage(
    services,
    ENGLISH,
    { title: 'Mail to respondents' },
    h('p', `This is the latest mail since the dev server started. ${fate}`),
    entries.length > 0
      ? h('ul', ...entries)
      : h('p', 'There is none yet. Answer a form that has a receipt, and reload.'),
  );
}
