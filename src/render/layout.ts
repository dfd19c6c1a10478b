/** A page that the server makes wears the site's layout by taking the place of two regions in a prerendered page. */
import { isDeepStrictEqual } from 'node:util';
import type { Element } from 'hast';
import { h } from 'hastscript';
import type { SiteContext } from '../config/site.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { stringify } from '../markup/stringify.ts';
import { formPageKey } from '../config/urls.ts';
import { standInLayout } from './stand-in.ts';

const REGIONS = ['head', 'content'] as const;
type Region = (typeof REGIONS)[number];

/** HTML, between comments that mark it. */
export type Regions = Record<Region, string>;

const opening = (name: Region): string => `<!--askwell:${name}-->`;
const closing = (name: Region): string => `<!--/askwell:${name}-->`;

/**
 * Astro adds a layout's CSS at the end of the head, and the first sheet to name a layer fixes its rank. So Askwell's
 * sheets go in the body, as they do for an embedded form, and the head only starts their download.
 */
export function markedRegions(head: Element[], content: Element): Regions {
  const mark = (name: Region, elements: Element[]): string =>
    opening(name) + stringify(elements) + closing(name);
  const sheets = head.filter(({ properties }) => String(properties.rel) === 'stylesheet');
  const early = head.map((element) =>
    sheets.includes(element)
      ? h('link', { rel: 'preload', as: 'style', href: String(element.properties.href) })
      : element,
  );
  return { head: mark('head', early), content: mark('content', [...sheets, content]) };
}

export function missingRegions(html: string): Region[] {
  return REGIONS.filter((name) => !html.includes(opening(name)) || !html.includes(closing(name)));
}

interface LaidOut {
  localised: FullLocalisedForm;
  title: string;
  isThanks?: boolean;
}

/** The form's own built page while that still has its name and language, and otherwise the stand-in. */
function layoutOf(
  { site, catalogue }: SiteContext,
  { localised, title, isThanks }: LaidOut,
): string | undefined {
  const { form, locale, dir } = localised;
  const { handle } = form;
  const live = catalogue.find(handle);
  const built = catalogue.built(handle) ?? live;
  // An earlier version may have a locale that the built form has not.
  const locales = built?.locales ?? [];
  const builtLocale = locales.includes(locale) ? locale : (locales[0] ?? '');
  const ownPage =
    (isThanks ? catalogue.prerendered(formPageKey(site, handle, builtLocale, true)) : undefined) ??
    catalogue.prerendered(formPageKey(site, handle, builtLocale));
  if (ownPage && builtLocale === locale && isDeepStrictEqual(built?.name, live?.name)) return ownPage;
  return standInLayout(site, { handle, locale, dir, title: isThanks ? title : form.name }) ?? ownPage;
}

/** Gives nothing where there is no page to take the layout from, as in dev before the form has been opened. */
export function inBuiltLayout(context: SiteContext, laidOut: LaidOut, regions: Regions): string | undefined {
  const { localised, title } = laidOut;
  let html = layoutOf(context, laidOut);
  if (!html || missingRegions(html).length > 0) return undefined;

  // Before whatever the layout made of the title, which is where the island puts it too.
  const alert = `${localised.messages.errorTitle} `;
  if (title !== localised.form.name && title.startsWith(alert))
    html = html.replace(/<title[^>]*>/, (tag) => tag + stringify([{ type: 'text', value: alert }]));

  // Every place is found before anything is put in, because an answer may spell a marker.
  const page = html;
  const places = REGIONS.map((name) => ({
    start: page.indexOf(opening(name)),
    end: page.lastIndexOf(closing(name)) + closing(name).length,
    region: regions[name],
  })).sort((a, b) => b.start - a.start);
  for (const { start, end, region } of places) html = html.slice(0, start) + region + html.slice(end);
  return html;
}
