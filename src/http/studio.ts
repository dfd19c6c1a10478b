/** The Studio's branch of the app. It loads at its first request. */
import { Hono } from 'hono';
import { personOf } from '../accounts/sessions.ts';
import type { Site } from '../config/site.ts';
import { PATHS, routeUrl } from '../config/urls.ts';
import { Refusal } from '../errors/refusal.ts';
import { ALLOWANCES } from '../studio/allowances.ts';
import { guard, notFound } from '../studio/guard.ts';
import { earlierReply } from '../studio/once.ts';
import { orRefusal } from '../studio/page.ts';
import { refusalPage } from '../studio/refusal-page.ts';
import type { Query, Route, Visit } from '../studio/route.ts';
import { ROUTES } from '../studio/routes.ts';
import { pageBehind, signInAndReturn } from '../studio/signed-out.ts';
import { restoreTyped } from '../studio/typed.ts';
import { encodingOf } from './body/bytes.ts';
import { clientAddress, publicOrigin } from './client-address.ts';
import type { AppContext, Env, Middleware } from './context.ts';
import { studioOriginOnly } from './middleware/origin.ts';
import { readPost, readQuery, readWithin } from './middleware/studio-body.ts';
import { asRefusal, problemResponse } from './replies.ts';

function studioUrl(site: Site, path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === undefined || value === '' ? [] : [[key, String(value)]],
  );
  return (
    routeUrl(site, PATHS.studio + path) + (pairs.length ? `?${new URLSearchParams(pairs).toString()}` : '')
  );
}

const session: Middleware = async (context, next) => {
  const request = context.req.raw;
  const { services, peer } = context.env;
  const visit: Visit = {
    services,
    request,
    origin: publicOrigin(request, peer, services.settings),
    address: clientAddress(peer, request.headers, services.settings),
    params: {},
    query: {},
    body: new URLSearchParams(),
    url: (path, query) => studioUrl(services.site, path, query),
  };
  // First, because the page of a refusal needs it too.
  context.set('visit', visit);
  visit.query = readQuery(request);
  visit.person = await personOf(services, request);
  await next();
};

/**
 * For a post that the guard has refused. It may be the repeat of one that ended its sender's own right to send it, as
 * leaving or a new password does. Or its session has ended, and what was typed must not be lost.
 */
async function replyToRefused(route: Route, visit: Visit, refusal: Refusal): Promise<Response | undefined> {
  const { request } = visit;
  const mayRepeat =
    route.isOnce && route.allowance.bytes <= ALLOWANCES.choices.bytes && request.headers.has('cookie');
  const next = refusal.status === 401 ? pageBehind(route, visit) : undefined;
  if (!mayRepeat && !next) return undefined;
  const post = await readPost(request, mayRepeat ? route.allowance : ALLOWANCES.ordinary).catch(
    () => undefined,
  );
  const earlier = mayRepeat ? await earlierReply({ ...visit, ...post }) : undefined;
  return earlier ?? (next ? signInAndReturn(visit, next, post?.body) : undefined);
}

function guarded(route: Route): Middleware {
  return async (context, next) => {
    const visit = { ...context.get('visit'), params: context.req.param() };
    const admitted = await orRefusal(() => guard(route, visit));
    if (admitted instanceof Refusal) {
      const reply = await replyToRefused(route, visit, admitted);
      if (reply) return reply;
      throw admitted;
    }
    context.set('admitted', visit.person ? { ...admitted, body: await restoreTyped(admitted) } : admitted);
    return next();
  };
}

type Branch = Pick<Hono<Env>, 'fetch'>;

function createBranch({ base }: Site): Branch {
  const app = new Hono<Env>({ strict: false }).basePath(base + PATHS.studio);
  app.use(session);
  for (const route of ROUTES) {
    const steps =
      route.method === 'POST'
        ? [studioOriginOnly, guarded(route), readWithin(route.allowance)]
        : [guarded(route)];
    for (const step of steps) app.on(route.method, route.path || '/', step);
    app.on(route.method, route.path || '/', (context) => route.handle(context.get('admitted')));
  }
  app.all('*', () => {
    throw notFound();
  });
  app.onError((error, context) => {
    const refusal = asRefusal(context.env.services.log, error);
    // A script that uploads a file cannot send JSON, and asks for it.
    return encodingOf(context.req.raw) === 'json' || context.req.header('accept') === 'application/json'
      ? problemResponse(refusal)
      : refusalPage(context.get('visit'), refusal);
  });
  return app;
}

const branches = new WeakMap<Site, Branch>();

export function studio({ req, env }: AppContext): Response | Promise<Response> {
  const { site } = env.services;
  const branch = branches.get(site) ?? createBranch(site);
  branches.set(site, branch);
  return branch.fetch(req.raw, env);
}
