import type { AppContext, Middleware } from '../context.ts';

/** Until a request's form is known, as in a preflight, which carries no key, any form's origin passes. */
function allowedOrigin(context: AppContext): string | undefined {
  const origin = context.req.header('origin');
  const form = context.get('form');
  const forms = form ? [form] : context.env.services.catalogue.all();
  return origin && forms.some(({ origins }) => origins.includes(origin)) ? origin : undefined;
}

/** Lets a page of an origin that the form names read the reply. Hono's own decides before the form is known. */
export const cors: Middleware = async (context, next) => {
  await next();
  const origin = allowedOrigin(context);
  if (!origin) return;
  const { headers } = context.res;
  headers.set('Access-Control-Allow-Origin', origin);
  headers.set('Access-Control-Expose-Headers', 'Retry-After, ETag');
  headers.append('Vary', 'Origin');
};

export function preflight(context: AppContext): Response {
  const headers = {
    'Access-Control-Allow-Methods': 'GET, POST, PUT, DELETE',
    'Access-Control-Allow-Headers': 'Authorization, Content-Type, Idempotency-Key, If-Match, X-Forma-Key',
    'Access-Control-Max-Age': '7200',
  };
  return new Response(null, { status: 204, headers: allowedOrigin(context) ? headers : undefined });
}
