import { Hono, type Context } from 'hono';
import { ANSWER_TYPES } from '../fields/answers.ts';
import { localise } from '../i18n/localise.ts';
import { describeChecks, describeFields, formSchema } from '../tools/describe.ts';
import { whyClosed } from '../intake/availability.ts';
import { Forms, keyInHeaders } from '../intake/find-form.ts';
import { API_HEADERS } from '../render/headers.ts';
import { encodingOf } from './body/answers.ts';
import { createIntake, type Intake } from './api/intake.ts';
import { keyInLink, whyBarred, whyNotAdmitted } from '../intake/form-access.ts';
import { corsHeaders, homeOf, preflight } from './origins.ts';
import {
  jsonResponse,
  noticeReply,
  problemReply,
  problemResponse,
  Refusal,
  toResponse,
  type JsonReply,
} from '../errors/refusal.ts';
import { storeDown, type Connection, type Services } from '../services/services.ts';
import type { Site } from '../config/site.ts';

export interface App {
  fetch(request: Request, connection: Connection): Response | Promise<Response>;
  /** What `fetch` does with a JSON submission, for a host that has routed it already. It never rejects. */
  submitJson: Intake['submitJson'];
}

type Handler = (context: Context<{ Bindings: Connection }>) => Response | Promise<Response>;

export function ownsPath({ base, studio }: Pick<Site, 'base' | 'studio'>, pathname: string): boolean {
  if (!pathname.startsWith(base)) return false;
  if (studio && /^\/(studio(\/|$)|mcp\/?$)/.test(pathname.slice(base.length))) return true;
  return /^\/(api\/v1\/(submit|form|openapi\.json|f\/[^/]+\/\w+)|healthz)\/?$/.test(
    pathname.slice(base.length),
  );
}

/** Over plain HTTP a browser sends no `Sec-Fetch-Mode`. */
function isNavigation(request: Request): boolean {
  const { headers } = request;
  const asksForPage = !!headers.get('accept')?.includes('text/html') && encodingOf(request) !== 'json';
  return headers.get('sec-fetch-mode') === 'navigate' || asksForPage;
}

function wrongMethod(methods: string[]): Refusal {
  return new Refusal(405, `This address takes ${methods.join(' and ')} requests.`, {
    headers: { Allow: [...methods, 'OPTIONS'].join(', ') },
  });
}

