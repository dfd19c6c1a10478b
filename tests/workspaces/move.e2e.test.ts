import { describe, expect, test } from 'vitest';
import { addDestination } from '../../src/delivery/destinations.ts';
import { listDestinations } from '../../src/store/deliveries/destinations.ts';
import { listDeliveries } from '../../src/store/deliveries/log.ts';
import { inviteKey, listKeys } from '../../src/store/form-keys.ts';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { scanSubmissions } from '../../src/results/scan.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { readSettings } from '../../src/config/settings.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import type { FormId } from '../../src/store/forms/id.ts';
import { holdingsOf } from '../../src/store/holdings.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import type { NewSubmission } from '../../src/store/submissions/rows.ts';
import type { Store } from '../../src/store/store.ts';
import { folderStorage } from '../../src/store/files/folder-storage.ts';
import {
  definition,
  ENGINES,
  openForTest,
  readAll,
  scratchFolder,
  sqliteUrl,
  submission,
} from '../store/fixtures.ts';
import { run } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { ensureLibrary } from '../support/site.ts';

const NOTHING = { submission: 0, destination: 0, key: 0, invitation: 0 };

/** As a deploy of `meetup` in that workspace does. */
async function serveIn(store: Store, workspace: string) {
  const form = { ...definition(`of-${workspace}`), workspace };
  await store.saveVersions([form]);
  const id = store.formIdOf(form);
  const add = (count: number, change: (index: number) => Partial<NewSubmission> = () => ({})) =>
    Promise.all(
      Array.from({ length: count }, (_, index) =>
        store.addSubmission(submission({ form: id, version: form.version, ...change(index) })),
      ),
    );
  return { id, add };
}

async function startMove(store: Store, from: FormId, to: string) {
  const source = (await formsWithHandle(store.db, 'meetup')).find(({ id }) => id === from)!;
  return moveForm(store.db, source, to);
}

const move = async (...args: Parameters<typeof startMove>) => Array.fromAsync(await startMove(...args));

