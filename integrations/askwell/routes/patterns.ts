/** Askwell's prerendered pages, each with its file in this folder. */
export const PAGE_ROUTES = {
  '/f/[handle]': 'form.astro',
  '/f/[handle]/thanks': 'thanks.astro',
  '/[locale]/f/[handle]': 'locale-form.astro',
  '/[locale]/f/[handle]/thanks': 'locale-thanks.astro',
};

/** On demand, through `api.ts`. Only the adapter's stock server needs them. */
export const API_ROUTES = [
  '/api/v1/[...path]',
  // With `trailingSlash: 'always'`, the pattern above does not match a file's name.
  '/api/v1/openapi.json',
  '/healthz',
];
export const OWNER_ROUTES = ['/studio/[...path]', '/mcp'];
