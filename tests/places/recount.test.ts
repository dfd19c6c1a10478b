import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { inTransaction } from '../../src/store/db.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { saveDefinition } from '../../src/store/forms/versions.ts';
import { admitSubmission, cancelSubmission, changeAnswers } from '../../src/store/places/change.ts';
import { openLedger } from '../../src/store/places/ledger.ts';
import { placesOf } from '../../src/store/places/read.ts';
import { countsByOutcome, noOutcomes } from '../../src/store/submissions/by-outcome.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { define } from '../parity/app.ts';
import { ENGINES, openForTest, readAll, submission } from '../store/fixtures.ts';

const OWNER = { id: 'owner', name: 'Owner' };
const SLOTS = ['am', 'pm'];
const RUNS = Number(process.env.ASKWELL_PLACE_RUNS ?? 12);

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 4 });
const rules = fc.record({
  limit: maybe(fc.integer({ min: 3, max: 8 })),
  am: maybe(fc.nat(4)),
  pm: fc.integer({ min: 1, max: 5 }),
  young: maybe(fc.nat(3)),
  hasSeats: fc.boolean(),
  isUnique: fc.boolean(),
  waitlist: fc.constantFrom(true, true, false),
});
const answers = fc.record({
  email: fc.constantFrom(...'abcdefghijklABC').map((name) => `${name}@example.org`),
  slot: fc.constantFrom(...SLOTS),
  age: fc.constantFrom(20, 50, 60),
  guests: fc.constantFrom(0, 0, 1, 2),
});
const someone = fc.nat(50);
const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.tuple(fc.constant('submit'), fc.array(answers, { minLength: 1, maxLength: 4 })),
  },
  { weight: 3, arbitrary: fc.tuple(fc.constant('edit'), someone, answers) },
  {
    weight: 8,
    arbitrary: fc.tuple(fc.constantFrom('cancel', 'delete', 'spam', 'restore', 'restore', 'admit'), someone),
  },
  { weight: 2, arbitrary: fc.tuple(fc.constant('publish'), rules) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('expire', 'move'), fc.nat(2)) },
);

function formOf(handle, workspace, { limit, am, pm, young, hasSeats, isUnique, waitlist }) {
  return define(
    handle,
    `workspace: ${workspace}
limit: ${limit ?? ''}
seats: ${hasSeats ? '1 + guests' : ''}
waitlist: ${waitlist}
quotas: [${young === undefined ? '' : `{ key: young, when: age < 30, limit: ${young} }`}]
fields:
  - { key: email, type: email, label: Email, unique: ${isUnique} }
  - { key: slot, type: select, label: Slot, options: [{ value: am, capacity: ${am ?? ''} }, { value: pm, capacity: ${pm} }] }
  - { key: age, type: number, label: Age }
  - { key: guests, type: number, label: Guests }`,
  );
}

/** Each limit, with what a response takes of it. It shares no code with the ledger. */
function poolsOf(rule) {
  const seats = ({ guests }) => (rule.hasSeats ? 1 + guests : 1);
  return [
    { name: 'limit', limit: rule.limit, takes: seats },
    ...SLOTS.map((name) => ({
      name,
      limit: rule[name],
      takes: (given) => (given.slot === name ? seats(given) : 0),
    })),
    { name: 'young', limit: rule.young, takes: ({ age }) => Number(age < 30) },
  ].filter(({ limit }) => limit !== undefined);
}

function recount(rows, rule) {
  const having = (outcome) => rows.filter((row) => row.outcome === outcome && row.status !== 'spam');
  return poolsOf(rule).map(({ name, limit, takes }) => ({
    name,
    limit,
    taken: having('complete').reduce((sum, row) => sum + takes(row.answers), 0),
    waiting: having('waiting').filter((row) => takes(row.answers) > 0).length,
  }));
}

const standing = (rows) =>
  rows.filter(({ outcome, status }) => status !== 'spam' && /complete|waiting/.test(outcome));
