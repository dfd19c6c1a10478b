import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import type { Page } from 'playwright-core';
import { DOC_FILES } from '../customising/examples.ts';
import { page, survey } from '../integration/sites.ts';
import { afterFile } from '../support/files.ts';
import { freePort } from '../support/ports.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const LAYOUT = 'src/layouts/Survey.astro';
const CSP = { security: { csp: { directives: ["default-src 'self'"] } } };

function definitions(origin: string) {
  const listed = `origins: [${origin}]`;
  return {
    'content/surveys/note.yaml': survey('Note', listed),
    'content/surveys/away.yaml': survey('Away', `${listed}\nthanks: [{ redirect: /site/done/ }]`),
    'content/surveys/kept.yaml': survey('Kept', `${listed}\neditable: true\nresume: true`),
    'content/surveys/unlisted.yaml': survey('Unlisted'),
    'content/surveys/members.yaml': survey('Members', `${listed}\naccess: key`),
    'content/surveys/late.yaml': survey('Late', `${listed}\ncloses: 2001-01-01T00:00:00Z`),
    'content/surveys/study.yaml': `name: Study
${listed}
funnel: true
screenOut: [{ when: age < 18, redirect: '/site/done/?pid={{ pid }}' }]
pages:
  - { key: you, fields: [{ key: age, type: number, label: Age }, { key: pid, type: hidden }] }
  - { key: more, fields: [{ key: view, type: text, label: View, required: true }] }
`,
    'content/surveys/arms.yaml': `name: Arms
${listed}
fields:
  - { key: arm, type: assign, options: [a, b] }
  - { key: note, type: text, label: 'Your note on {{ arm }}' }
`,
    'content/surveys/trip.yaml': `name: Trip
${listed}
locales: [en, pt]
description: See our [terms](/site/done/).
pages:
  - fields:
      - { key: source, type: hidden }
      - { key: city, type: text, label: City, required: true }
      - { key: why, type: text, label: Why, when: city == 'Faro' }
      - { key: ticket, type: file, label: Ticket }
  - fields:
      - { key: note, type: text, label: Your note, required: true }
`,
  };
}

/** The same definitions on a file server that sends no headers, and on an Askwell server that is another site. */
export async function startHosts({ hasLayout = false } = {}) {
  const [filesPort, serverPort] = [await freePort(), await freePort()];
  const origin = `http://localhost:${filesPort}`;
  const endpoint = `http://127.0.0.1:${serverPort}/forms`;
  const files = {
    ...definitions(origin),
    ...(hasLayout && { [LAYOUT]: DOC_FILES[LAYOUT] }),
    'src/pages/embedded.astro': page('<Survey id="trip" />'),
    'src/pages/plain.astro': page('<Survey id="note" />'),
    'src/pages/done.astro': page('Done'),
    // Playwright turns scripts off too late in another site's frame, so the sandbox does it.
    'public/framed.html': `<!doctype html><title>Framed</title><iframe sandbox="allow-forms allow-same-origin" width="600" height="600" src="${endpoint}/f/note"></iframe>`,
  };
  const layout = hasLayout ? `./${LAYOUT}` : undefined;
  const directives = ["default-src 'self'", `connect-src ${new URL(endpoint).origin}`];
  if (hasLayout) directives.push(`img-src ${new URL(endpoint).origin}`);
  const [site, serverSite] = await Promise.all([
    buildSite({
      name: 'static',
      adapter: false,
      files,
      options: { endpoint: `${endpoint}/`, layout },
      config: { site: origin, base: '/site', trailingSlash: 'always', security: { csp: { directives } } },
    }),
    buildSite({
      name: 'endpoint',
      files,
      options: { studio: false, layout },
      config: { base: '/forms', ...CSP },
    }),
  ]);
  const server = await startServer(serverSite, { port: serverPort });

  const delay = { ms: 0 };
  const app = new Hono()
    .use((_, next) => sleep(delay.ms).then(next))
    .use(
      serveStatic({ root: join(site.dir, 'dist'), rewriteRequestPath: (path) => path.replace('/site', '') }),
    );
  const fileServer = serve({
    fetch: app.fetch,
    hostname: '127.0.0.1',
    port: filesPort,
    overrideGlobalObjects: false,
  });
  afterFile(() => void fileServer.close());
  return { site, server, origin, home: `${origin}/site`, endpoint, delay };
}

/** The origins that a page asks, and what its Content-Security-Policy blocks. */
export function watch(tab: Page) {
  const seen = { origins: new Set<string>(), violations: [] as string[] };
  tab.on('request', (request) => seen.origins.add(new URL(request.url()).origin));
  tab.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) seen.violations.push(message.text());
  });
  return seen;
}
