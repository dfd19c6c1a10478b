import { Hono } from 'hono';
import { h } from 'hastscript';
import { routeUrl } from '../config/urls.ts';
import type { App } from '../http/app.ts';
import { personOf } from '../accounts/sessions.ts';
import { encodingOf } from '../http/body/answers.ts';
import { problemResponse, Refusal } from '../errors/refusal.ts';
import type { Connection, Services } from '../services/services.ts';
import { readPost, readQuery } from './body.ts';
import { admit, notFound, refuseCrossSite } from './guard.ts';
import { page, redirect } from './page.ts';
import type { Query, Route, Visit } from './route.ts';
import { ROUTES } from './routes.ts';

const TITLES: Record<number, string> = { 403: 'Not allowed', 404: 'Not found', 413: 'Too much was sent' };

function studioUrl({ site }: Services, path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === undefined || value === '' ? [] : [[key, String(value)]],
  );
  return routeUrl(site, `/studio${path}`) + (pairs.length ? `?${new URLSearchParams(pairs).toString()}` : '');
}

function refuse(visit: Visit, refusal: Refusal): Response {
  const { request } = visit;
  if (encodingOf(request) === 'json') return problemResponse(refusal);
  if (refusal.status === 401) {
    const { pathname, search } = new URL(request.url);
    return redirect(
      visit,
      visit.url('/sign-in', { next: request.method === 'GET' ? pathname + search : undefined }),
    );
  }
  const title = TITLES[refusal.status] ?? 'That did not work';
  const content = [h('p', refusal.message), h('p', h('a', { href: visit.url('') }, 'Go to your forms'))];
  const response = page(visit, { title, status: refusal.status, narrow: true }, ...content);
  for (const [name, value] of Object.entries(refusal.details.headers ?? {}))
    response.headers.set(name, value);
  return response;
}

/** The owner's app, as `Request -> Response`. It loads at its first request. */
export function createStudio(services: Services): Pick<App, 'fetch'> {
  const app = new Hono<{ Bindings: Connection }>({ strict: false }).basePath(`${services.site.base}/studio`);

  async function serve(
    route: Route | undefined,
    request: Request,
    connection: Connection,
    params: Record<string, string>,
  ): Promise<Response> {
    const visit: Visit = {
      services,
      request,
      connection,
      params,
      query: {},
      body: new URLSearchParams(),
      url: (path, more) => studioUrl(services, path, more),
    };
    try {
      visit.query = readQuery(request);
      visit.person = await personOf(services, request);
      if (!route) throw notFound();
      if (route.method === 'GET') return await route.handle(await admit(route, visit));
      refuseCrossSite(visit);
      const admitted = await admit(route, visit);
      return await route.handle({ ...admitted, ...(await readPost(request, route.allowance)) });
    } catch (error) {
      if (error instanceof Refusal) return refuse(visit, error);
      services.log.error({ err: error }, 'A Studio request failed');
      return refuse(visit, new Refusal(500, 'The server failed; its log has the cause.'));
    }
  }

  for (const route of ROUTES)
    app.on(route.method, route.path || '/', ({ req, env }) => serve(route, req.raw, env, req.param()));
  app.notFound(({ req, env }) => serve(undefined, req.raw, env, {}));
  return app;
}
