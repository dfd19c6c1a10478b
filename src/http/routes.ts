import { dirname } from 'node:path/posix';
import type { Handler } from 'hono';
import type { Site } from '../config/site.ts';
import { ASSETS_FOLDER, formApiPath, oauthPath, PATHS, responsePath } from '../config/urls.ts';
import { countProgress, countView } from './api/count.ts';
import { asset, describeForm, formStatus, health, llms, openApi } from './api/reads.ts';
import { deleteResponse, findResponse, readResponse } from './api/responses.ts';
import { startResponse } from './api/start.ts';
import { plainPost, recallFirstTry, submit } from './api/submit.ts';
import { turnPage, withdrawTurns } from './api/turn.ts';
import { receiveUpload, refuseIfClosed, withdrawUpload } from './api/uploads.ts';
import type { AppContext, Env } from './context.ts';
import { renewAttempt } from './cookies/attempt.ts';
import { loadOnce } from './load-once.ts';
import { admitPost } from './middleware/admit.ts';
import { findPost, findLivePost } from './middleware/find-post.ts';
import { mcpOriginOnly } from './middleware/origin.ts';
import { PICTURES_PATH } from '../engine/referred.ts';

type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export interface Route {
  /** Less the base. A last slash is optional. */
  path: string;
  /** For Hono, where `path` has a fixed part beside another row's parameter. That would cost it its fast router. */
  routedAs?: string;
  /** Each method's middleware, in order, and then its handler. */
  methods: Partial<Record<Method | 'ALL', Handler<Env>[]>>;
  /** It is there only where the site has the Studio, and no page of another origin may read it. */
  isOwners?: true;
}

/** A server that only takes JSON answers never loads the renderer or the owner's side. */
function lazy<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, (context: AppContext) => Response | Promise<Response>>>,
  name: Name,
): Handler<Env> {
  const handlers = loadOnce(load);
  return async (context) => (await handlers())[name](context);
}

const pages = (): Promise<typeof import('./pages/form.ts')> => import('./pages/form.ts');
const later = (): Promise<typeof import('./api/later.ts')> => import('./api/later.ts');
const metadata = (): Promise<typeof import('./oauth/metadata.ts')> => import('./oauth/metadata.ts');
const oauth = (): Promise<typeof import('./oauth/endpoints.ts')> => import('./oauth/endpoints.ts');
const unsubscribe = lazy(() => import('./pages/unsubscribe.ts'), 'unsubscribePage');

export const ASSET_ROUTE: Route = { path: `/${ASSETS_FOLDER}/:file`, methods: { GET: [asset] } };

