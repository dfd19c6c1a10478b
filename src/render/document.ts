import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Definition } from '../engine/form.ts';
import { isTurnedAway } from '../engine/submission.ts';
import type { Verdict } from '../engine/verdict.ts';
import { localise, type FullLocalisedForm } from '../i18n/localise.ts';
import type { Site, SiteContext } from '../config/site.ts';
import { OWN_TOOL } from './declarative.ts';
import { endingBody, endingBox, endingTitle } from './ending.ts';
import { assetsOf, islandScript, renderForm } from './form.ts';
import { alternateLinks } from './languages.ts';
import { inBuiltLayout, markedRegions, type Regions } from './layout.ts';
import { outcomeData, surveyData, type PostResult } from './linked-data.ts';
import { resolveLinks } from './links.ts';
import { linkPreview, titledBox } from './look.ts';
import { noticeBox, noticeForms } from './notice.ts';
import { hasProblem, type FormState } from './state.ts';
import { staticHostMeta, withholdQuery } from './static-host.ts';
import { lookFiles, themeFiles } from './theme.ts';
import { stringify } from '../markup/stringify.ts';
import { assetUrl, formUrl, intakeUrl, type Addressing } from '../config/urls.ts';
import { editLinkBox } from './link-box.ts';
import { secretPageMeta } from './coming-back.ts';

export type Language = Pick<FullLocalisedForm, 'locale' | 'dir' | 'messages'>;

export interface PageParts {
  localised: FullLocalisedForm;
  isThanks?: boolean;
  title: string;
  head: Element[];
  content: Element;
  /** Rules for this page alone. */
  css?: string;
  /** It has parts that the form's own styles leave out. */
  needsWholeTheme?: boolean;
  home?: Addressing;
}

/** For hosts that cannot set the header. It would override `tools=()`, so a form with agents off has none. */
function tokenMeta(site: Site, { form }: FullLocalisedForm): Element | undefined {
  if (!site.originTrialToken || (form.agents ?? site.agents) === 'off') return undefined;
  return h('meta', { httpEquiv: 'origin-trial', content: site.originTrialToken });
}

function frameScript({ site, catalogue }: SiteContext, { form }: FullLocalisedForm): Element | undefined {
  const frame = catalogue.assetsOf(form.handle)?.frame;
  return frame ? h('script', { type: 'module', src: assetUrl(site, frame) }) : undefined;
}

/** What goes into the slots of the site's layout. Styles are linked where they can be, to suit its policy. */
export function layoutRegions(context: SiteContext, page: PageParts, isShared: boolean): Regions {
  const { site, catalogue } = context;
  const { localised, head, css } = page;
  const link = (file: string): Element => h('link', { rel: 'stylesheet', href: assetUrl(site, file) });
  const conditions = isShared && assetsOf(context, localised)?.conditions;
  const styles = [
    ...themeFiles(catalogue, localised.form).map(link),
    css ? (conditions ? link(conditions) : h('style', css)) : undefined,
  ];
  const elements = [tokenMeta(site, localised), ...head, frameScript(context, localised), ...styles];
  const present = elements.filter((element) => element !== undefined);
  return markedRegions(present, linked(site, page));
}

function linked(site: Site, { content, home }: PageParts): Element {
  if (site.endpoint) withholdQuery(content);
  return resolveLinks(site, content, home);
}

/** `isShared` is for a page with no visitor's state in it. */
export function htmlDocument(context: SiteContext, page: PageParts, isShared = false): string {
  const { site, catalogue } = context;
  const { localised, title, head, css = '' } = page;
  const laidOut = site.hasLayout && inBuiltLayout(context, page, layoutRegions(context, page, isShared));
  if (laidOut) return laidOut;
  const own = assetsOf(context, localised)?.style;
  const files =
    own && !page.needsWholeTheme
      ? [own, ...lookFiles(catalogue, localised.form)]
      : themeFiles(catalogue, localised.form);
  const theme = files.map((file) => catalogue.style(file)).join('');
  const tags = [
    site.endpoint && staticHostMeta(site, theme + css),
    h('title', title),
    tokenMeta(site, localised),
    head,
    frameScript(context, localised),
  ];
  return ownDocument(localised, tags, theme + css, linked(site, page));
}

