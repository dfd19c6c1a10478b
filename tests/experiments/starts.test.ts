import { describe, expect, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { createApp } from '../../src/http/app.ts';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { hashSecret } from '../../src/store/secrets.ts';
import { pruneStarts } from '../../src/store/starts/rows.ts';
import { define, startApp } from '../parity/app.ts';
import { caller, times } from './api.ts';
import { FRAMING, tally } from './forms.ts';

const PLAIN = 'fields: [{ key: who, type: text, label: Name }]';
const NEEDY = `fields:
  - { key: arm, type: assign, options: [a, b] }
  - { key: qa, type: text, label: A, required: true, when: arm == 'a' }
  - { key: qb, type: text, label: B, required: true, when: arm == 'b' }`;
const FACTORS = `fields:
  - { key: adult, type: boolean, label: Adult? }
  - { key: arm, type: assign, options: [drug, placebo] }
  - { key: dose, type: assign, options: [low, high], when: arm == 'drug' }
  - { key: advert, type: assign, options: [beer, wine], when: adult }`;
const SOURCES = {
  ...{ plain: PLAIN, closed: `closes: 2020-01-01\n${PLAIN}`, keyed: `access: key\n${PLAIN}` },
  ...{ framing: FRAMING, racing: FRAMING, bare: FRAMING, freed: FRAMING, moved: FRAMING },
  ...{ needy: NEEDY, factors: FACTORS, gated: FACTORS },
};

const app = await startApp(Object.entries(SOURCES).map(([handle, text]) => define(handle, text)));
const { store } = app.services;
const [plain, framing, needy] = [caller(app, 'plain'), caller(app, 'framing'), caller(app, 'needy')];
const rowOf = (secret: string) =>
  store.db.selectFrom('starts').selectAll().where('id', '=', hashSecret(secret)).executeTakeFirst();
const setRow = (secret: string, values: object) =>
  store.db.updateTable('starts').set(values).where('id', '=', hashSecret(secret)).execute();
const ago = (ms: number) => new Date(Date.now() - ms).toISOString();

describe('a start', () => {
  test('is given for any form, and times its response', async () => {
    const { status, start, answers } = await plain.start();
    expect({ status, answers }).toEqual({ status: 200, answers: {} });
    await setRow(start, { started_at: ago(90_200) });
    const { id } = await plain.submit({ who: 'Ada' }, `start=${start}`);
    const { duration } = (await store.getSubmission(id))!;
    expect(Number.isInteger(duration) && duration! >= 90 && duration! < 150).toBe(true);
    expect((await store.getSubmission((await plain.submit({})).id))!.duration).toBeUndefined();
  });

  test('is told again to whoever names it', async () => {
    const first = await framing.start();
    expect(await framing.start(`start=${first.start}`)).toEqual(first);
    await framing.submit({ who: 'Ada' }, `start=${first.start}`);
    expect(await framing.start(`start=${first.start}`)).toEqual({ ...first, sent: true });
  });

  test('serves one response, however its submits race and whatever their keys', async () => {
    const { start } = await framing.start();
    const send = (who: string, key?: string) => framing.submit({ who }, `start=${start}`, key);
    const tries = await times(8, (index) => send('Ada', index % 2 ? `key-${index}` : undefined));
    expect(tally(tries.map(({ status }) => status))).toEqual({ 200: 7, 201: 1 });
    expect(new Set(tries.map(({ id }) => id)).size).toBe(1);
    for (const key of [undefined, 'another'])
      expect(await send('Bo', key)).toMatchObject({ status: 409, error: expect.stringMatching(/new start/) });
  });

  test('outlasts a refused submit', async () => {
    const { start, answers } = await framing.start();
    expect((await framing.submit({}, `start=${start}`)).status).toBe(400);
    expect(await framing.submit({ who: 'Ada' }, `start=${start}`)).toMatchObject({
      status: 201,
      assigned: answers,
    });
  });

  test('that is unknown is refused only where a new draw could mislabel the answers', async () => {
    const { start: foreign } = await needy.start();
    for (const start of [foreign, 'f'.repeat(32), '%00%22<é']) {
      expect((await framing.submit({ who: 'Ada' }, `start=${start}`)).status).toBe(409);
      const { status, id } = await plain.submit({ who: 'Ada' }, `start=${start}`);
      expect([status, (await store.getSubmission(id))!.duration]).toEqual([201, undefined]);
    }
  });

  test('is pruned when old, and a retry still gets its first result', async () => {
    const [old, recent] = [await needy.start(), await needy.start()];
    const send = () => needy.submit({ qa: 'A', qb: 'B' }, `start=${old.start}`);
    const { id } = await send();
    await setRow(old.start, { seen_at: ago(2 * 86_400_000) });
    await pruneStarts(store.db, new Date(ago(86_400_000)));
    expect([await rowOf(old.start), !!(await rowOf(recent.start))]).toEqual([undefined, true]);
    expect(await send()).toMatchObject({ status: 200, id, assigned: old.answers });
  });

  test('follows a move', async () => {
    const { start } = await caller(app, 'moved').start();
    const [source] = await formsWithHandle(store.db, 'moved');
    await Array.fromAsync(moveForm(store.db, source!, 'lab'));
    const target = (await formsWithHandle(store.db, 'moved')).find(({ workspace }) => workspace === 'lab');
    expect((await rowOf(start))!.form).toBe(target!.id);
  });

  test('is refused where a submit would be', async () => {
    const statusOf = async (handle: string) => (await caller(app, handle).start()).status;
    expect(await Promise.all(['closed', 'keyed', 'missing'].map(statusOf))).toEqual([403, 401, 401]);
    const headers = { Origin: 'https://elsewhere.example' };
    expect((await app.send('/api/v1/f/plain/start', { method: 'POST', headers })).status).toBe(403);
  });

  test('has a rate limit apart from that of submits', async () => {
    const limited = createApp({ ...app.services, settings: readSettings({ ASKWELL_RATE_LIMIT: '2/60' }) });
    const send = async (path: string, init?: RequestInit) =>
      limited.fetch(new Request(`http://localhost${path}`, init), { address: '127.0.0.1' });
    const api = caller({ send }, 'plain');
    const [first, , third] = [await api.start(), await api.start(), await api.start()];
    expect(third).toMatchObject({ status: 429, error: expect.stringContaining('2 starts') });
    expect((await api.start(`start=${first.start}`)).status).toBe(200);
    expect((await api.submit({}, `start=${first.start}`)).status).toBe(201);
  });
});

describe('assign', () => {
  test('keeps racing starts level', async () => {
    const starts = await times(90, () => caller(app, 'racing').start());
    expect(tally(starts.map(({ answers }) => answers.arm))).toEqual({ gain: 30, loss: 30, placebo: 30 });
  });

  test('keeps racing submits with no start level, whatever they ask for, and tells each its value', async () => {
    const bare = caller(app, 'bare');
    await times(4, () => bare.submit({}));
    const sent = await times(45, () => bare.submit({ who: 'Ada', arm: 'gain' }, 'arm=gain'));
    expect(tally(sent.map(({ assigned }) => assigned.arm))).toEqual({ gain: 15, loss: 15, placebo: 15 });
    for (const { id, assigned } of sent) expect(await app.answersOf(id)).toEqual({ who: 'Ada', ...assigned });
  });

  test('stores the value of the start, and not the body’s', async () => {
    const { start, answers } = await framing.start();
    const arm = answers.arm === 'gain' ? 'loss' : 'gain';
    const { id } = await framing.submit({ who: 'Ada', arm }, `start=${start}`);
    expect((await app.answersOf(id))!.arm).toBe(answers.arm);
  });

  test('gives every try under one key the same value and id, even once its start is gone', async () => {
    const send = () => needy.submit({ qa: 'A', qb: 'B' }, '', 'one-key');
    const tries = await times(6, send);
    await store.db.deleteFrom('starts').where('submission_id', '=', tries[0].id).execute();
    for (let more = 0; more < 3; more++) tries.push(await send());
    expect(tally(tries.map(({ status }) => status))).toEqual({ 200: 8, 201: 1 });
    expect(new Set(tries.map(({ id, assigned }) => id + assigned.arm)).size).toBe(1);
  });

  test('gives again the value of spam, of a deleted response and of an abandoned start', async () => {
    const freed = caller(app, 'freed');
    await times(3, () => freed.submit({ who: 'Ada' }));
    const { start } = await freed.start();
    const { id, assigned } = await freed.submit({ who: 'Ada' }, `start=${start}`);
    await times(2, () => freed.submit({ who: 'Ada' }));
    await deleteSubmissions(app.services, store.formIdOf(app.services.catalogue.find('freed')!), [id]);
    expect(await rowOf(start)).toBeUndefined();
    expect((await freed.submit({ who: 'Bot', _website: 'x' })).assigned).toEqual(assigned);
    const abandoned = await freed.start();
    expect(abandoned.answers).toEqual(assigned);
    await setRow(abandoned.start, { held_until: ago(1) });
    expect((await freed.start()).answers).toEqual(assigned);
  });

  test('levels a field among those whom an earlier one sends to it', async () => {
    const starts = await times(40, () => caller(app, 'factors').start());
    const cells = starts.map(({ answers }) => `${answers.arm} ${answers.dose}`);
    expect(tally(cells)).toEqual({ 'drug low': 10, 'drug high': 10, 'placebo undefined': 20 });
  });

  test('levels a field among those whose answers meet its condition', async () => {
    const adverts = [];
    for (let person = 0; person < 16; person++)
      adverts.push((await caller(app, 'gated').submit({ adult: person % 2 === 0 })).assigned.advert);
    expect(tally(adverts)).toEqual({ beer: 4, wine: 4, undefined: 8 });
  });
});
