import type { BuildOptions } from 'esbuild';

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
