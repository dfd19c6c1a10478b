// Whatever has happened to a form's rows and its index, every figure equals a count that uses neither blocks nor expressions.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/engine/judge.ts';
import { recordNotShown } from '../../src/engine/not-shown.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { indexForm } from '../../src/results/blocks/indexer.ts';
import { countMatching } from '../../src/results/count.ts';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { scanSubmissions } from '../../src/results/scan.ts';
import { summarise } from '../../src/results/summary/summarise.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { cancelSubmission, changeAnswers } from '../../src/store/places/change.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { insertNote } from '../../src/store/submissions/timeline.ts';
import { define } from '../parity/app.ts';
import { ENGINES, openForTest, readAll, submission } from '../store/fixtures.ts';

const OWNER = { id: 'owner', name: 'Owner' };
const RUNS = Number(process.env.ASKWELL_RECOUNT_RUNS ?? 6);
const TEAS = ['green', 'black', 'mint'];

/** Each edition has another label, and only the even ones ask for an age. */
const formOf = (handle, workspace, edition) =>
  define(
    handle,
    `workspace: ${workspace}
fields:
  - { key: score, type: scale, label: Score ${edition}, min: 1, max: 5 }
  - { key: why, type: textarea, label: Why, when: score <= 2 }
  - { key: teas, type: multiselect, label: Teas, options: [green, black, { value: mint, label: No caffeine }] }
  - { key: guests, type: repeat, label: Guests, fields: [{ key: years, type: number, label: Years }] }
  ${edition % 2 === 0 ? '- { key: age, type: number, label: Age }' : ''}`,
  );

const has = (text, part) => !!text?.includes(part);

/** Each with what it means, in plain code. */
const FILTERS = [
  [{}, () => true],
  [{ channel: 'page' }, (row) => row.channel === 'page'],
  [{ where: 'score <= 2 and answered(why)' }, ({ answers }) => answers.score <= 2 && !!answers.why],
  [{ where: "'mint' in teas or age > 40" }, ({ answers }) => has(answers.teas, 'mint') || answers.age > 40],
  [{ where: 'not answered(age)' }, ({ answers }) => answers.age === undefined],
  [{ where: 'count(guests) >= 2' }, ({ answers }) => answers.guests?.length >= 2],
  [
    { field: 'guests.years', value: '7' },
    ({ answers }) => !!answers.guests?.some(({ years }) => years === 7),
  ],
  [{ value: 'green' }, ({ answers }) => has(answers.teas, 'green')],
  [{ search: 'cafe' }, ({ answers, notes }) => has(answers.why, 'Café') || has(notes, 'café')],
  [{ search: '茶' }, ({ answers }) => has(answers.why, '茶')],
  [{ search: '"too cold"' }, ({ answers }) => has(answers.why, 'too cold')],
  [
    { search: 'caffeine', where: 'score > 1' },
    ({ answers }) => has(answers.teas, 'mint') && answers.score > 1,
  ],
];

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 4 });
const input = fc.record({
  score: maybe(fc.integer({ min: 1, max: 5 })),
  why: maybe(fc.constantFrom('Café too cold', 'cold too', 'お茶がない')),
  teas: fc.subarray(TEAS),
  guests: fc.array(fc.record({ years: fc.constantFrom(7, 30.5) }), { maxLength: 3 }),
  age: maybe(fc.constantFrom(20, 41, 67)),
});
const arrival = fc.record({ input, channel: fc.constantFrom('page', 'api') });
const someone = fc.nat(60);
const action = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(fc.constant('submit'), fc.array(arrival, { minLength: 1, maxLength: 6 })),
  },
  { weight: 2, arbitrary: fc.tuple(fc.constant('edit'), someone, input) },
  {
    weight: 6,
    arbitrary: fc.tuple(
      fc.constantFrom('delete', 'deleteLast', 'spam', 'restore', 'cancel', 'note'),
      someone,
    ),
  },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('publish', 'publish', 'move')) },
);
const step = fc.record({
  action,
  /** The rows of a block, if the form is indexed before the action. */
  mostRows: maybe(fc.integer({ min: 1, max: 9 })),
  /** Whether that is still going on while the action is taken. */
  isRace: fc.boolean(),
  filter: fc.nat(FILTERS.length - 1),
});

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function recount(rows) {
  const all = rows.map(({ answers }) => answers);
  const count = (passes) => all.filter(passes).length;
  const years = all.flatMap(({ guests = [] }) => guests.map((guest) => guest.years));
  return {
    total: rows.length,
    scores: [1, 2, 3, 4, 5].map((point) => count(({ score }) => score === point)),
    why: [count(({ score }) => score <= 2), count(({ why }) => why)],
    teas: TEAS.map((tea) => count(({ teas }) => has(teas, tea))),
    years: sum(years),
    ages: sum(all.map(({ age = 0 }) => age)),
  };
}

