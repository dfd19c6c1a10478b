/** Whether the built site has somewhere to send its answers. */
import type { AstroConfig, AstroIntegrationLogger } from 'astro';
import { AstroError } from 'astro/errors';
import type { Site } from '../../../src/config/site.ts';
import type { Definition } from '../../../src/engine/form.ts';

const NODE_ADAPTER = '@astrojs/node';
const HINT =
  `Run \`npx astro add node\`, or install ${NODE_ADAPTER} and add \`adapter: node({ mode: 'standalone' })\` to your Astro config. ` +
  "For a static host, name an Askwell server instead: `askwell({ endpoint: 'https://forms.example.org' })`.";
const LISTED_HANDLES = 10;

/** For a site with no `endpoint`. */
export function checkAdapter(
  { adapter }: AstroConfig,
  building: boolean,
  logger: AstroIntegrationLogger,
): void {
  if (adapter?.name === NODE_ADAPTER) return;
  const found = adapter ? `uses ${adapter.name}` : 'has no adapter';
  const message = `Askwell needs Astro's Node adapter or an \`endpoint\` to take submissions, but this site ${found} and names no endpoint.`;
  if (building) throw new AstroError(message, HINT);
  logger.warn(`${message} It works in dev, but will not build. ${HINT}`);
}

/** What would make the server, or the browser, refuse this site's posts. */
export function originWarnings({ endpoint, origin }: Site, definitions: Definition[]): string[] {
  if (!endpoint || new URL(endpoint).origin === origin) return [];
  const unlisted = definitions
    .filter(
      ({ kind, origins }) => kind === 'survey' && !(origin ? origins.includes(origin) : origins.length > 0),
    )
    .map(({ handle }) => handle);
  const handles =
    unlisted.slice(0, LISTED_HANDLES).join(', ') + (unlisted.length > LISTED_HANDLES ? ', …' : '');
  const warnings = [
    handles &&
      `${endpoint} will refuse posts from this site until these forms list ${origin ?? 'its origin'} under \`origins\`: ${handles}.`,
    !origin && "Set `site` in your Astro config, so that the build can check each form's `origins`.",
    origin?.startsWith('https:') &&
      endpoint.startsWith('http:') &&
      `Browsers do not let ${origin} post to ${endpoint}. Give the endpoint an https address.`,
  ];
  return warnings.filter((warning): warning is string => !!warning);
}

/** With an `endpoint`, nothing of Askwell is in the site's own server. */
export function refuseOnDemandForms(patterns: string[]): void {
  if (patterns.length === 0) return;
  throw new AstroError(
    `With an \`endpoint\`, <Survey> works only on prerendered pages, but these are rendered on demand: ${patterns.join(', ')}.`,
    'Add `export const prerender = true` to them, or remove `endpoint` and use the Node adapter.',
  );
}

/** Astro's own refusal would tell the owner to edit one of Askwell's routes. */
export function refuseLocaleDomains({ i18n }: AstroConfig, definitions: Definition[]): void {
  if (Object.keys(i18n?.domains ?? {}).length === 0) return;
  if (!definitions.some(({ kind }) => kind === 'survey')) return;
  throw new AstroError(
    "A survey's pages are prerendered, and Astro allows no prerendered page with `i18n.domains`.",
    'Build the surveys as a second Astro site, and link to them or put them in a frame.',
  );
}
