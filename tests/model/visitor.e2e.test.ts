/**
 * Random visits to a form in Chromium. What is stored must be what the screen last showed, once, and the next
 * person must see none of it.
 *
 * ASKWELL_MODEL_SEEDS=1-50    more walks, or one again (`7`); choose a browser's settings with `-t`
 * ASKWELL_MODEL_SHORTEN=1     cuts a failing walk down to the steps that matter
 * ASKWELL_MODEL_STEPS='…'     takes the steps that a failure printed, in place of the seed's
 * ASKWELL_MODEL_PATIENCE=2000 how many milliseconds a wrong screen has to come right; less makes shortening quicker
 */
import type { Browser } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { startLine } from '../support/line.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { modelSite, type Layout } from './forms.ts';
import { Visit } from './visit.ts';
import { replay, shorten, walk, WalkFailure, type Step } from './walk.ts';

const { ASKWELL_MODEL_SEEDS = '1', ASKWELL_MODEL_SHORTEN, ASKWELL_MODEL_STEPS } = process.env;
const [first, last = first] = ASKWELL_MODEL_SEEDS.split('-').map(Number) as [number, number?];
const SEEDS = Array.from({ length: last - first + 1 }, (_, index) => first + index);
if (SEEDS.length === 0) throw new Error('ASKWELL_MODEL_SEEDS is a number, or a range such as 1-50.');

let server: TestServer;

beforeAll(async () => {
  server = await startServer(await modelSite(), { env: { ASKWELL_RATE_LIMIT: 'off' } });
});

describe.each(['on', 'off'])('cache %s', (cache) => {
  let browser: Browser;

  beforeAll(async () => {
    browser = await launchBrowser({ backForwardCache: cache === 'on' });
    return () => browser.close();
  });

  async function onNewDevice(layout: Layout, scripts: boolean, act: (visit: Visit) => Promise<unknown>) {
    await using context = await browser.newContext({ javaScriptEnabled: scripts });
    const visit = new Visit({ server, line: await startLine(server), context, layout, scripts });
    await visit.start();
    await act(visit);
    return visit;
  }

  describe.each(['on', 'off'])('scripts %s', (scripts) => {
    describe.each(['paged', 'single'] as const)('%s', (layout) => {
      const visiting = (act: (visit: Visit) => Promise<unknown>) =>
        onNewDevice(layout, scripts === 'on', act);
      const replaying = (steps: Step[]) => visiting((visit) => replay(visit, steps));

      test.each(SEEDS)('seed %i', { timeout: 0 }, async (seed) => {
        try {
          if (ASKWELL_MODEL_STEPS) return await replaying(ASKWELL_MODEL_STEPS.split(',') as Step[]);
          const { tabs } = await visiting((visit) => walk(visit, `${seed} ${cache} ${scripts} ${layout}`));
          const usedCache = tabs.some(({ heard }) => heard.restored > 0);
          // Not every walk goes back to a page that can be cached, but the first seed's do.
          if (cache === 'off' || seed === 1)
            expect(usedCache, 'a page came from the cache').toBe(cache === 'on');
        } catch (error) {
          throw ASKWELL_MODEL_SHORTEN && error instanceof WalkFailure
            ? await shorten(error, replaying)
            : error;
        }
      });
    });
  });
});