const ROUTES: Route[] = [
  { path: PATHS.submit, methods: { POST: [findPost, recallFirstTry, admitPost, submit] } },
  {
    path: formApiPath(':key', 'page'),
    methods: {
      POST: [findPost, plainPost, recallFirstTry, admitPost, submit],
      GET: [lazy(pages, 'reopenedPost')],
    },
  },
  {
    path: formApiPath(':key', 'upload'),
    methods: {
      POST: [findLivePost, refuseIfClosed, admitPost, receiveUpload],
      DELETE: [findLivePost, admitPost, withdrawUpload],
    },
  },
  { path: formApiPath(':key', 'start'), methods: { POST: [findLivePost, startResponse] } },
  {
    path: formApiPath(':key', 'turn'),
    methods: { POST: [findPost, turnPage], DELETE: [findLivePost, withdrawTurns] },
  },
  {
    path: formApiPath(':key', 'link'),
    methods: { POST: [findLivePost, lazy(() => import('./api/link.ts'), 'checkLink')] },
  },
  {
    path: formApiPath(':key', 'count'),
    methods: { POST: [findLivePost, countProgress], GET: [findLivePost, countView] },
  },
  {
    path: responsePath(':secret'),
    methods: {
      GET: [findResponse, readResponse],
      PUT: [findResponse, admitPost, submit],
      DELETE: [findResponse, admitPost, deleteResponse],
    },
  },
  {
    path: formApiPath(':key', 'cancel'),
    methods: { POST: [findResponse, admitPost, lazy(() => import('./pages/edit.ts'), 'cancelByPost')] },
  },
  {
    path: formApiPath(':key', 'later'),
    methods: {
      POST: [findLivePost, lazy(later, 'saveUnfinished')],
      GET: [findLivePost, lazy(later, 'readUnfinished')],
      DELETE: [findLivePost, lazy(later, 'discardUnfinished')],
    },
  },
  {
    path: formApiPath(':key', 'options'),
    methods: { GET: [findLivePost, lazy(() => import('./api/options.ts'), 'searchOptions')] },
  },
  { path: formApiPath(':key', 'attempt'), methods: { GET: [renewAttempt] } },
  { path: formApiPath(':key', 'view'), methods: { GET: [lazy(pages, 'formView')] } },
  {
    path: formApiPath(':key', 'thanks'),
    methods: { GET: [lazy(() => import('./pages/thanks.ts'), 'thanksView')] },
  },
  { path: formApiPath(':key', 'status'), methods: { GET: [formStatus] } },
  { path: PATHS.describe, methods: { GET: [describeForm] } },
  { path: PATHS.openApi, methods: { GET: [openApi] } },
  { path: PATHS.llms, methods: { GET: [llms] } },
  { path: `${PATHS.unsubscribe}/:token`, methods: { GET: [unsubscribe], POST: [unsubscribe] } },
  {
    path: `${PATHS.devMail}/:key`,
    methods: { GET: [lazy(() => import('./pages/dev-mail.ts'), 'devMailbox')] },
  },
  { path: PATHS.health, methods: { GET: [health] } },
  ASSET_ROUTE,
  {
    path: `${PICTURES_PATH}:file`,
    routedAs: `${dirname(PICTURES_PATH)}/:folder/:file`,
    methods: { GET: [lazy(() => import('./api/pictures.ts'), 'picture')] },
  },
  {
    path: `${PATHS.studio}/*`,
    methods: { ALL: [lazy(() => import('./studio.ts'), 'studio')] },
    isOwners: true,
  },
  {
    path: PATHS.mcp,
    methods: { ALL: [mcpOriginOnly, lazy(() => import('./mcp.ts'), 'mcp')] },
    isOwners: true,
  },
  { path: oauthPath('resource'), methods: { GET: [lazy(metadata, 'resourceMetadata')] }, isOwners: true },
  { path: oauthPath('server'), methods: { GET: [lazy(metadata, 'serverMetadata')] }, isOwners: true },
  { path: oauthPath('openid'), methods: { GET: [lazy(metadata, 'openIdMetadata')] }, isOwners: true },
  { path: oauthPath('keys'), methods: { GET: [lazy(metadata, 'signingKeys')] }, isOwners: true },
  { path: oauthPath('register'), methods: { POST: [lazy(oauth, 'register')] }, isOwners: true },
  { path: oauthPath('token'), methods: { POST: [lazy(oauth, 'token')] }, isOwners: true },
  { path: oauthPath('revoke'), methods: { POST: [lazy(oauth, 'revoke')] }, isOwners: true },
];

export function routesOf({ studio }: Site): Route[] {
  return ROUTES.filter((route) => studio ?? !route.isOwners);
}

/** For a host, which must know whose request it is before it makes a `Request` of it. Takes a path with no query. */
export function routeFinder(site: Site): (path: string) => Route | undefined {
  const routes = routesOf(site);
  const groups = routes.map(({ path }) => {
    const source = path.replaceAll('.', '\\.').replace(/:\w+/g, '[^/]+').replace('/*', '(?:/.*)?');
    return `(${source})`;
  });
  const pattern = new RegExp(`^${RegExp.escape(site.base)}(?:${groups.join('|')})/?$`);
  return (path) => {
    const match = pattern.exec(path);
    return match ? routes.find((_, index) => match[index + 1]) : undefined;
  };
}
