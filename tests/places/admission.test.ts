import { expect, test } from 'vitest';
import { changeStanding } from '../../src/publishing/publish.ts';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { admitSubmission, cancelSubmission, changeAnswers } from '../../src/store/places/change.ts';
import { placeInQueue } from '../../src/store/places/read.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { timelineOf } from '../../src/store/submissions/timeline.ts';
import { define, startApp } from '../parity/app.ts';

const OWNER = { id: 'owner', name: 'Owner' };

const workshop = (keys = '', am = 2) => `${keys}
fields:
  - { key: email, type: email, label: Email, unique: true }
  - { key: phone, type: tel, label: Phone, unique: true }
  - { key: street, type: text, label: Street, unique: true }
  - key: slot
    type: select
    label: When?
    options: [{ value: am, label: Morning, capacity: ${am} }, { value: pm, label: Afternoon, capacity: 3 }, later]
  - key: guests
    type: repeat
    label: Guests
    fields:
      - { key: name, type: text, label: Name, unique: true }
      - { key: meal, type: multiselect, label: Meal, options: [{ value: soup, capacity: 1 }, bread] }`;

async function open(yaml: string) {
  const app = await startApp([define('shop', yaml)]);
  const { services } = app;
  const { store } = services;
  async function send(answers: object, headers = {}) {
    const response = await app.postJson('shop', answers, headers);
    return { ...(await response.json()), status: response.status };
  }
  async function sendAll(...all: object[]) {
    const ids = [];
    for (const answers of all) ids.push((await send(answers)).id);
    return ids;
  }
  return {
    services,
    db: store.db,
    send,
    sendAll,
    outcomes: (ids) => Promise.all(ids.map(async (id) => (await store.getSubmission(id))?.outcome)),
    publish: (next: string) => store.saveVersions([define('shop', next)]),
    edit: (id, answers) =>
      changeAnswers(store.db, 'shop', id, { version: 'v', locale: 'en', notShown: '', answers }),
  };
}

const [AM, PM] = [{ slot: 'am' }, { slot: 'pm' }];
let guests = 0;
const party = (size: number, answers: object) => ({
  ...answers,
  guests: Array.from({ length: size - 1 }, () => ({ name: `Guest ${guests++}` })),
});
const SEATS = 'seats: 1 + count(guests)';

test('a full option is 400 with the code capacity, and says how much is left to a party', async () => {
  const { send } = await open(workshop(SEATS));
  expect(await send(AM)).toMatchObject({ status: 201, outcome: 'complete' });
  expect((await send(party(2, AM))).errors).toEqual([
    {
      field: 'slot',
      code: 'capacity',
      message: '“Morning” has too few places for everyone (left: 1). Choose again for “When?”',
    },
  ]);
  await send(AM);
  expect(await send(AM)).toMatchObject({
    status: 400,
    errors: [{ field: 'slot', code: 'capacity', message: '“Morning” is full. Choose again for “When?”' }],
  });
  expect((await send(party(9, { slot: 'later' }))).status).toBe(201);
});

test('a party that is too large for the limit is 403, and someone who takes no seat still gets in', async () => {
  const { send } = await open(workshop("limit: 3\nseats: if(slot == 'later', 0, 1 + count(guests))"));
  await send(party(2, PM));
  expect(await send(party(2, AM))).toMatchObject({
    status: 403,
    error: 'These answers need 2 places, and the form has 1 left.',
  });
  await send(AM);
  expect(await send(AM)).toMatchObject({
    status: 403,
    error: 'The form has reached its limit of submissions.',
  });
  expect((await send({ slot: 'later' })).status).toBe(201);
});

test.each([
  ['email', 'Ann@Example.org', ' aNN@example.ORG'],
  ['phone', '+44 20 7946 0000', '+44 (20) 7946-0000'],
  ['street', 'Große  Straße', 'GROSSE STRASSE'],
  ['street', 'Ｃafé', 'cafe\u0301\u200b'],
])('a unique %s is taken however it is typed: %s', async (field, first, second) => {
  const { send } = await open(workshop());
  const key = { 'Idempotency-Key': 'first' };
  const { id } = await send({ [field]: first }, key);
  expect(await send({ [field]: second })).toMatchObject({ status: 400, errors: [{ field, code: 'unique' }] });
  expect(await send({ [field]: first }, key)).toMatchObject({ status: 200, id, outcome: 'complete' });
  expect([(await send({})).status, (await send({})).status]).toEqual([201, 201]);
});

test('inside a repeat each instance takes one place, and a fault names the instance as it was sent', async () => {
  const { send } = await open(workshop(SEATS));
  const soup = (name) => ({ name, meal: ['soup', 'bread'] });
  expect((await send({ guests: [soup('A'), {}, soup('B')] })).errors).toMatchObject([
    { field: 'guests[2].meal', code: 'capacity' },
  ]);
  expect((await send({ guests: [{ name: 'A' }, { name: 'a' }] })).errors).toMatchObject([
    { field: 'guests[1].name', code: 'unique' },
  ]);
  expect((await send({ guests: [soup('A'), { name: 'B' }] })).status).toBe(201);
});

