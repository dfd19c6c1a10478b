import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Definition } from '../engine/form.ts';
import { localise, type FullEdition } from '../i18n/localise.ts';
import type { Site } from '../server/site.ts';
import { endingBody } from './ending.ts';
import { endingBox, hasProblem, islandScript, renderForm, type FormState } from './form.ts';
import { stringify } from './stringify.ts';
import { formUrl } from './urls.ts';

const UNLISTED = h('meta', { name: 'robots', content: 'noindex' });

/** For hosts that cannot set the header. It would override `tools=()`, so a form with agents off has none. */
function tokenMeta(site: Site, { form }: FullEdition): Element | undefined {
  if (!site.originTrialToken || (form.agents ?? site.agents) === 'off') return undefined;
  return h('meta', { httpEquiv: 'origin-trial', content: site.originTrialToken });
}

function htmlDocument(
  site: Site,
  edition: FullEdition,
  title: string,
  head: Element[],
  content: Element,
): string {
  return stringify([
    { type: 'doctype' },
    h(
      'html.aw-document',
      { lang: edition.locale },
      h(
        'head',
        h('meta', { charSet: 'utf-8' }),
        h('meta', { name: 'viewport', content: 'width=device-width,initial-scale=1' }),
        h('title', title),
        tokenMeta(site, edition),
        head,
        // Inline, because a second request would hold up the first paint.
        h('style', site.theme.css),
      ),
      h('body', h('main', content)),
    ),
  ]);
}

function plainPage(site: Site, edition: FullEdition, title: string, body: Element): string {
  const content = h('div.aw', h('h1.aw-title', edition.form.name), body);
  return htmlDocument(site, edition, title, [UNLISTED], content);
}

export function formDocument(
  site: Site,
  definition: Definition,
  locale: string,
  state: FormState = {},
): string {
  const edition = localise(definition, locale);
  const { form, messages } = edition;
  const title = hasProblem(state) ? `${messages.errorTitle} ${form.name}` : form.name;
  const content = renderForm(site, edition, { id: 'aw', level: 1 }, state);
  return htmlDocument(site, edition, title, islandScript(site, edition), content);
}

export function thanksDocument(site: Site, definition: Definition, locale: string): string {
  const edition = localise(definition, locale);
  const { form, messages } = edition;
  const restart = h('a', { href: formUrl(site, form, edition.locale) }, messages.again);
  const box = endingBox(edition, 1, restart, ...(endingBody(edition) as Element[]));
  return plainPage(site, edition, `${messages.thanksTitle} – ${form.name}`, box);
}

/** For a post that could not be read, so that its answers cannot be shown again. */
export function refusalDocument(site: Site, definition: Definition, locale: string, reason: string): string {
  const edition = localise(definition, locale);
  const { form, messages } = edition;
  const box = h('div.aw-summary', h('h2', messages.problem), h('p', `${reason} ${messages.goBack}`));
  return plainPage(site, edition, `${messages.errorTitle} ${form.name}`, box);
}