/** The HTTP API, as `Request -> Response` with no Astro in it. */
export function createApp(services: Services): App {
  const { site, store, log } = services;
  const forms = new Forms(services);
  const intake = createIntake(services, forms);
  const app = new Hono<{ Bindings: Connection }>({ strict: false }).basePath(site.base);

  // One handler a path and no middleware, which keeps Hono on its fastest path.
  function route(path: string, byMethod: Partial<Record<'GET' | 'POST' | 'DELETE', Handler>>): void {
    const handlers = new Map(Object.entries(byMethod));
    const methods = [...handlers.keys()];
    app.all(path, (context) => {
      const request = context.req.raw;
      const handler = handlers.get(request.method === 'HEAD' ? 'GET' : request.method);
      if (handler) return handler(context);
      if (request.method === 'OPTIONS') return preflight(request, site.definitions);
      throw wrongMethod(methods);
    });
  }

  route('/api/v1/submit', { POST: ({ req, env }) => intake.submit(req.raw, env) });
  route('/api/v1/f/:key/page', {
    POST: ({ req, env }) => intake.submit(req.raw, env, req.param('key')),
    // Without scripts this is the address of every page but the first, and people reopen and share it.
    GET: async ({ req }) => {
      const definition = isNavigation(req.raw) && forms.byKey(req.param('key'));
      if (!definition || definition.kind === 'feedback') throw wrongMethod(['POST']);
      return (await import('./pages/per-request.ts')).backToForm(services, req.raw, definition);
    },
  });
  route('/api/v1/f/:key/upload', {
    POST: ({ req, env }) => intake.upload(req.raw, env, req.param('key')),
    DELETE: ({ req, env }) => intake.withdrawUpload(req.raw, env, req.param('key')),
  });
  route('/api/v1/f/:key/attempt', {
    GET: ({ req, env }) => intake.attempt(req.raw, env, req.param('key')),
  });

  route('/api/v1/f/:key/view', {
    GET: async ({ req }) =>
      (await import('./pages/per-request.ts')).freshView(services, req.raw, forms.byKey(req.param('key'))),
  });

  route('/api/v1/f/:key/thanks', {
    GET: async ({ req }) =>
      (await import('./pages/per-request.ts')).endingPage(
        services,
        forms,
        req.raw,
        forms.byKey(req.param('key')),
      ),
  });

  route('/api/v1/f/:key/status', {
    GET: async ({ req }) => {
      const definition = forms.byKey(req.param('key'));
      const { locale, messages } = localise(definition, req.query('locale'));
      const refusal =
        (await whyClosed(services, definition, locale)) ??
        (await whyNotAdmitted(services, definition, keyInLink(req.raw)));
      const notice = refusal && (await noticeReply(site, refusal, messages, homeOf(req.raw, definition)));
      // Only a page names the version.
      const body = { open: !refusal, closed: notice?.text, closedHtml: req.query('version') && notice?.html };
      return jsonResponse(200, body, corsHeaders(req.raw, [definition]));
    },
  });

  route('/api/v1/form', {
    GET: async ({ req }) => {
      const { definition, key } = await forms.open(req.raw, keyInHeaders(req.raw.headers));
      const barred = whyBarred(definition, key);
      if (barred) throw barred;
      const localised = localise(definition, req.query('locale'));
      const form = (await import('../render/links.ts')).linkedForm(site, localised.form);
      const { handle: id, name, description, kind, version, locales } = form;
      const fields = describeFields(form);
      const schema = formSchema(ANSWER_TYPES, form);
      const body = {
        id,
        name,
        description,
        kind,
        version,
        locale: localised.locale,
        locales,
        fields,
        checks: describeChecks(form.checks),
        schema,
      };
      return jsonResponse(200, body, corsHeaders(req.raw, [definition]));
    },
  });

  route('/api/v1/openapi.json', {
    GET: async ({ req }) => {
      const { openApiText } = await import('../discovery/openapi.ts');
      const cors = corsHeaders(req.raw, site.definitions);
      return new Response(openApiText(site, services.settings.publicUrl), {
        headers: { 'Content-Type': 'application/json', ...API_HEADERS, ...cors },
      });
    },
  });

  route('/healthz', {
    GET: async () => {
      await store.ping().catch((error: unknown) => {
        throw storeDown(log, error);
      });
      return jsonResponse(200, { ok: true });
    },
  });

  /** A site that only takes answers never loads the owner's side. */
  function mountLazily(path: string, load: () => Promise<Pick<App, 'fetch'>>): void {
    let loading: ReturnType<typeof load> | undefined;
    app.all(path, async ({ req, env }) => (await (loading ??= load())).fetch(req.raw, env));
  }

  if (site.studio) {
    mountLazily('/studio/*', async () => (await import('../studio/app.ts')).createStudio(services));
    mountLazily('/mcp', async () => (await import('../mcp/server.ts')).createMcp(services));
  }

  app.notFound(() => problemResponse(new Refusal(404, 'The API has no such address.')));

  function refusalOf(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    log.error({ err: error }, 'A request failed');
    return new Refusal(500, 'The server failed; its log has the cause.');
  }

  function failure(error: unknown, request: Request): JsonReply {
    return problemReply(refusalOf(error), corsHeaders(request, site.definitions));
  }

  app.onError(async (error, { req }) =>
    isNavigation(req.raw) && (req.method === 'POST' || /\/(page|thanks)\/?$/.test(req.path))
      ? (await import('./pages/failure.ts')).failurePage(site, req.raw, refusalOf(error))
      : toResponse(failure(error, req.raw)),
  );
  return {
    fetch: app.fetch,
    submitJson: (request, connection, pathKey) =>
      intake.submitJson(request, connection, pathKey).catch((error: unknown) => failure(error, request)),
  };
}