test('the waiting list moves up in order, and a party that does not fit keeps its turn', async () => {
  const { db, send, sendAll, outcomes } = await open(workshop(`${SEATS}\nwaitlist: true`));
  const [first, second, ...waiting] = await sendAll(
    AM,
    AM,
    party(2, AM),
    { ...AM, email: 'w@example.org' },
    AM,
    party(4, PM),
  );
  expect(await Promise.all(waiting.map((id) => placeInQueue(db, 'shop', id)))).toEqual([1, 2, 3, 1]);
  expect((await send({ email: 'w@example.org' })).status).toBe(400);

  await cancelSubmission(db, 'shop', first);
  expect(await outcomes(waiting)).toEqual(['waiting', 'complete', 'waiting', 'waiting']);
  await deleteSubmissions({ store: { db } }, 'shop', [second, waiting[1]]);
  expect(await outcomes(waiting)).toEqual(['complete', undefined, 'waiting', 'waiting']);
  expect(await timelineOf(db, waiting[0])).toMatchObject([
    { change: 'moved_up', from: 'waiting', to: 'complete' },
  ]);
  expect((await send({ email: 'w@example.org' })).status).toBe(201);
});

test('a large party moves up once there is room for all of it', async () => {
  const { db, sendAll, outcomes } = await open(workshop(`${SEATS}\nwaitlist: true\nlimit: 16`));
  const [first, second, large] = await sendAll({}, {}, party(16, {}));
  await cancelSubmission(db, 'shop', first);
  expect(await outcomes([large])).toEqual(['waiting']);
  await cancelSubmission(db, 'shop', second);
  expect(await outcomes([large])).toEqual(['complete']);
});

test('a new version counts what is stored, takes nobody’s place, and gives out the places that it adds', async () => {
  const plain =
    'fields: [{ key: email, type: email, label: Email }, { key: slot, type: select, label: When?, options: [am] }]';
  const { send, sendAll, publish, outcomes } = await open(plain);
  const ids = await sendAll({ ...AM, email: 'a@example.org' }, AM, AM);
  await publish(workshop('waitlist: true', 2));
  ids.push(...(await sendAll(AM, AM, AM)));
  expect((await send({ email: 'A@example.org' })).errors).toMatchObject([{ code: 'unique' }]);
  await publish(workshop('waitlist: true', 4));
  expect((await outcomes(ids)).join(' ')).toBe('complete complete complete complete waiting waiting');
  await publish(plain);
  expect(await outcomes(ids)).toEqual(Array(6).fill('complete'));
});

test('an edit keeps its place where it still fits, and is otherwise refused with the old place kept', async () => {
  const { db, sendAll, edit, publish, outcomes } = await open(workshop(`${SEATS}\nwaitlist: true`));
  const [mover, stayer, , waiter] = await sendAll(AM, { ...AM, email: 'a@example.org' }, party(3, PM), AM);
  expect(await edit(mover, PM)).toMatchObject({ kind: 'short', shortfall: [{ path: 'slot', left: 0 }] });
  await publish(workshop(`${SEATS}\nwaitlist: true`, 1));
  const changed = { ...AM, email: 'A@example.org', street: 'High Street' };
  expect(await edit(stayer, changed)).toEqual({ kind: 'changed', outcome: 'complete' });
  expect(await edit(stayer, changed)).toEqual({ kind: 'same', outcome: 'complete' });
  expect(await timelineOf(db, stayer)).toMatchObject([
    { change: 'edited', earlier: { keys: ['email', 'street'], answers: { email: 'a@example.org' } } },
  ]);
  await edit(mover, { slot: 'later' });
  expect(await outcomes([waiter])).toEqual(['waiting']);
  await edit(stayer, { slot: 'later' });
  expect(await outcomes([waiter])).toEqual(['complete']);
});

test('what leaves spam asks for its place anew, and the owner may admit it past the limit but not as a double', async () => {
  const { db, sendAll, outcomes } = await open(workshop());
  const ids = await sendAll(AM, { email: 'a@example.org' }, PM);
  await setStatus(db, 'shop', ids, 'spam', OWNER);
  await sendAll(AM, AM, { email: 'a@example.org' });
  await setStatus(db, 'shop', ids, 'new', OWNER);
  expect(await outcomes(ids)).toEqual(['waiting', 'cancelled', 'complete']);
  expect(await admitSubmission(db, 'shop', ids[0], OWNER)).toEqual({ kind: 'changed', outcome: 'complete' });
  expect(await admitSubmission(db, 'shop', ids[1], OWNER)).toMatchObject({ kind: 'short' });
});

test('retention moves nobody up while the form is closed', async () => {
  const { db, services, sendAll, outcomes } = await open(workshop('waitlist: true', 1));
  const [old, waiter] = await sendAll(AM, AM);
  await db
    .updateTable('submissions')
    .set({ submitted_at: '2001-01-01T00:00:00.000Z' })
    .where('id', '=', old)
    .execute();
  await changeStanding(db, 'shop', 'closed', 'Owner');
  await deleteExpired(services, new Date('2002'));
  expect(await outcomes([old, waiter])).toEqual([undefined, 'waiting']);
  await changeStanding(db, 'shop', undefined, 'Owner');
  expect(await outcomes([waiter])).toEqual(['complete']);
});

test('a quota that was counted with binary arithmetic is counted again', async () => {
  const form = define(
    'shop',
    `quotas: [{ key: cent, when: paid - 19.99 == 0.01, limit: 1 }]
fields: [{ key: paid, type: number, label: Paid }]`,
  );
  const app = await startApp([form]);
  const { store } = app.services;
  const send = async () => (await (await app.postJson('shop', { paid: 20 })).json()).outcome;
  await send();
  // As the release before decimals left it: the same rules, which this response did not match.
  const { rules } = await store.db.selectFrom('place_rules').select('rules').executeTakeFirstOrThrow();
  await store.db
    .updateTable('place_rules')
    .set({ rules: rules.replace(',"isDecimal":true', '') })
    .execute();
  await store.db.deleteFrom('place_counts').where('pool', 'like', 'quota%').execute();
  await store.saveVersions([form]);
  expect(await send()).toBe('over_quota');
});
