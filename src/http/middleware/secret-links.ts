import { PATHS, responsePath } from '../../config/urls.ts';
import { onceEach } from '../../engine/once-each.ts';
import { SECRET_REFERRER } from '../../render/headers.ts';
import type { AppServices, Middleware } from '../context.ts';

/** An edit link, a resume link, a thanks page with a ticket, a response's own address in the API, or a shared summary. */
const HOLDS_SECRET = new RegExp(
  `[?&]_(edit|resume|ticket)=|${responsePath('')}|${PATHS.studio}${PATHS.shared}/`,
);

/** The site's layout may load scripts that report each address. Askwell's own document can forbid them. */
const withoutLayout = onceEach((services: AppServices): AppServices => ({
  ...services,
  site: { ...services.site, hasLayout: undefined },
}));

const keepSecret: Middleware = async (context, next) => {
  const { env } = context;
  if (env.services.site.hasLayout) env.services = withoutLayout(env.services);
  await next();
  const { headers } = context.res;
  headers.set('Referrer-Policy', SECRET_REFERRER);
  headers.set('X-Robots-Tag', 'noindex, nofollow');
  // The page that answers a post stays `private, no-cache`, or Back would ask to post it again.
  if (context.req.method !== 'POST') headers.set('Cache-Control', 'no-store');
};

/** Any reply to an address with a secret in it, an error too, keeps that from referrers, caches and indexes. */
export const secretLinks: Middleware = (context, next) =>
  HOLDS_SECRET.test(context.req.url) ? keepSecret(context, next) : next();
