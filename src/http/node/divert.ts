/** A host sends a form's page from the build's files. These say when the app must make the page instead. */
import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import { isSitesOwn } from '../../catalogue/taken.ts';
import type { Site } from '../../config/site.ts';
import { formPageKey, formsFolder, intakeUrl, LLMS_FILE, PATHS } from '../../config/urls.ts';
import { fieldsOf, shuffles, type Definition } from '../../engine/form.ts';
import { gather } from '../../engine/input.ts';
import { onceEach } from '../../engine/once-each.ts';
import { hasStarts } from '../../engine/outcome.ts';
import { requiredLinkKeys } from '../../engine/required-link.ts';
import { own } from '../../engine/submission.ts';
import { hasPlaces } from '../../engine/vacancies.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { matchLocale } from '../../i18n/match.ts';
import { whyShut } from '../../intake/availability.ts';
import type { Services } from '../../services/services.ts';
import { lastSent } from '../cookies/sent.ts';
import type { Served } from '../current.ts';
import { namesBackLink } from '../../engine/back-links.ts';

/** An address with the shape of a form's page or of its thanks. */
export interface PageAddress {
  handle: string;
  locale?: string;
  isThanks: boolean;
  hasSlash: boolean;
  query: string;
}

export interface PageRequest extends PageAddress {
  form: Definition;
  /** The one of the form's locales that the address leads to. */
  shown: string;
  cookies?: string;
}

const shapes = new WeakMap<Site, RegExp>();

export function pageAddress(site: Site, { method, url = '' }: IncomingMessage): PageAddress | undefined {
  if (method !== 'GET' && method !== 'HEAD') return undefined;
  if (!shapes.has(site)) {
    const path = `${RegExp.escape(site.base)}(?:/([^/?]+))??${formsFolder(site)}/([^/?]+)(/thanks)?(/)?`;
    shapes.set(site, new RegExp(`^${path}(?:\\?(.*))?$`));
  }
  const [, locale, handle, thanks, slash, query = ''] = shapes.get(site)!.exec(url) ?? [];
  return handle
    ? { handle: unescape(handle), locale, isThanks: !!thanks, hasSlash: !!slash, query }
    : undefined;
}

function hasPage(form: Definition | undefined, locale: string | undefined): boolean {
  return form?.kind === 'survey' && (!locale || form.locales.includes(locale));
}

/** The live form whose page this is, or was in the build. */
export function surveyAt({ site, catalogue }: Served, address: PageAddress): Definition | undefined {
  const { handle, locale, isThanks } = address;
  const form = catalogue.find(handle);
  if (!form || catalogue.isBuilt(form)) return hasPage(form, locale) ? form : undefined;
  // Astro's `i18n.fallback` gives every form a page in those locales.
  const listed = locale && Object.hasOwn(site.localeFallbacks ?? {}, locale) ? undefined : locale;
  const wasBuilt = hasPage(catalogue.built(handle), listed);
  if (!wasBuilt && !hasPage(form, listed)) return undefined;
  return isSitesOwn(site, formPageKey(site, handle, locale, isThanks), wasBuilt) ? undefined : form;
}

function localeShown({ localeFallbacks = {} }: Site, { locales }: Definition, locale?: string): string {
  if (!locale || locales.includes(locale)) return locale ?? locales[0]!;
  const wanted = own(localeFallbacks, locale) ?? [];
  return wanted.map((each) => matchLocale(locales, each)).find(Boolean) ?? locales[0]!;
}

export function pageRequest(served: Served, request: IncomingMessage): PageRequest | undefined {
  const { site } = served;
  const address = pageAddress(site, request);
  // The host redirects an address that `trailingSlash` does not prefer.
  if (!address || site.trailingSlash === (address.hasSlash ? 'never' : 'always')) return undefined;
  const form = surveyAt(served, address);
  if (!form) return undefined;
  const shown = localeShown(site, form, address.locale);
  return Object.assign(address, { form, shown, cookies: request.headers.cookie });
}

/** The address at which the app makes that page. */
export function appUrl(site: Site, page: PageRequest): string {
  const { form, shown: locale, query } = page;
  if (namesSubmission(page)) return `${intakeUrl(site, form, 'thanks')}?${query}`;
  if (opensBackLink(page))
    return `${intakeUrl(site, form, 'view')}?${query}${page.locale ? `&locale=${locale}` : ''}`;
  const asked = new URLSearchParams({ locale, link: query }).toString();
  return `${intakeUrl(site, form, page.isThanks ? 'thanks' : 'view')}?${asked}`;
}

/** The app's address for `/llms.txt`, where the build's file is out of date. */
export function llmsUrl({ site, catalogue }: Served, { url = '' }: IncomingMessage): string | undefined {
  if (catalogue.isAsBuilt || !site.ownsLlms) return undefined;
  return url.split('?', 1)[0] === `${site.base}/${LLMS_FILE}` ? site.base + PATHS.llms : undefined;
}

/** Prerendered thanks would say that the answers are saved, whatever the id. */
export function namesSubmission({ isThanks, query }: PageRequest): boolean {
  return isThanks && /(^|&)id=/.test(query);
}

/** Whatever the form says now, since a link may be older than that. */
export function opensBackLink({ isThanks, query }: PageRequest): boolean {
  return !isThanks && namesBackLink(query);
}

/** The shared page would mislead: its form is closed, has none now or has places, or a browser would refill it. */
export function isSharedPageWrong(page: PageRequest, { catalogue }: Served): boolean {
  const { form, isThanks, cookies } = page;
  if (isThanks) return namesSubmission(page);
  if (opensBackLink(page)) return true;
  return form.kind !== 'survey' || !!catalogue.stateOf(form.handle) || hasPlaces(form) || !!lastSent(cookies);
}

const fieldKeys = new WeakMap<Definition, Set<string>>();

/** Most queries are a campaign's, and change nothing. */
function answersField({ form, query }: PageRequest): boolean {
  if (query === '') return false;
  const keys = fieldKeys.get(form) ?? new Set(fieldsOf(form).map(({ key }) => key));
  fieldKeys.set(form, keys);
  return Object.keys(gather(new URLSearchParams(query))).some((name) => keys.has(name));
}

const needsLink = onceEach((form: Definition) => requiredLinkKeys(ANSWER_TYPES, form).length > 0);

/** With no script, it would also lack the link's answers, a shuffle, a start, or word of why the form cannot be sent. */
export function isSharedPageLacking(page: PageRequest, services: Services): boolean {
  if (isSharedPageWrong(page, services)) return true;
  if (page.isThanks) return false;
  const { form } = page;
  if (form.access || shuffles(form) || hasStarts(form) || answersField(page)) return true;
  if (needsLink(form)) return true;
  return !!whyShut(services, form, form.locales[0]!);
}