function figuresOf(total, questions) {
  const { score, why, teas, age, 'guests.years': years } = questions;
  return {
    total,
    scores: score.bars.map(({ count }) => count),
    why: [why.shown, why.answered],
    teas: teas.bars.map(({ count }) => count),
    years: years.statistics?.sum ?? 0,
    ages: age?.statistics?.sum ?? 0,
  };
}

async function expectRecount(store, form, rows, [filter, passes]) {
  const matching = rows.filter((row) => row.status !== 'spam' && passes(row));
  const ids = matching.map(({ id }) => id);
  for (const order of ['oldest', 'newest']) {
    const found = await Array.fromAsync(
      scanSubmissions(store.reports, form.id, filter, { order, batchSize: 3 }),
    );
    expect(found.flat().map(({ submission }) => submission.id)).toEqual(
      order === 'oldest' ? ids : ids.toReversed(),
    );
  }
  expect(await countMatching(store, form.id, filter)).toBe(ids.length);

  const complete = matching.filter(({ outcome }) => outcome === 'complete');
  const { total, outcomes, questions, split } = await summarise(store, form, filter, { by: 'teas' });
  const byKey = (pick) => Object.fromEntries(questions.map((question) => [question.key, pick(question)]));
  expect(
    figuresOf(
      total,
      byKey((question) => question),
    ),
  ).toEqual(recount(complete));
  expect(outcomes.cancelled).toBe(matching.length - complete.length);
  for (const [at, group] of split.groups.entries()) {
    const isIn = ({ answers }) => (group.rest ? !answers.teas : has(answers.teas, group.key));
    expect(
      figuresOf(
        group.total,
        byKey(({ groups }) => groups[at]),
      ),
    ).toEqual(recount(complete.filter(isIn)));
  }
  return matching.length;
}

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('lists, counts and summaries equal a recount after edits, deletes, spam, notes, moves and new versions', async () => {
    const store = await openForTest(await createUrl());
    const { db } = store;
    const services = { store, files: {}, log: { info() {} } };
    const filtersThatFound = new Set();
    let runs = 0;

    async function walk(steps) {
      const handle = `form-${runs++}`;
      const notes = new Map();
      let [edition, workspace, form, rows] = [0, 'first', undefined, []];
      async function publish() {
        const definition = formOf(handle, workspace, edition);
        await store.saveVersions([definition]);
        form = { id: store.formIdOf(definition), handle, name: 'Test', workspace, definition, isLive: true };
      }
      function judged({ age, ...rest }) {
        const verdict = judge(
          SERVER_ENGINE,
          localise(form.definition),
          edition % 2 === 0 ? { ...rest, age } : rest,
        );
        const { version } = form.definition;
        return { version, locale: 'en', answers: verdict.answers, notShown: recordNotShown(verdict) };
      }
      const pick = (number, among = rows) => among[number % among.length]?.id ?? 'none';
      const mark = (id, status) => setStatus(db, form.id, [id], status, OWNER);
      const actions = {
        submit: (batch) =>
          Promise.all(
            batch.map(({ input, channel }) =>
              store.addSubmission(submission({ form: form.id, channel, ...judged(input) })),
            ),
          ),
        edit: (who, input) => changeAnswers(db, form.id, pick(who), judged(input)),
        delete: (who) => deleteSubmissions(services, form.id, [pick(who)]),
        // SQLite gives its place to the next arrival.
        deleteLast: () => deleteSubmissions(services, form.id, [pick(rows.length - 1)]),
        spam: (who) => mark(pick(who), 'spam'),
        restore: (who) =>
          mark(
            pick(
              who,
              rows.filter(({ status }) => status === 'spam'),
            ),
            'new',
          ),
        cancel: (who) => cancelSubmission(db, form.id, pick(who)),
        note: (who) => (notes.set(pick(who), 'café'), insertNote(db, pick(who), 'Met in the café', OWNER)),
        publish: () => (edition++, publish()),
        async move() {
          const source = (await formsWithHandle(db, handle)).find(({ id }) => id === form.id);
          workspace = workspace === 'first' ? 'second' : 'first';
          await publish();
          await Array.fromAsync(moveForm(db, source, workspace));
        },
      };

      await publish();
      for (const {
        action: [name, ...args],
        mostRows,
        isRace,
        filter,
      } of steps) {
        const indexing =
          mostRows && indexForm(store, form.id, { sizes: { mostRows, mostBytes: 1e6, leastRows: 2 } });
        if (!isRace) await indexing;
        await Promise.all([indexing, actions[name](...args)]);
        rows = (await readAll(store, form.id)).map((row) => ({ ...row, notes: notes.get(row.id) }));
        if (await expectRecount(store, form, rows, FILTERS[filter])) filtersThatFound.add(filter);
      }
    }

    const steps = fc.array(step, { minLength: 25, maxLength: 30 });
    await fc.assert(fc.asyncProperty(steps, walk), { seed: 15, numRuns: RUNS, endOnFailure: true });
    expect(filtersThatFound.size).toBe(FILTERS.length);
    expect((await db.selectFrom('blocks').select('id').execute()).length).toBeGreaterThan(RUNS);
  }, 600_000);
});
