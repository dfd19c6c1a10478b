import type { Element } from 'hast';
import { h } from 'hastscript';
import { Catalogue } from '../../catalogue/catalogue.ts';
import { runApart } from '../../check/apart.ts';
import { importSiteTypes } from '../../fields/custom/site-types.ts';
import { everyField, type Definition } from '../../engine/form.ts';
import type { Look } from '../../engine/look.ts';
import { pagesToTurn } from '../../engine/drawn.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { endingBox } from '../../render/ending.ts';
import { renderForm } from '../../render/form.ts';
import { themeFiles } from '../../render/theme.ts';
import { resolveLinks } from '../../render/links.ts';
import { titledBox } from '../../render/look.ts';
import { markdown } from '../../markup/markdown.ts';
import { stringify } from '../../markup/stringify.ts';
import { assetUrl, PATHS } from '../../config/urls.ts';
import type { Site, SiteContext } from '../../config/site.ts';
import { selectField, languageField, type SelectOption } from '../controls.ts';
import { withPicturePasses } from '../../services/draft-pictures.ts';
import type { Services } from '../../services/services.ts';

export interface Preview {
  /** A whole document, for the frame. */
  html: string;
  /** The controls that pick its page and language. */
  choices: Element[];
}

/** An author must be able to see every page and question, whatever answers would lead there. */
function unconditional(definition: Definition): Definition {
  const copy = structuredClone(definition);
  const fields = everyField(copy.pages);
  for (const part of [...copy.pages, ...fields, ...fields.flatMap((field) => field.options ?? [])])
    delete part.when;
  return { ...copy, agents: 'off' };
}

function pagesOf({ form }: FullLocalisedForm): SelectOption[] {
  const noun = form.layout ? 'Screen' : 'Page';
  const steps = pagesToTurn(ANSWER_TYPES, form).map(
    ({ title }, index) => `${noun} ${index + 1}${title ? `: ${title}` : ''}`,
  );
  if (form.review) steps.push('Review');
  const endings = Math.max(form.thanks.length, 1);
  return [
    ...steps.map((label, index): SelectOption => [String(index), label]),
    ...Array.from({ length: endings }, (_, index): SelectOption => [
      `ending-${index}`,
      endings > 1 ? `Ending ${index + 1}` : 'Ending',
    ]),
  ];
}

function ending(context: SiteContext, localised: FullLocalisedForm, index: number): Element {
  const { form, messages } = localised;
  const { text = messages.thanks!, redirect } = form.thanks[index] ?? {};
  const body = redirect
    ? [h('p', { lang: 'en' }, 'The visitor is sent to ', h('code', redirect))]
    : markdown(text, 3);
  const again = h('button.aw-quiet', { type: 'button', hidden: form.access === 'invite' }, messages.again);
  return titledBox(context, localised, endingBox(localised, 1, again, body));
}

/** The frame's sandbox already forbids posts. With this, the markup has nowhere to send one either. */
function disarm(element: Element): Element {
  const { tagName, properties } = element;
  if (tagName === 'form') element.properties = { method: 'dialog', noValidate: true };
  if (tagName === 'button') properties.type = 'button';
  for (const child of element.children) if (child.type === 'element') disarm(child);
  return element;
}

function lookLink(site: Site, { theme, accent, logo, cover }: Look): Element | undefined {
  if (site.ownFiles?.stylesheet === false || !(theme ?? accent ?? logo ?? cover)) return undefined;
  const query = new URLSearchParams({ theme: theme ?? '', accent: accent ?? '' }).toString();
  return h('link', { rel: 'stylesheet', href: `${site.base}${PATHS.studio}${PATHS.previewLook}?${query}` });
}

interface Showing {
  site: Site;
  theme: string;
  featureTheme?: string;
  typesCode?: string;
  definition: Definition;
  wanted: Record<'page' | 'locale', string | null>;
}

/** In the thread of `previewOf`. */
export async function previewHere(showing: Showing): Promise<Preview> {
  const { site, theme, featureTheme, typesCode, definition, wanted } = showing;
  const catalogue = new Catalogue({ definitions: [], islands: {}, theme, featureTheme, styles: {} });
  catalogue.types = await importSiteTypes(typesCode);
  const localised = localise(unconditional(definition), wanted.locale ?? undefined);
  const { form, locale, dir } = localised;
  const pages = pagesOf(localised);
  const [page] = pages.find(([value]) => value === wanted.page) ?? pages[0]!;
  const placement = { id: 'aw', tool: '', level: 1, embedded: true, isInert: true };
  const content = page.startsWith('ending-')
    ? ending({ site, catalogue }, localised, Number(page.slice('ending-'.length)))
    : disarm(
        renderForm({ site, catalogue }, localised, placement, { step: Number(page), attempt: 'preview' })
          .root,
      );
  const head = h(
    'head',
    h('title', form.name),
    // The sandbox opens no windows, so a link in the form leaves the preview where it is.
    h('base', { target: '_blank' }),
    themeFiles(catalogue, form).map((file) => h('link', { rel: 'stylesheet', href: assetUrl(site, file) })),
    lookLink(site, form),
  );
  const body = h('body', h('main', resolveLinks(site, content)));
  return {
    html: stringify([{ type: 'doctype' }, h('html.aw-document', { lang: locale, dir }, head, body)]),
    choices: [
      selectField({ name: 'page', label: 'Page' }, pages, page),
      ...languageField('Language', form.locales, locale),
    ],
  };
}

/** `query` may name a `page` and a `locale`. */
export async function previewOf(
  { site, catalogue, store }: Pick<Services, 'site' | 'catalogue' | 'store'>,
  draft: Definition,
  query: URLSearchParams,
): Promise<Preview> {
  const definition = await withPicturePasses(store.db, draft);
  const wanted = { page: query.get('page'), locale: query.get('locale') };
  const { theme, featureTheme, types } = catalogue;
  const showing = { site, theme, featureTheme, typesCode: types.code, definition, wanted };
  return runApart(import.meta.url, previewHere, showing);
}