const addressOf = ({ answers }) => answers.email.toLowerCase();
const doublesIn = (rows) => standing(rows).length - new Set(standing(rows).map(addressOf)).size;

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('after any change the counts equal a recount, nothing is oversold, and nobody waits for a free place', async () => {
    const store = await openForTest(await createUrl());
    const { db } = store;
    const services = { store, files: {}, log: { info() {} } };
    const seen = new Set();
    let runs = 0;

    async function walk(firstRule, steps) {
      const handle = `form-${runs++}`;
      let [rule, workspace, form, rows] = [firstRule, 'first', '', []];
      async function publish() {
        const definition = formOf(handle, workspace, rule);
        await store.saveVersions([definition]);
        form = store.formIdOf(definition);
      }
      const pick = (number, among = rows) => among[number % among.length]?.id ?? 'none';
      const actions = {
        submit: (batch) =>
          Promise.all(batch.map((answers) => store.addSubmission(submission({ form, answers })))),
        edit: (who, answers) =>
          changeAnswers(db, form, pick(who), { version: 'v1', locale: 'en', notShown: '', answers }),
        cancel: (who) => cancelSubmission(db, form, pick(who)),
        admit: (who) => admitSubmission(db, form, pick(who), OWNER),
        delete: (who) => deleteSubmissions(services, form, [pick(who), pick(who + 1)]),
        spam: (who) => setStatus(db, form, [pick(who), pick(who + 2)], 'spam', OWNER),
        restore: (who) =>
          setStatus(
            db,
            form,
            [
              pick(
                who,
                rows.filter(({ status }) => status === 'spam'),
              ),
            ],
            'new',
            OWNER,
          ),
        expire: (who) => deleteExpired(services, new Date(rows[who]?.submittedAt ?? 0)),
        publish: (next) => ((rule = next), publish()),
        async move() {
          const source = (await formsWithHandle(db, handle)).find(({ id }) => id === form);
          workspace = workspace === 'first' ? 'second' : 'first';
          await publish();
          await Array.fromAsync(moveForm(db, source, workspace));
        },
      };

      await publish();
      for (const [action, ...args] of steps) {
        const earlier = { counts: recount(rows, rule), doubles: doublesIn(rows) };
        await actions[action](...args);
        rows = await readAll(store, form);
        for (const { outcome } of rows) seen.add(outcome);

        const byOutcome = noOutcomes();
        for (const { status, outcome } of rows) if (status !== 'spam') byOutcome[outcome] += 1;
        expect(await countsByOutcome(db, form)).toEqual(byOutcome);

        const counts = recount(rows, rule);
        const { limit, options, quotas } = await placesOf(db, form);
        const ledger = [...(limit ? [limit] : []), ...options, ...quotas];
        expect(ledger.map(({ limit, taken, waiting }) => ({ limit, taken, waiting }))).toEqual(
          counts.map(({ name, ...count }) => count),
        );

        const uniques = await db
          .selectFrom('place_counts')
          .select('taken')
          .where('form', '=', form)
          .where('pool', 'like', 'unique%')
          .execute();
        const held = rule.isUnique ? [...Map.groupBy(standing(rows), addressOf).values()] : [];
        expect(uniques.map(({ taken }) => taken).sort()).toEqual(held.map(({ length }) => length).sort());

        const fits = (row) =>
          poolsOf(rule).every(
            ({ limit, takes }, at) => !takes(row.answers) || counts[at].taken + takes(row.answers) <= limit,
          );
        expect(standing(rows).filter((row) => row.outcome === 'waiting' && fits(row))).toEqual([]);

        if (action === 'publish') continue;
        if (rule.isUnique) expect(doublesIn(rows)).toBeLessThanOrEqual(earlier.doubles);
        for (const [at, { name, limit, taken }] of counts.entries()) {
          const isOwnersChoice =
            action === 'admit' || (action === 'restore' && name === 'limit' && !rule.waitlist);
          if (!isOwnersChoice) expect(taken).toBeLessThanOrEqual(Math.max(limit, earlier.counts[at].taken));
        }
      }
    }

    const steps = fc.array(step, { minLength: 30, maxLength: 40 });
    await fc.assert(fc.asyncProperty(rules, steps, walk), { seed: 14, numRuns: RUNS, endOnFailure: true });
    expect(seen).toEqual(new Set(['complete', 'waiting', 'over_quota', 'cancelled']));
    const moves = await db
      .selectFrom('submission_events')
      .select('seq')
      .where('change', '=', 'moved_up')
      .execute();
    expect(moves.length).toBeGreaterThan(0);
  }, 600_000);

  test('while a large form is counted anew, other forms go on, and its own posts and deletions stay exact', async () => {
    const store = await openForTest(await createUrl());
    const { db } = store;
    const add = (number, form = 'large') =>
      store.addSubmission(submission({ form, answers: { email: `${number}@example.org`, slot: 'pm' } }));
    const stored = await Promise.all(Array.from({ length: 9000 }, (_, number) => add(number)));
    const definition = formOf('large', 'default', {
      pm: 8999,
      isUnique: true,
      hasSeats: false,
      waitlist: false,
    });
    // As after `askwell publish`, or a kill: nobody is counting on.
    await inTransaction(db, (transaction) => saveDefinition(transaction, definition));

    expect((await add(0, 'other')).kind).toBe('stored');
    await deleteSubmissions({ store }, 'large', [stored[0].id, stored[8999].id]);
    expect((await openLedger(db, 'large')).countedTo).toBeLessThan(8999);
    const results = await Promise.all([add(8998), add(0), add(8999)]);
    expect(results.map(({ kind, shortfall }) => shortfall?.[0].kind ?? kind)).toEqual([
      'unique',
      'stored',
      'option',
    ]);
    expect((await placesOf(db, 'large')).options).toMatchObject([{ taken: 8999 }]);
  });
});
