/** Renders the site's layout for forms that are published after the build. No file or sitemap gets these pages. */
import type { AstroConfig, AstroIntegrationLogger, AstroPrerenderer } from 'astro';
import type { Site } from '../../../src/config/site.ts';
import { current, type Served } from '../../../src/http/current.ts';
import { STAND_IN } from '../../../src/render/stand-in.ts';
import { formUrl, pageKey } from '../../../src/config/urls.ts';
import { canonicalLocale } from '../../../src/syntax/readers/locales.ts';

type StaticPaths = Exclude<Awaited<ReturnType<AstroPrerenderer['getStaticPaths']>>, unknown[]>;
type Rendered = Exclude<Awaited<ReturnType<AstroPrerenderer['render']>>, Response>;

/** Astro leaves out its own prerenderer's entry once an integration sets another, though ours only wraps it. */
export const PRERENDER_ENTRY = {
  environments: { prerender: { build: { rolldownOptions: { input: 'astro/entrypoints/prerender' } } } },
};

/** Astro allows no prerendered page with `i18n.domains`. */
export function needsStandIns({ hasLayout, publish, endpoint }: Site, { i18n }: AstroConfig): boolean {
  return !!hasLayout && !!publish && !endpoint && Object.keys(i18n?.domains ?? {}).length === 0;
}

/** Only those that the layout has met or the site has named, since it may look its words up by locale. */
function localesOf({ i18n }: AstroConfig, { catalogue }: Served): string[] {
  const named = [i18n?.defaultLocale ?? [], ...(i18n?.locales ?? [])].flatMap((each) =>
    typeof each === 'object' && 'codes' in each ? each.codes : each,
  );
  const met = catalogue.all().flatMap(({ kind, locales }) => (kind === 'survey' ? locales : []));
  const locales = [...named.flatMap((tag) => canonicalLocale(tag) ?? []), ...met];
  return locales.length > 0 ? [...new Set(locales)] : ['en'];
}

/** Astro's own prerenderer, which also fills the site's `standInLayouts`. */
export function withStandInLayouts(
  astro: AstroPrerenderer,
  config: AstroConfig,
  served: Served,
  logger: AstroIntegrationLogger,
): AstroPrerenderer {
  const { site } = served;

  async function getStaticPaths(): Promise<StaticPaths> {
    const locales = localesOf(config, served);
    current.standInLocales = locales;
    const all = (await astro.getStaticPaths().finally(() => delete current.standInLocales)) as StaticPaths;
    const { staticImages = [], referencedImages = [] } = all.metadata ?? {};
    const layouts: Record<string, string> = {};
    for (const locale of locales) {
      const address = formUrl(site, { handle: STAND_IN.handle, locales }, locale);
      const path = all.paths.find(
        ({ pathname, route }) =>
          route.type === 'page' && pageKey({ base: '' }, pathname) === pageKey(site, address),
      );
      if (!path) continue;
      try {
        const request = new Request(new URL(address, config.site ?? 'http://localhost'));
        const { response, metadata } = (await astro.render(request, { routeData: path.route })) as Rendered;
        if (!response.ok) throw new Error(`It gave the status ${response.status}.`);
        layouts[locale] = await response.text();
        staticImages.push(...(metadata?.staticImages ?? []));
        referencedImages.push(...(metadata?.referencedImages ?? []));
      } catch (error) {
        logger.warn(
          `The layout failed in "${locale}" for a form that is not in the collection, so a newly published form may lack it until the next build. ${String(error)}`,
        );
      }
    }
    site.standInLayouts = layouts;
    const paths = all.paths.filter(({ pathname }) => !pathname.includes(STAND_IN.handle));
    return { paths, metadata: { staticImages, referencedImages } };
  }

  return { ...astro, getStaticPaths };
}
