import { expect, test } from 'vitest';
import { startPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { caller, times } from './api.ts';
import { tally } from './forms.ts';
import { experimentsSite } from './site.ts';

test('two instances keep the conditions level, and let a start serve once', async () => {
  const [site, databaseUrl] = await Promise.all([
    experimentsSite(),
    startPostgres().then((each) => each.createDatabase()),
  ]);
  const servers = await times(2, () => startServer(site, { databaseUrl }));
  const apis = servers.map(({ url }) => caller({ send: (path, init) => fetch(url + path, init) }, 'framing'));
  const api = (index: number) => apis[index % 2]!;

  const starts = await times(60, (index) => api(index).start());
  expect(tally(starts.map(({ answers }) => answers.arm))).toEqual({ gain: 20, loss: 20, placebo: 20 });
  const [twice] = await Promise.all([
    times(120, (index) =>
      api(index).submit({ who: `${index}` }, `start=${starts[index >> 1].start}`, `key-${index}`),
    ),
    times(30, (index) => api(index).submit({ who: 'No start' })),
  ]);
  expect(tally(twice.map(({ status }) => status))).toEqual({ 201: 60, 409: 60 });
  const stored = await servers[0]!.submissions('framing');
  expect(tally(stored.map(({ answers }) => answers.arm))).toEqual({ gain: 30, loss: 30, placebo: 30 });
});
