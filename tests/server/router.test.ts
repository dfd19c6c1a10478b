import { RegExpRouter } from 'hono/router/reg-exp-router';
import { expect, test } from 'vitest';
import type { Site } from '../../src/config/site.ts';
import { routesOf } from '../../src/http/routes.ts';

// Hono falls back on a slower router in silence, and then every submission pays.
test('Hono’s fast router takes the whole table of routes', () => {
  const router = new RegExpRouter<string>();
  for (const { path, routedAs = path } of routesOf({ studio: true } as Site))
    router.add('ALL', routedAs, path);
  const [matches] = router.match('GET', '/_askwell/pictures/a.png');
  expect(matches.map(([path]) => path)).toEqual(['/_askwell/pictures/:file']);
});
