/** A host sends a form's page from the build's files. These say when the app must make the page instead. */
import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import type { Site } from '../../config/site.ts';
import { formsFolder, intakeUrl } from '../../config/urls.ts';
import { fieldsOf, shuffles, type Definition } from '../../engine/form.ts';
import { gather } from '../../engine/input.ts';
import { whyClosed } from '../../intake/availability.ts';
import type { Services } from '../../services/services.ts';
import { lastSent } from '../cookies/sent.ts';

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

export function surveyAt(catalogue: Catalogue, { handle, locale }: PageAddress): Definition | undefined {
  const form = catalogue.find(handle);
  return form?.kind === 'survey' && (!locale || form.locales.includes(locale)) ? form : undefined;
}

export function pageRequest(
  site: Site,
  catalogue: Catalogue,
  request: IncomingMessage,
): PageRequest | undefined {
  const address = pageAddress(site, request);
  // The host redirects an address that `trailingSlash` does not prefer.
  if (!address || site.trailingSlash === (address.hasSlash ? 'never' : 'always')) return undefined;
  const form = surveyAt(catalogue, address);
  return form && Object.assign(address, { form, cookies: request.headers.cookie });
}

/** The address at which the app makes that page. */
export function appUrl(site: Site, page: PageRequest): string {
  const { form, locale = form.locales[0]!, query } = page;
  if (namesSubmission(page)) return `${intakeUrl(site, form, 'thanks')}?${query}`;
  const asked = new URLSearchParams({ locale, link: query }).toString();
  return `${intakeUrl(site, form, page.isThanks ? 'thanks' : 'view')}?${asked}`;
}

/** Prerendered thanks would say that the answers are saved, whatever the id. */
export function namesSubmission({ isThanks, query }: PageRequest): boolean {
  return isThanks && /(^|&)id=/.test(query);
}

/** The form has been replaced since the build, or a browser would refill the built page with its last response. */
export function isBuiltPageWrong(page: PageRequest, { catalogue }: Pick<Services, 'catalogue'>): boolean {
  return (
    namesSubmission(page) || !catalogue.isBuilt(page.form) || (!page.isThanks && !!lastSent(page.cookies))
  );
}

const fieldKeys = new WeakMap<Definition, Set<string>>();

/** Most queries are a campaign's, and change nothing. */
function answersField({ form, query }: PageRequest): boolean {
  if (query === '') return false;
  const keys = fieldKeys.get(form) ?? new Set(fieldsOf(form).map(({ key }) => key));
  fieldKeys.set(form, keys);
  return Object.keys(gather(new URLSearchParams(query))).some((name) => keys.has(name));
}

/** With no script, the built page would also lack the link's answers, a shuffle, or word that the form is closed. */
export async function isBuiltPageLacking(page: PageRequest, services: Services): Promise<boolean> {
  if (isBuiltPageWrong(page, services)) return true;
  if (page.isThanks) return false;
  const { form } = page;
  if (form.access || shuffles(form) || answersField(page)) return true;
  return !!(await whyClosed(services, form, form.locales[0]!).catch(() => undefined));
}
