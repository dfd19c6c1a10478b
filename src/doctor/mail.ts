import { z } from 'zod';
import { download } from './download.ts';
import { ok, warn, type Finding } from './finding.ts';
import { parseAs, statusUrl, type OfferedForm } from './forms.ts';
import type { FetchedPage } from './page.ts';

const STATUS = z.object({ mail: z.object({ whyNone: z.string().optional() }) });

async function checkForm(page: FetchedPage, form: OfferedForm): Promise<Finding[]> {
  const url = statusUrl(page, form);
  if (!url) return [];
  url.searchParams.set('check', 'mail');
  const response = await download(url, 'application/json', page.seconds);
  const mail = 'text' in response ? parseAs(STATUS, response.text)?.mail : undefined;
  if (!mail) return [];
  if (!mail.whyNone) return [ok(`The server has the settings to send the mail of “${form.handle}”.`)];
  const fix = 'Change the server’s environment, and start it again.';
  return [warn(`No mail goes out for “${form.handle}”, because ${mail.whyNone}.`, fix)];
}

/** A page does not say whether its form has a receipt, so this asks the server. It finds nothing for one without mail. */
export async function checkMail(page: FetchedPage, forms: OfferedForm[]): Promise<Finding[]> {
  return (await Promise.all(forms.map((form) => checkForm(page, form)))).flat();
}
