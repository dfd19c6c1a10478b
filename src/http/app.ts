import { Hono } from 'hono';
import { Refusal } from '../errors/refusal.ts';
import { lastPostsInMemory } from '../intake/last-post.ts';
import { createRenderLimit } from '../intake/paging/render-limit.ts';
import { createRateLimit } from '../intake/rate-limit.ts';
import type { Services } from '../services/services.ts';
import type { AppServices, Env } from './context.ts';
import { cors, preflight } from './middleware/cors.ts';
import { defaultHeaders } from './middleware/headers.ts';
import { problemResponse, refuse, wrongMethod } from './replies.ts';
import { routesOf } from './routes.ts';
import { secretLinks } from './middleware/secret-links.ts';
import { createLookupLimit } from '../intake/lists/lookup-limit.ts';

export interface App {
  /** `address` is the socket's peer, which a `Request` does not know. */
  fetch(request: Request, connection: { address: string }): Response | Promise<Response>;
}

/** The one app, with no Astro in it. `askwell serve`, `astro dev` and Astro's routes all mount it. */
export function createApp(shared: Services): App {
  const services: AppServices = {
    ...shared,
    rateLimit: createRateLimit(shared),
    startLimit: createRateLimit(shared, 'start'),
    lookupLimit: createLookupLimit(shared.settings),
    renderLimit: createRenderLimit(shared.settings),
    lastPosts: shared.store.lastPosts ?? lastPostsInMemory(),
  };
  const app = new Hono<Env>({ strict: false }).basePath(services.site.base);
  app.use(defaultHeaders, secretLinks);
  for (const route of routesOf(services.site)) {
    const { methods, isOwners, routedAs: path = route.path } = route;
    if (!isOwners) app.use(path, cors);
    for (const [method, handlers] of Object.entries(methods)) {
      for (const handler of handlers) app.on(method, path, handler);
    }
    app.options(path, preflight);
    app.all(path, () => {
      throw wrongMethod(Object.keys(methods));
    });
  }
  app.notFound(() => problemResponse(new Refusal(404, 'The API has no such address.')));
  app.onError(refuse);
  return { fetch: (request, { address }) => app.fetch(request, { services, peer: address }) };
}