describe.each(ENGINES)('on $name', ({ createUrl }) => {
  test('a move that is cut short loses nothing, frees no invitation, and is finished by the next', async () => {
    const store = await openForTest(await createUrl());
    const sales = await serveIn(store, 'sales');
    const invites = await issueKeys(store.db, sales.id, 'invite', Array(1200).fill(''));
    await sales.add(600, (index) => ({
      status: index % 3 ? 'new' : 'spam',
      idempotency: { key: inviteKey(invites[index]!.id), digest: 'same' },
    }));
    const events = await serveIn(store, 'events');
    await events.add(5);
    const ids = [...(await readAll(store, sales.id)), ...(await readAll(store, events.id))].map(
      ({ id }) => id,
    );

    await (await startMove(store, sales.id, 'events')).next();
    const parts = [await readAll(store, sales.id), await readAll(store, events.id)];
    expect(parts.map(({ length }) => length)).toEqual([100, 505]);
    const all = [
      ...(await listKeys(store.db, sales.id, 'invite')),
      ...(await listKeys(store.db, events.id, 'invite')),
    ];
    expect(all.filter(({ usedAt }) => usedAt)).toHaveLength(600);

    await move(store, sales.id, 'events');
    expect((await readAll(store, events.id)).map(({ id }) => id)).toEqual(ids);
    expect(await holdingsOf(store.db, sales.id)).toEqual(NOTHING);
    expect(await holdingsOf(store.db, events.id)).toEqual({ ...NOTHING, submission: 605, invitation: 1200 });
    expect(await store.countSubmissions(events.id)).toBe(405);
    expect(await store.listVersions(events.id)).toMatchObject([
      { version: 'of-events', workspace: 'events' },
      { version: 'of-sales', workspace: 'events' },
    ]);
  });

  test('an address that both have is delivered to once, and keeps what it is owed', async () => {
    const store = await openForTest(await createUrl());
    const hook = (form: FormId) =>
      addDestination(store.db, readSettings({}), {
        form,
        kind: 'webhook',
        target: 'https://example.org/hook',
      });
    const sales = await serveIn(store, 'sales');
    await hook(sales.id);
    await sales.add(520);
    const events = await serveIn(store, 'events');
    const kept = await hook(events.id);
    await move(store, sales.id, 'events');
    await events.add(1);
    expect(await listDestinations(store.db, events.id)).toMatchObject([{ id: kept.id, secret: kept.secret }]);
    const owed = await listDeliveries(store.db, events.id, { limit: 2000, state: 'pending' });
    expect(owed.map((each) => each.destination_id)).toEqual(Array(521).fill(kept.id));
  });

  test('a reader by date finds what was moved in, and one that overlaps a move fails', async () => {
    const store = await openForTest(await createUrl());
    const sales = await serveIn(store, 'sales');
    await sales.add(3);
    await store.db.updateTable('submissions').set({ submitted_at: '2020-01-01T00:00:00.000Z' }).execute();
    const events = await serveIn(store, 'events');
    await events.add(1001);
    const early = async () =>
      (await Array.fromAsync(scanSubmissions(store.reports, events.id, { to: '2020-12-31' }))).flat();
    expect(await early()).toHaveLength(0);
    const reading = scanSubmissions(store.reports, sales.id, {}, { batchSize: 1 });
    await reading.next();
    await move(store, sales.id, 'events');
    await expect(Array.fromAsync(reading)).rejects.toThrow('moved');
    expect(await early()).toHaveLength(3);
  });

  test('retention reaches what an earlier workspace keeps', async () => {
    const store = await openForTest(await createUrl());
    const forms = [await serveIn(store, 'sales'), await serveIn(store, 'events')];
    for (const form of forms) await form.add(2);
    const log = { info() {}, warn() {}, error() {} };
    await deleteExpired({ store, files: folderStorage(scratchFolder()), log }, new Date(Date.now() + 60_000));
    for (const { id } of forms) expect(await holdingsOf(store.db, id)).toEqual(NOTHING);
  });
});

test('the command never guesses, and says what is left to do', { timeout: 240_000 }, async () => {
  await ensureLibrary();
  const url = sqliteUrl();
  const store = await openForTest(url);
  const cli = (...args: string[]) =>
    run(process.execPath, [CLI, 'move', ...args], {
      cwd: scratchFolder(),
      env: { ASKWELL_DATABASE_URL: url },
    });
  const [research, sales] = [await serveIn(store, 'research'), await serveIn(store, 'sales')];
  await research.add(1);
  await sales.add(2);

  const refusals = {
    'meetup --to events': '"sales" has 2 submissions; "research" has 1 submission. Nothing was moved',
    'meetpu --to events': 'Unknown form "meetpu". The forms are: meetup.',
    'meetup --to a/b': 'cannot name a workspace',
    'meetup --to events --from legal': 'The workspace "legal" has no form "meetup"',
    'meetup --to sales --from sales': 'the same workspace',
    'meetup --to slaes --from research':
      'meetup is in "sales" now, and "slaes" has no owner. Nothing was moved',
  };
  for (const [line, message] of Object.entries(refusals))
    expect(await cli(...line.split(' '))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });

  const moved = await cli('meetup', '--to', 'events', '--from', 'sales');
  expect(moved.stdout).toBe('Moved meetup from "sales" to "events": 2 submissions.\n');
  expect(moved.stderr).toMatch(/Until its file has "workspace: events"[^]*"events" has no owner/);
  expect(await readAll(store, research.id)).toHaveLength(1);

  // A server that still has the old file goes on.
  await sales.add(1);
  await cli('meetup', '--to', 'events', '--from', 'sales');
  await cli('meetup', '--to', 'events');
  expect(await readAll(store, (await serveIn(store, 'events')).id)).toHaveLength(4);
  expect(await cli('meetup', '--to', 'events')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Nothing to move/),
  });
});