/** A page that Askwell writes whole. Its style is inline, because a second request would hold up the first paint. */
export function ownDocument({ locale, dir }: Language, tags: Child[], css: string, content: Element): string {
  const viewport = h('meta', { name: 'viewport', content: 'width=device-width,initial-scale=1' });
  const head = h('head', h('meta', { charSet: 'utf-8' }), viewport, ...tags, h('style', css));
  const html = h('html.aw-document', { lang: locale, dir }, head, h('body', h('main', content)));
  return stringify([{ type: 'doctype' }, html]);
}

export function plainPage(
  context: SiteContext,
  localised: FullLocalisedForm,
  title: string,
  body: Element,
  outcome: PostResult,
  home?: Addressing,
): PageParts {
  const content = titledBox(context, localised, body);
  const head = [h('meta', { name: 'robots', content: 'noindex' }), outcomeData(outcome)];
  return { localised, title, head, content, home };
}

export function formPage(
  context: SiteContext,
  definition: Definition,
  locale: string,
  state: FormState = {},
): PageParts {
  const localised = localise(definition, locale);
  const { form, messages } = localised;
  const title = hasProblem(state) ? `${messages.errorTitle} ${form.name}` : form.name;
  const { root, css } = renderForm(context, localised, { id: 'aw', tool: OWN_TOOL, level: 1 }, state);
  // An agent gets every block as its result, so an outcome stands alone.
  const data = state.outcome ? outcomeData(state.outcome) : surveyData(localised, 'WebPage');
  const findable = state.back
    ? secretPageMeta()
    : [...alternateLinks(context.site, localised), ...linkPreview(context, localised)];
  const head = [...findable, ...islandScript(context, localised), data];
  return { localised, title, head, content: root, css, home: state.home };
}

export function formDocument(...args: Parameters<typeof formPage>): string {
  return htmlDocument(args[0], formPage(...args));
}

/** Without a verdict, it is the prerendered page. */
export function thanksPage(
  context: SiteContext,
  definition: Definition,
  locale: string,
  verdict?: Verdict,
  outcome: PostResult = { success: true },
  home?: Addressing,
): PageParts {
  const localised = localise(definition, locale);
  const { form, messages } = localised;
  const { site } = context;
  const again = {
    href: formUrl(home ?? site, form, localised.locale),
    // This link has no key, and an invitation is used up, so the form would refuse it.
    hidden: !!form.access || isTurnedAway(verdict?.outcome),
  };
  const restart = h('a', again, messages.again);
  const heading = endingTitle(localised, verdict);
  const link =
    outcome.success && outcome.editUrl
      ? editLinkBox(localised, { url: outcome.editUrl, home }, outcome.redirect)
      : [];
  const box = endingBox(localised, 1, restart, [...endingBody(localised, verdict), ...link], verdict);
  // Tells the server that the person has arrived, so that whatever is posted next is a new response.
  const arrival = `${intakeUrl(site, form, 'attempt')}?sent`;
  box.children.push(h('img', { src: arrival, alt: '', hidden: true }));
  const title = `${heading} – ${form.name}`;
  return { ...plainPage(context, localised, title, box, outcome, home), isThanks: true };
}

export function thanksDocument(...args: Parameters<typeof thanksPage>): string {
  return htmlDocument(args[0], thanksPage(...args));
}

export function closedDocument(
  context: SiteContext,
  definition: Definition,
  locale: string,
  reason: string,
): string {
  const localised = localise(definition, locale);
  const error = noticeForms(context.site, reason).text;
  const body = h('div.aw-note.aw-closed', noticeBox(reason));
  const page = plainPage(context, localised, localised.form.name, body, {
    success: false,
    code: 'closed',
    error,
  });
  return htmlDocument(context, { ...page, needsWholeTheme: true });
}
