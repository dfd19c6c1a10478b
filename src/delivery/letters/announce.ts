import type { Services } from '../../services/services.ts';
import { mailboxUrl } from './dev-mailbox.ts';
import { sendsMail, whyFormSendsNone } from '../../services/mail-readiness.ts';

const NAMED_FORMS = 5;

/** Prints, once the server listens, which forms cannot send their mail or, under `astro dev`, where it can be read. */
export async function announceMail(services: Services): Promise<void> {
  const forms = services.catalogue.all().filter(sendsMail);
  if (forms.length === 0) return;
  const mailbox = await mailboxUrl(services);
  if (mailbox)
    console.log(
      `Mail to respondents is ${services.settings.mail ? 'sent' : 'not sent'}. Read it at ${mailbox}`,
    );
  for (const [reason, unable] of Map.groupBy(forms, (form) => whyFormSendsNone(services, form))) {
    const names = unable.slice(0, NAMED_FORMS).map(({ handle }) => handle);
    if (unable.length > NAMED_FORMS) names.push(`${unable.length - NAMED_FORMS} more`);
    if (reason)
      console.log(`No mail goes out for ${new Intl.ListFormat('en-GB').format(names)}, because ${reason}.`);
  }
}
