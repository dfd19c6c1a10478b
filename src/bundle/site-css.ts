import type { BuildOptions } from 'esbuild';

/** For a site's own pages, which may hold any form and a CSS reset. */
export const WHOLE_THEME = [
  'resets',
  'theme',
  'scales',
  'steps',
  'review',
  'groups',
  'matrix',
  'ranking',
  'runs',
  'extras',
];

/**
 * The theme's parts, then the site's `stylesheet`. As a sublayer of `utilities`, the theme beats the layers that a
 * site declares before that one, and yields to the utilities themselves. The stylesheet needs a layer too: outside one,
 * its rule for `button` would be undone as a reset.
 */
export function styleEntry(parts: string[], stylesheet?: string | false): string {
  const theme = (stylesheet === false ? ['bare'] : parts).map(
    (part) => `@import './render/styles/${part}.css';`,
  );
  const own = stylesheet ? `@import ${JSON.stringify(stylesheet)} layer(askwell-stylesheet);` : '';
  // The stylesheet's import of another origin moves to the top, where it would rank its layer first.
  return `@layer utilities;${theme.join('')}${own}`;
}

const EMBEDDED = [
  '.avif',
  '.gif',
  '.jpeg',
  '.jpg',
  '.otf',
  '.png',
  '.svg',
  '.ttf',
  '.webp',
  '.woff',
  '.woff2',
];

/** For `url()` in a site's stylesheet: a file beside it is embedded, and `/a.png` is left to `public/`. */
export const siteFiles: Pick<BuildOptions, 'loader' | 'plugins'> = {
  loader: Object.fromEntries(EMBEDDED.map((extension) => [extension, 'dataurl'])),
  plugins: [
    {
      name: 'public-files',
      setup(build) {
        build.onResolve({ filter: /^\// }, ({ kind }) =>
          kind === 'url-token' ? { external: true } : undefined,
        );
      },
    },
  ],
};
