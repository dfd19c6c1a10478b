/** Whether mail to people can go out, and what to tell an operator where it cannot. */
import type { Settings } from '../config/settings.ts';
import type { Site } from '../config/site.ts';
import type { Form } from '../engine/form.ts';

export interface MailSetup {
  settings: Settings;
  site: Pick<Site, 'devOrigin'>;
}

type Mailing = Pick<Form<unknown>, 'receipt' | 'editable' | 'kind' | 'access'>;

/** A form of kind `feedback` has no page to link to. */
export function hasEditPage({ editable, kind }: Mailing): boolean {
  return !!editable && kind === 'survey';
}

/** Where a mail's links lead. Never a request's own host, which whoever asks can choose. */
export function linkOrigin({ settings, site }: MailSetup): string | undefined {
  return settings.mail ? (settings.publicUrl ?? site.devOrigin) : (site.devOrigin ?? settings.publicUrl);
}

/** Nothing where it goes out or, under `astro dev`, to the mailbox. Otherwise a clause: "X is not set". */
export function whyNoMail(setup: MailSetup, hasLink = true): string | undefined {
  const missing = [
    ...((setup.settings.mail ?? setup.site.devOrigin) ? [] : ['ASKWELL_SMTP_URL', 'ASKWELL_MAIL_FROM']),
    ...(hasLink && !linkOrigin(setup) ? ['ASKWELL_PUBLIC_URL'] : []),
  ];
  if (missing.length === 0) return undefined;
  return `${new Intl.ListFormat('en-GB').format(missing)} ${missing.length > 1 ? 'are' : 'is'} not set`;
}

export function sendsMail({ receipt, access }: Mailing): boolean {
  return !!receipt || access === 'invite';
}

/** The same for a form that would send some. A receipt has a link only where the form is editable. */
export function whyFormSendsNone(setup: MailSetup, form: Mailing): string | undefined {
  return sendsMail(form) ? whyNoMail(setup, hasEditPage(form) || !form.receipt) : undefined;
}
