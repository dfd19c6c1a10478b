import type { Messages } from '../engine/edition.ts';
import { fieldsOf } from '../engine/form.ts';
import type { MessageName } from '../i18n/en.ts';
import type { FullEdition } from '../i18n/localise.ts';
import type { PageData } from '../island/live-form.ts';
import type { Site } from '../server/site.ts';
import { assetUrl, intakeUrl } from './urls.ts';

const ALWAYS_SENT: MessageName[] = [
  'required',
  'invalid',
  'maxLength',
  'option',
  'sending',
  'retry',
  'errorTitle',
  'notSent',
];

/** A message named after a field's key, such as `min` or `date.min`, is sent only where a field has that key. */
function messagesInUse({ form, messages }: FullEdition): Messages {
  const names = new Set<string>(ALWAYS_SENT);
  for (const field of fieldsOf(form)) {
    for (const code of ['invalid', ...Object.keys(field)]) names.add(code).add(`${field.type}.${code}`);
  }
  return Object.fromEntries(Object.entries(messages).filter(([name]) => names.has(name)));
}

/** The address names the version and locale that the person saw, so their answers are judged by those. */
export function actionUrl(site: Site, { form, locale }: FullEdition): string {
  return `${intakeUrl(site, form, 'page')}?version=${form.version}&locale=${locale}&channel=page`;
}

/** What the island needs. The endings stay on the server, where an ending may hold a reward code. */
export function pageData(site: Site, edition: FullEdition): PageData {
  const { thanks: _thanks, origins: _origins, workspace: _workspace, ...form } = edition.form;
  const agents = form.agents ?? site.agents;
  const island = site.islands[form.handle];
  return {
    form: { ...form, agents },
    locale: edition.locale,
    numbers: edition.numbers,
    messages: messagesInUse(edition),
    action: actionUrl(site, edition),
    tools: agents === 'off' || !island ? undefined : assetUrl(site, island.tools),
  };
}
