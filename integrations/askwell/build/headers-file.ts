import { ASSETS_FOLDER, assetUrl, EMBED_SCRIPT } from '../../../src/config/urls.ts';
import { IMMUTABLE, pageHeaders, PICTURE_HEADERS } from '../../../src/render/headers.ts';
import type { Site, SiteContext } from '../../../src/config/site.ts';
import { readPageKey } from '../routes/patterns.ts';
import type { BuiltPage } from './scan-pages.ts';
import { PICTURES_PATH } from '../../../src/engine/referred.ts';

type HeaderMap = Record<string, string>;

interface HeaderRule {
  path: string;
  headers: HeaderMap;
  /** What broader rules set for this path. Hosts join repeated headers, so a change detaches first. */
  inherited: HeaderMap;
}

/** Cloudflare Pages reads no more rules than this. */
export const HOST_RULE_LIMIT = 100;

/**
 * The policy as a `_headers` file: a rule for the site, one a locale for the usual form page, and one for each page
 * that differs. The site's own file follows, and wins over these rules for the headers that it names.
 */
export function headersFile(
  served: SiteContext,
  pages: BuiltPage[],
  siteFile: string,
): { text: string; rules: number } {
  const siteRules = parseRules(siteFile);
  const blocks = policyRules(served, pages).flatMap(({ path, headers, inherited }) => {
    const taken = siteRules.filter(({ pattern }) => pattern.test(path)).flatMap(({ names }) => names);
    const lines = Object.keys({ ...inherited, ...headers })
      .filter((name) => headers[name] !== inherited[name] && !taken.includes(name.toLowerCase()))
      .flatMap((name) => [
        ...(name in inherited ? [`! ${name}`] : []),
        ...(name in headers ? [`${name}: ${headers[name]}`] : []),
      ]);
    return lines.length > 0 ? [[path, ...lines].join('\n  ')] : [];
  });
  return {
    text: `${['# Written by Askwell.', ...blocks, siteFile.trim()].join('\n\n').trim()}\n`,
    rules: blocks.length + siteRules.length,
  };
}

function policyRules(served: SiteContext, pages: BuiltPage[]): HeaderRule[] {
  const { site } = served;
  const everywhere = pageHeaders(served, { forms: [] });
  const hasFiles = served.catalogue.all().some(({ files }) => files);
  const own = pages.filter((page) => page.own);
  const usual = commonest(own.map((page) => page.headers)) ?? everywhere;
  // `/f/` and each `/<locale>/f/`.
  const folders = [...new Set(own.map(({ key }) => site.base + readPageKey(site, key).folder))];
  return [
    { path: `${site.base}/*`, headers: everywhere, inherited: {} },
    { path: `${site.base}/${ASSETS_FOLDER}/*`, headers: { 'Cache-Control': IMMUTABLE }, inherited: {} },
    {
      path: assetUrl(site, EMBED_SCRIPT),
      headers: { 'Cache-Control': 'no-cache' },
      inherited: { 'Cache-Control': IMMUTABLE },
    },
    ...(hasFiles
      ? [
          {
            path: `${site.base}${PICTURES_PATH}*`,
            headers: { ...everywhere, ...PICTURE_HEADERS },
            inherited: everywhere,
          },
        ]
      : []),
    ...folders.map((folder) => ({ path: `${folder}*`, headers: usual, inherited: everywhere })),
    ...pages.flatMap(({ key, headers }) =>
      pathsOf(site, key).map((path) => ({
        path,
        headers,
        inherited: folders.some((folder) => path.startsWith(folder)) ? usual : everywhere,
      })),
    ),
  ];
}

function commonest(policies: HeaderMap[]): HeaderMap | undefined {
  const groups = Map.groupBy(policies, (headers) => JSON.stringify(headers));
  return [...groups.values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

function pathsOf({ base, trailingSlash }: Site, key: string): string[] {
  const bare = encodeURI(base + key).replace(/\/$/, '');
  if (bare === '' || trailingSlash === 'always') return [`${bare}/`];
  return trailingSlash === 'never' ? [bare] : [bare, `${bare}/`];
}

/** The paths that each rule covers, and the headers that it names, in lower case. */
function parseRules(text: string): { pattern: RegExp; names: string[] }[] {
  const rules: ReturnType<typeof parseRules> = [];
  for (const line of text.split('\n').map((untrimmed) => untrimmed.trim())) {
    if (/^(\/|https:\/\/)/.test(line)) {
      const source = line
        .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
        .replaceAll('*', '.*')
        .replace(/:\w+/g, '[^/*]+');
      rules.push({ pattern: new RegExp(`^${source}$`), names: [] });
    } else {
      const name = /^(?:!\s*)?([\w-]+)/.exec(line)?.[1];
      if (name) rules.at(-1)?.names.push(name.toLowerCase());
    }
  }
  return rules;
}
