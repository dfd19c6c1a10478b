import { describe, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { parseCondition } from '../../src/delivery/condition.ts';
import { addDestination } from '../../src/delivery/destinations.ts';
import { requestTest } from '../../src/delivery/history.ts';
import { sift } from '../../src/delivery/sift.ts';
import { startDelivering } from '../../src/delivery/worker.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { brokenConditions } from '../../src/publishing/broken-conditions.ts';
import { listDestinations, setCondition } from '../../src/store/deliveries/destinations.ts';
import { listDeliveries, replay } from '../../src/store/deliveries/log.ts';
import type { DestinationKind } from '../../src/store/deliveries/tables.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { cancelSubmission, changeAnswers } from '../../src/store/places/change.ts';
import type { NewSubmission } from '../../src/store/submissions/rows.ts';
import { define, siteOf } from '../parity/app.ts';
import { ENGINES, openForTest, submission } from '../store/fixtures.ts';
import { startMailServer } from '../support/mail.ts';
import { startReceiver, until } from './support.ts';

const formWith = (score: string, settings = '') =>
  define('pulse', `${settings}\nfields: [${score}, { key: note, type: text, label: Note }]`);
const SCORE = '{ key: score, type: scale, label: Score, min: 1, max: 5 }';
const FORM = formWith(SCORE);
const RENAMED = formWith(SCORE.replace('score', 'rating'));
const RETYPED = formWith('{ key: score, type: boolean, label: Happy }');

const smtp = await startMailServer();
const settings = readSettings({ ...smtp.env, ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true' });

test('a faulty condition is refused with its cause, and a blank one is none', () => {
  expect(() => parseCondition(FORM, 'scor <= 2')).toThrow(/The condition has a mistake.*`score`/);
  expect(() => parseCondition(FORM, 'score <=')).toThrow('The condition has a mistake');
  expect(() => parseCondition(FORM, 'score < 2 and score > 4')).toThrow('never');
  expect([parseCondition(FORM, ' '), parseCondition(FORM, ' score <= 2 ')]).toEqual([null, 'score <= 2']);
});

describe.each(ENGINES)('$name', ({ createUrl }) => {
  async function start(condition: string, form = FORM) {
    const store = await openForTest(await createUrl());
    const { db } = store;
    await store.saveVersions([form]);
    const receiver = await startReceiver();
    const add = (kind: DestinationKind, target: string, where: string | null = condition) =>
      addDestination(db, settings, { form: 'pulse', kind, target, condition: where });
    const destination = await add('webhook', receiver.url);
    const log = { info() {}, warn() {}, error() {} };
    const pending = () => listDeliveries(db, 'pulse', { limit: 10, state: 'pending' });
    return {
      store,
      db,
      add,
      destination,
      async submit(answers: Answers, rest: Partial<NewSubmission> = {}) {
        const given = submission({ form: 'pulse', version: form.version, answers, notShown: '', ...rest });
        return ((await store.addSubmission(given)) as { id: string }).id;
      },
      edit: (id: string, answers: Answers) =>
        changeAnswers(db, 'pulse', id, { version: form.version, locale: 'en', answers, notShown: '' }),
      /** Works until nothing waits, and gives what the webhook got meanwhile. */
      async deliver() {
        const worker = startDelivering({ site: siteOf([]).site, store, settings, log });
        onTestFinished(() => worker.stop());
        await until(async () => expect(await pending()).toEqual([]));
        await worker.stop();
        const events = receiver.requests.splice(0).map(({ body }) => JSON.parse(body));
        return events.map(({ type, data }) => [type.split('.')[1], data.answers?.note].join(' ').trim());
      },
    };
  }

  test('only what meets it is sent or logged; a test and a replay always go', async () => {
    const { db, destination, submit, deliver } = await start('score <= 2');
    await Promise.all(Array.from({ length: 450 }, () => submit({ score: 5 })));
    await submit({ note: 'skipped' });
    await submit({ score: 2, note: 'low' });
    expect(await deliver()).toEqual(['created low']);
    const log = await listDeliveries(db, 'pulse', { limit: 10 });
    expect(log).toHaveLength(1);

    await submit({ score: 1, note: 'untried' });
    await setCondition(db, destination, 'score == 5');
    await replay(db, 'pulse', log[0]!.id);
    await requestTest(db, destination);
    expect((await deliver()).sort()).toEqual(['created low', 'test']);
  });

  test('a worker that read the condition before it was changed decides nothing by it', async () => {
    const { store, db, destination, submit, deliver } = await start('score <= 2');
    await setCondition(db, destination, 'score >= 4');
    await submit({ score: 5, note: 'high' });
    await submit({ score: 1, note: 'low' });
    await sift({ site: siteOf([]).site, store, settings, log: console }, destination);
    expect(await deliver()).toEqual(['created high']);
  });

  test('a change is told to whoever heard of the submission, or whose condition it now meets', async () => {
    const { db, destination, submit, edit, deliver } = await start('score <= 2');
    const [sinks, stays] = [await submit({ score: 5 }), await submit({ score: 5 })];
    await edit(stays, { score: 4 });
    await cancelSubmission(db, 'pulse', stays);
    await edit(sinks, { score: 1, note: 'sank' });
    await edit(sinks, { score: 5, note: 'rose' });
    expect(await deliver()).toEqual(['updated sank', 'updated rose']);

    await setCondition(db, destination, 'score == 3');
    await edit(sinks, { score: 4, note: 'known from the log' });
    expect(await deliver()).toEqual(['updated known from the log']);

    await setCondition(db, destination, 'score <= 2');
    await db.deleteFrom('deliveries').execute();
    await cancelSubmission(db, 'pulse', sinks);
    expect(await deliver()).toEqual(['cancelled known from the log']);
  });

  test('moving up from the waiting list can be what meets it', async () => {
    const { db, submit, deliver } = await start(
      "outcome() == 'complete'",
      formWith(SCORE, 'limit: 1\nwaitlist: true'),
    );
    const first = await submit({ note: 'first' });
    await submit({ note: 'second' });
    await submit({ note: 'third' });
    await cancelSubmission(db, 'pulse', first);
    expect((await deliver()).sort()).toEqual(['cancelled first', 'created first', 'updated second']);
  });

  test('mail is spared those who were turned away, unless its condition asks about the outcome', async () => {
    const form = formWith(SCORE, 'screenOut: [{ when: score == 1 }]');
    const { add, submit, deliver } = await start('score <= 2', form);
    const before = smtp.mails.length;
    await add('mail', 'low@example.org');
    await add('mail', 'screened@example.org', "outcome() == 'screened'");
    await submit({ score: 1, note: 'out' }, { outcome: 'screened' });
    expect(await deliver()).toEqual(['created out']);
    expect(smtp.mails.slice(before).map(({ to }) => to)).toEqual(['screened@example.org']);
  });

  test.each([
    ['removes', RENAMED, { rating: 5 }],
    ['retypes', RETYPED, { score: true }],
  ])(
    'a version that %s the key is warned of, and then everything is sent with the reason',
    async (_how, next, answers) => {
      const { store, db, add, submit, deliver } = await start('score <= 2');
      expect(await brokenConditions(db, 'pulse', FORM, 'pulse.yaml')).toEqual([]);
      expect(await brokenConditions(db, 'pulse', next, 'pulse.yaml')).toMatchObject([
        { severity: 'warning', message: expect.stringContaining('`score <= 2` of a webhook destination') },
      ]);
      await add('mail', 'team@example.org');
      await store.saveVersions([next]);
      await submit({ score: 5, note: 'began before' });
      await submit({ ...answers, note: 'unknown' }, { version: next.version });
      expect(await deliver()).toEqual(['created unknown']);
      expect(smtp.mails.at(-1)!.text).toContain('no longer fits');
    },
  );

  test('an earlier version that lacks the question has left it unanswered', async () => {
    const { store, submit, deliver } = await start('score <= 2', RENAMED);
    await store.saveVersions([FORM]);
    await submit({ rating: 1 });
    await submit({ score: 1, note: 'low' }, { version: FORM.version });
    expect(await deliver()).toEqual(['created low']);
  });

  test('a move that makes one destination of two keeps both conditions', async () => {
    const { store, db, destination } = await start('score <= 2');
    const [source] = await formsWithHandle(db, 'pulse');
    await store.saveVersions([formWith(SCORE, 'workspace: other')]);
    const form = 'other/pulse';
    await addDestination(db, settings, { ...destination, form, condition: 'score == 5' });
    await Array.fromAsync(moveForm(db, source!, 'other'));
    expect(await listDestinations(db, form)).toMatchObject([{ condition: '(score == 5) or (score <= 2)' }]);
  });
});
