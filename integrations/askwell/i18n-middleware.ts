import type { APIContext, MiddlewareNext } from 'astro';
import { current } from '../../src/http/current.ts';
import { pageRoutes } from './routes/patterns.ts';

const FETCH_STATE: unique symbol = Symbol.for('astro.fetchState');

type WithState = APIContext & { [FETCH_STATE]?: { responseRouteType?: string } };

/**
 * A form's addresses follow its own `locales`. Astro's i18n router judges every page by the site's, and would turn
 * `/en/f/hello` or `/ar/f/hello` into a 404. It passes over a response that is not marked as a page, and has no public
 * way to say so. This runs innermost, so that it also comes before the router in a site's own middleware.
 */
export async function onRequest(context: WithState, next: MiddlewareNext): Promise<Response> {
  const response = await next();
  const state = context[FETCH_STATE];
  const isFormPage = current.served && pageRoutes(current.served.site).includes(context.routePattern);
  if (isFormPage && state?.responseRouteType === 'page') state.responseRouteType = undefined;
  return response;
}
