import { describe, expect, test } from 'vitest';
import type { Pool } from '../../src/engine/claims.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { cancelSubmission } from '../../src/store/places/change.ts';
import { placesOf } from '../../src/store/places/read.ts';
import { rosterOf, wouldExceed, wouldMoveUp, type RosterQuery } from '../../src/store/places/roster.ts';
import { define } from '../parity/app.ts';
import { ENGINES, openForTest, submission } from '../store/fixtures.ts';

const ODD = '100%_"é"!';
const form = define(
  'event',
  `waitlist: true
seats: size
quotas: [{ key: pairs, when: size == 2, limit: 50 }]
fields:
  - { key: size, type: number, label: Size }
  - { key: note, type: text, label: Note }
  - { key: slot, type: select, label: When, options: [{ value: am, capacity: 2 }, { value: '${ODD}', capacity: 50 }] }`,
);

async function start(url: string, all: Answers[]) {
  const store = await openForTest(url);
  await store.saveVersions([form]);
  const { db } = store;
  const id = store.formIdOf(form);
  const ids: string[] = [];
  for (const answers of all) {
    const added = await store.addSubmission(submission({ form: id, version: form.version, answers }));
    ids.push((added as { id: string }).id);
  }
  async function list(pool: Pool, query: Partial<RosterQuery> = {}) {
    const page = await rosterOf(db, id, { outcome: 'complete', pool, size: 3, ...query });
    return { ...page, numbers: page.entries.map((entry) => ids.indexOf(entry.submission.id)) };
  }
  return { db, id, ids, list };
}

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('pages go forward and back through one option, whatever other answers hold its value', async () => {
    const { list } = await start(
      await createUrl(),
      Array.from({ length: 14 }, (_, at): Answers =>
        at % 2 ? { note: ODD, size: 2 } : { slot: ODD, size: 0 },
      ),
    );
    const pool: Pool = { kind: 'option', name: 'slot', value: ODD };
    const first = await list(pool);
    const second = await list(pool, { after: first.entries.at(-1)!.seq });
    expect([first, second]).toMatchObject([
      { numbers: [0, 2, 4], hasMore: true },
      { numbers: [6, 8, 10], hasMore: true },
    ]);
    expect(await list(pool, { after: second.entries.at(-1)!.seq })).toMatchObject({
      numbers: [12],
      hasMore: false,
    });
    expect(await list(pool, { before: second.entries[0]!.seq })).toMatchObject({
      numbers: [0, 2, 4],
      hasMore: false,
    });
    expect(await list({ kind: 'quota', name: 'pairs' })).toMatchObject({ numbers: [1, 3, 5] });
  });

  test('what a cancellation is said to do is what it does, and asking changes nothing', async () => {
    const { db, id, ids, list } = await start(
      await createUrl(),
      [2, 3, 1, 1, 1].map((size) => ({ slot: 'am', size })),
    );
    const before = await placesOf(db, id);
    expect(await wouldMoveUp(db, id, ids[0]!)).toEqual([ids[2], ids[3]]);
    expect(await wouldExceed(db, id, ids[1]!)).toMatchObject([{ value: 'am', amount: 3, left: 0 }]);
    expect(await placesOf(db, id)).toEqual(before);

    await cancelSubmission(db, id, ids[0]!);
    expect(await list({ kind: 'form' })).toMatchObject({ numbers: [2, 3] });
    expect(await list({ kind: 'form' }, { outcome: 'waiting' })).toMatchObject({ numbers: [1, 4] });
  });
});
