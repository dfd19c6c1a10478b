import { expect, test } from 'vitest';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { listKeys } from '../../src/store/form-keys.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { define, startApp } from '../parity/app.ts';
import { ENGINES, openForTest } from '../store/fixtures.ts';

const PANEL = define('panel', 'access: invite\nfields: [{ key: word, type: text, label: Word }]');

test.each(ENGINES)('an invitation does not outlive its submission ($name)', async ({ createUrl }) => {
  const { services, postJson } = await startApp([PANEL]);
  const store = (services.store = await openForTest(await createUrl()));
  await store.saveVersions([PANEL]);
  const [used, unused] = await issueKeys(store.db, 'panel', 'invite', ['used', 'unused']);
  expect((await postJson(used!.secret, { word: 'first' })).status).toBe(201);

  await deleteExpired(services, new Date(Date.now() + 60_000));
  expect(await store.countSubmissions('panel')).toBe(0);
  expect(await listKeys(store.db, 'panel', 'invite')).toMatchObject([{ label: 'unused' }]);
  expect((await postJson(used!.secret, { word: 'second' })).status).toBe(401);
  expect((await postJson(unused!.secret, { word: 'third' })).status).toBe(201);
});
