/** Every address. This imports nothing, because askwell/client takes its paths from here. */

export interface Addressing {
  /** Astro's `base` without its last slash: empty, or such as `/x`. */
  base: string;
  trailingSlash: 'always' | 'never' | 'ignore';
  /** On a static host: the address of the server that takes the posts, without its last slash. */
  endpoint?: string;
  /** In place of `f` in the address of a form's page, with no slash at either end. */
  prefix?: string;
  /** A regular expression for the paths of the site's pages and public files, less the base. Without it, all are. */
  ownPaths?: string;
}

/** Askwell's scripts and stylesheets, named by their content, so they can be cached for ever. */
export const ASSETS_FOLDER = '_askwell';

/** The one file there that keeps its name, because other sites link to it. */
export const EMBED_SCRIPT = 'embed.js';

export const LLMS_FILE = 'llms.txt';

export const API_ROOT = '/api/v1';

/** The app's paths, less the base. `http/routes.ts` says what each does. */
export const PATHS = {
  submit: `${API_ROOT}/submit`,
  describe: `${API_ROOT}/form`,
  openApi: `${API_ROOT}/openapi.json`,
  /** What `LLMS_FILE` says, once the build's is out of date. */
  llms: `${API_ROOT}/${LLMS_FILE}`,
  /** Each has a secret after it. */
  unsubscribe: `${API_ROOT}/unsubscribe`,
  devMail: `${API_ROOT}/dev-mail`,
  health: '/healthz',
  studio: '/studio',
  /** Under the Studio. */
  previewLook: '/preview-look',
  mcp: '/mcp',
  oauth: '/mcp/oauth',
  /** Under the Studio's. */
  consent: '/authorize',
  /** Under the Studio's too, with a secret after it. */
  shared: '/shared',
} as const;

export function oauthPath(
  name: 'resource' | 'server' | 'openid' | 'keys' | 'register' | 'token' | 'revoke',
): string {
  return `${PATHS.oauth}/${name}`;
}

/** Where a client looks for OAuth's metadata, before or after the path of what it describes. */
export const WELL_KNOWN = {
  resource: '/.well-known/oauth-protected-resource',
  server: '/.well-known/oauth-authorization-server',
  openId: '/.well-known/openid-configuration',
} as const;

/** Less the base. The site itself is the issuer, which most clients find, unless it describes one of its own. */
export function issuerPath({ ownWellKnown = [] }: { ownWellKnown?: string[] }): string {
  return ownWellKnown.includes(WELL_KNOWN.server) || ownWellKnown.includes(WELL_KNOWN.openId)
    ? PATHS.mcp
    : '';
}

/** In a plain post's address: the answers in the link that opened the form. */
export const LINK_PARAMETER = 'from';

type FormOperation =
  | 'page'
  | 'later'
  | 'cancel'
  | 'start'
  | 'turn'
  | 'count'
  | 'link'
  | 'options'
  | 'upload'
  | 'status'
  | 'attempt'
  | 'view'
  | 'thanks';

/** `key` is percent-encoded, or is a router's parameter. */
export function formApiPath(key: string, operation: FormOperation): string {
  return `${API_ROOT}/f/${key}/${operation}`;
}

/** `secret` is an edit link's, or is a router's parameter. */
export function responsePath(secret: string): string {
  return `${API_ROOT}/responses/${secret}`;
}

type Addressed = { handle: string; locales: string[] };

export function routeUrl(site: Addressing, path: string): string {
  return site.base + path + (site.trailingSlash === 'always' ? '/' : '');
}

export const PREFIX = /^[a-z\d][\w-]*(\/[a-z\d][\w-]*)*$/i;

/** What stands before the handle in the address of a form's page. */
export function formsFolder({ prefix = 'f' }: Pick<Addressing, 'prefix'>): string {
  return `/${prefix}`;
}

/** The default locale has no prefix. */
export function formUrl(site: Addressing, form: Addressed, locale: string, subpage = ''): string {
  const prefix = locale === form.locales[0] ? '' : `/${locale}`;
  return routeUrl(site, `${prefix}${formsFolder(site)}/${encodeURIComponent(form.handle)}${subpage}`);
}

/** A response may be in a language that the form has since dropped. */
function nearestFormUrl(site: Addressing, form: Addressed, locale: string): string {
  return formUrl(site, form, form.locales.includes(locale) ? locale : form.locales[0]!);
}

/** The page of a stored response. A link that leaves the site needs this server's origin before it. */
export function editUrl(site: Addressing, form: Addressed, locale: string, secret: string): string {
  return `${nearestFormUrl(site, form, locale)}?_edit=${secret}`;
}

/** The same for answers that were saved for later. */
export function resumeUrl(site: Addressing, form: Addressed, locale: string, secret: string): string {
  return `${nearestFormUrl(site, form, locale)}?_resume=${secret}`;
}

export function intakeUrl(site: Addressing, form: Addressed, operation: FormOperation): string {
  const path = formApiPath(encodeURIComponent(form.handle), operation);
  return site.endpoint ? site.endpoint + path : routeUrl(site, path);
}

/** Tells the server where a static site keeps its forms. The value is `homeUrl`. */
export const HOME_PARAMETER = 'home';

/** Shows a site's base, whether its addresses end in a slash, and any prefix of its own. */
export function homeUrl(site: Addressing): string {
  return routeUrl(site, '/f') + (site.prefix ? `#${site.prefix}` : '');
}

/** A file's name takes no slash after it. */
export function openApiUrl(site: Addressing): string {
  return (site.endpoint ?? site.base) + PATHS.openApi;
}

/** For the name of a tool or a schema. Where the handle had to change, the version keeps it unique. */
export function asciiName({ handle, version }: { handle: string; version: string }): string {
  const name = handle
    .normalize('NFD')
    .replace(/[^\w-]/g, '')
    .slice(0, 64);
  return name === handle ? name : `${name}.${version}`;
}

export function assetUrl(site: Addressing, file: string): string {
  return `${site.base}/${ASSETS_FOLDER}/${file}`;
}

/** One name for `/x/f/a`, `/x/f/a/`, `/x/f/a.html` and `/x/f/a/index.html`. Takes a decoded path. */
export function pageKey(site: Pick<Addressing, 'base'>, pathname: string): string {
  return pathname.slice(site.base.length).replace(/(\/index)?\.html$|\/$/, '') || '/';
}

/** The `pageKey` of a form's page. Each locale has one under its own name, and the default has one without too. */
export function formPageKey(
  site: Pick<Addressing, 'prefix'>,
  handle: string,
  locale?: string,
  isThanks?: boolean,
): string {
  return `${locale ? `/${locale}` : ''}${formsFolder(site)}/${handle}${isThanks ? '/thanks' : ''}`;
}
