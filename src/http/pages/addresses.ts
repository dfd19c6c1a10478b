import { everyField, fieldsOf, type Definition } from '../../engine/form.ts';
import { formsFolder, formUrl, intakeUrl, routeUrl } from '../../config/urls.ts';
import type { Site } from '../../config/site.ts';

export interface FormPage {
  definition: Definition;
  locale: string;
  /** It may differ from the static file even with no query. */
  varies: boolean;
  /** Those that a link may answer. */
  keys: Set<string>;
}

/** Each survey's own pages, by every path that leads to one. */
export function formPages(site: Site): Map<string, FormPage> {
  const pages = new Map<string, FormPage>();
  for (const definition of site.definitions.filter(({ kind }) => kind === 'survey')) {
    const { opens, closes, limit, access, locales, handle } = definition;
    const varies =
      (opens ?? closes ?? limit ?? access) !== undefined ||
      everyField(definition.pages).some((field) => field.shuffle);
    const keys = new Set(fieldsOf(definition).map(({ key }) => key));
    for (const locale of locales) {
      for (const path of [
        formUrl(site, definition, locale),
        routeUrl(site, `/${locale}${formsFolder(site)}/${encodeURIComponent(handle)}`),
      ]) {
        pages.set(path, { definition, locale, varies, keys });
        if (site.trailingSlash === 'ignore') pages.set(`${path}/`, { definition, locale, varies, keys });
      }
    }
  }
  return pages;
}

/** Where thanks that name an id are checked. The static page would say that the answers are saved, whatever the id. */
export function checkedThanksUrl(site: Site, pages: Map<string, FormPage>, url = ''): string | undefined {
  const [, path, slash, query = ''] = /^([^?]*)\/thanks(\/?)\?(.*)/.exec(url) ?? [];
  const page = /(^|&)id=/.test(query) && pages.get(`${path}${slash}`);
  return page ? `${intakeUrl(site, page.definition, 'thanks')}?${query}` : undefined;
}
