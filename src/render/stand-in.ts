/** The build renders the site's layout round a form that does not exist, for the forms that are published after it. */
import type { Site } from '../config/site.ts';
import { own } from '../engine/submission.ts';
import { matchLocale } from '../i18n/match.ts';

/** No escaping changes these. The title's capital and space show whether a layout has recased or encoded it. */
export const STAND_IN = { handle: 'askwellstandinhandle', title: 'Askwellstandin title' };

const PLACES = /askwellstandin(handle|(?: |%20|\+|-|_)?title)/gi;

interface Page {
  handle: string;
  title: string;
  locale: string;
  dir: string;
}

/** Safe in text, in an attribute and in a script's string, since the layout may have put the title in any of them. */
function inert(text: string): string {
  return text.replace(/[&<>"'`\\$\r\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function casedLike(place: string, title: string): string {
  if (place.startsWith('AS')) return title.toUpperCase();
  return place.startsWith('a') ? title.toLowerCase() : title;
}

function filledIn(place: string, { handle, title }: Page): string {
  if (/handle$/i.test(place)) return handle;
  const cased = casedLike(place, title);
  if (place.includes(' ')) return inert(cased);
  // With neither a space nor its encoding, the layout has made a slug.
  return /[%+]/.test(place) ? inert(encodeURIComponent(cased.toWellFormed())) : handle;
}

function withLanguage(html: string, { locale, dir }: Page): string {
  return html.replace(/<html\b[^>]*>/i, (tag) => {
    const others = tag.slice('<html'.length).replace(/\s(lang|dir)=("[^"]*"|'[^']*'|[^\s>]+)/gi, '');
    return `<html lang="${inert(locale)}" dir="${dir}"${others}`;
  });
}

/** In a language that the build did not have, the layout's own words stay in the site's first. */
export function standInLayout({ standInLayouts: layouts = {} }: Site, page: Page): string | undefined {
  const locales = Object.keys(layouts);
  const locale = matchLocale(locales, page.locale) ?? locales[0] ?? '';
  const html = own(layouts, locale)?.replace(PLACES, (place) => filledIn(place, page));
  return html && locale !== page.locale ? withLanguage(html, page) : html;
}
