import { beforeAll, describe, expect, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import type { Store } from '../../src/store/store.ts';
import { intake, postForm, postJson } from '../api/fixture.ts';
import { afterFile } from '../support/files.ts';
import type { TestServer } from '../support/server.ts';
import { ENGINES, LIMITED, newStore, serve, submit, tally } from './fixture.ts';

const RIVALS = 16;
const ROUNDS = 10;

describe.each(ENGINES)('two instances on one %s store', (engine) => {
  let first: TestServer, second: TestServer, store: Store;

  beforeAll(async () => {
    const databaseUrl = await newStore(engine);
    // They start together, and so race for the migrations too.
    [first, second] = await Promise.all([serve({ databaseUrl }), serve({ databaseUrl })]);
    store = await openStore(databaseUrl);
    afterFile(() => store.close());
    // With connections open and code loaded, neither has a head start.
    await race((server) => submit(server, 'rich', { who: 'Early' }));
  });

  const race = (send: (server: TestServer, rival: number) => ReturnType<typeof submit>) =>
    Promise.all(Array.from({ length: RIVALS }, (_, rival) => send(rival % 2 ? first : second, rival)));

  const idsIn = (records: { id?: string }[]) => records.flatMap(({ id }) => id ?? []).sort();

  const storedIds = async (form: string) =>
    idsIn(await store.db.selectFrom('submissions').select('id').where('form', '=', form).execute());

  test('one idempotency key stores one submission', async () => {
    const winners = [];
    for (let round = 0; round < ROUNDS; round++) {
      const same = await race((server) =>
        submit(server, 'note', { who: 'Same' }, { 'Idempotency-Key': `same-${round}` }),
      );
      expect(tally(same)).toEqual({ 201: 1, 200: RIVALS - 1 });
      expect(new Set(idsIn(same)).size).toBe(1);
      const different = await race((server, rival) =>
        submit(server, 'note', { who: `Rival ${rival}` }, { 'Idempotency-Key': `different-${round}` }),
      );
      expect(tally(different)).toEqual({ 201: 1, 422: RIVALS - 1 });
      winners.push(same[0]!, ...different);
    }
    expect(await storedIds('note')).toEqual(idsIn(winners));
  });

  if (engine === 'PostgreSQL') {
    test('a double click with no cookie is stored once, whichever instance each half reaches', async () => {
      const before = (await storedIds('rich')).length;
      const added = async () => (await storedIds('rich')).length - before;
      const headers = { 'User-Agent': 'no cookies' };
      const click = (server: TestServer) => postForm(intake(server, 'rich'), 'who=Twice', headers);
      const viewForm = (server: TestServer) => fetch(`${server.url}/api/v1/f/rich/attempt`, { headers });
      for (let person = 1; person <= ROUNDS; person++) {
        await viewForm(person % 2 ? first : second);
        expect(tally(await race(click))).toEqual({ 303: RIVALS });
        expect(await added()).toBe(person);
      }

      await viewForm(first);
      await click(first);
      const scripted = await postJson(
        intake(second, 'rich', '?channel=page&version=v'),
        { who: 'Twice' },
        { ...headers, 'Idempotency-Key': 'island' },
      );
      expect([scripted.status, await added()]).toEqual([200, ROUNDS + 1]);
    });
  }

  test('one invitation admits one person', async () => {
    const { stdout } = await first.cli(['invite', 'create', 'invited', '--count', String(ROUNDS)]);
    const winners = [];
    for (const link of stdout.trim().split('\n')) {
      const key = new URL(link).searchParams.get('_key')!;
      const replies = await race((server, rival) => submit(server, key, { who: `Rival ${rival}` }));
      expect(tally(replies)).toEqual({ 201: 1, 403: RIVALS - 1 });
      winners.push(...idsIn(replies));
    }
    expect(winners).toHaveLength(ROUNDS);
    expect(await storedIds('invited')).toEqual(winners.sort());
  });

  test.each(LIMITED)('the last place in %s goes to one person', async (handle) => {
    const early = await submit(first, handle, { who: 'Early' });
    const replies = await race((server, rival) => submit(server, handle, { who: `Rival ${rival}` }));
    expect(tally(replies)).toEqual({ 201: 1, 403: RIVALS - 1 });
    expect(await storedIds(handle)).toEqual(idsIn([early, ...replies]));
  });
});
