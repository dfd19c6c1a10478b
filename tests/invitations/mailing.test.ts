import { describe, expect, test } from 'vitest';
import { renewInvite, revokeKey } from '../../src/accounts/form-keys.ts';
import { planInvitations } from '../../src/accounts/invitations/invite.ts';
import { readList } from '../../src/accounts/invitations/list.ts';
import { faultsIn, previewMail, refuseUnlessInviting } from '../../src/accounts/invitations/mailing.ts';
import { planReminders } from '../../src/accounts/invitations/remind.ts';
import { pruneDeliveries } from '../../src/delivery/history.ts';
import { BUILT_IN_MESSAGES } from '../../src/i18n/built-in-messages.ts';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { resendMail } from '../../src/store/deliveries/mail.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { listInvitations } from '../../src/store/invitations/invitees.ts';
import { inviteeOf } from '../../src/store/invitations/naming.ts';
import { putStanding } from '../../src/store/publishing/standings.ts';
import { STAFF } from '../keys/site.ts';
import { define } from '../parity/app.ts';
import { ENGINES } from '../store/fixtures.ts';
import { startMailing } from './support.ts';

const FORM = define('staff', `editable: true\n${STAFF}`);
const NAMED = define('staff', `editable: true\nanonymous: false\n${STAFF}`);
const [ANN, BO, CY, DI] = ['ann@example.org', 'bo@example.org', 'cy@example.org', 'di@example.org'];
const LIST = `email,label,team,language\n${ANN},Ann Lee,Sales,\n${BO},Bo Kim,Lab,de\n${CY},Cy Wu,,\n${DI},Di Roy,Lab,`;
const DAY_MS = 86_400_000;

const json = async (response: Response | Promise<Response>) =>
  (await (await response).json()) as Record<string, any>;

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('rival runs mail each person once, and a reminder’s link shares the one response', async () => {
    const { invite, remind, deliver, smtp, keyOf, postJson, send, db, standings, dump } = await startMailing(
      FORM,
      await createUrl(),
    );
    const queued = await Promise.all([invite(LIST), invite(LIST)]);
    expect(queued[0] + queued[1]).toBe(4);
    expect(await remind()).toBe(0);
    await Promise.all([deliver(), deliver()]);
    expect(await invite(LIST.replace(ANN, ANN.toUpperCase()))).toBe(0);
    expect(smtp.mails.map(({ to }) => to).sort()).toEqual([ANN, BO, CY, DI]);

    expect((await postJson(keyOf(ANN), { deals: '3' })).status).toBe(201);
    const leave = new URL(smtp.to(CY)[0]!.links[1]!);
    await send(leave.pathname, {
      method: 'POST',
      body: new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }),
    });
    await revokeKey(db, 'staff', (await standings()).find(({ email }) => email === DI)!.id);
    expect((await Promise.all([remind(), remind()])).sort()).toEqual([0, 1]);
    await deliver();
    expect(await remind()).toBe(0);
    expect(smtp.mails.slice(4)).toMatchObject([{ to: BO, subject: 'Erinnerung: Test' }]);
    expect(await dump()).not.toMatch(/awi_/);

    const [first, second] = [keyOf(BO), keyOf(BO, 1)];
    expect(await json(send(`/api/v1/f/staff/status?_key=${second}`))).toMatchObject({ open: true });
    expect((await postJson(first, { mood: 'Fine' })).status).toBe(201);
    expect((await postJson(second, { mood: 'Otherwise' })).status).toBe(403);
    expect((await postJson(keyOf(DI), {})).status).toBe(401);

    // Who was mailed outlasts the log.
    await pruneDeliveries(db, Date.now() + 31 * DAY_MS);
    expect(await standings()).toMatchObject([
      { email: ANN, hasAnswered: true, mail: 'mailed', submissionId: undefined },
      { email: BO, hasAnswered: true, remindedAt: null },
      { email: CY, hasAnswered: false, mail: 'unsubscribed' },
    ]);
    expect(await invite(LIST)).toBe(0);
    expect(await invite(LIST, {}, true)).toBe(1);
  });

  test('a failed invitation is not tried again once its list has been sent again', async () => {
    const { invite, deliver, refused, smtp, db } = await startMailing(FORM, await createUrl());
    for (const address of [ANN, BO]) refused.set(address, 550);
    for (let sending = 0; sending < 2; sending++) {
      expect(await invite(`${ANN}\n${BO}`)).toBe(2);
      await deliver();
    }
    refused.clear();
    await invite(ANN);
    await deliver();
    expect(await resendMail(db, 'staff', { state: 'failed' })).toBe(1);
    await deliver();
    expect(smtp.mails.map(({ to }) => to)).toEqual([ANN, BO]);
  });

  test('deleting, revoking and retention erase a person, and a move takes the list along', async () => {
    const { invite, deliver, keyOf, postJson, services, db, dump, standings } = await startMailing(
      FORM,
      await createUrl(),
    );
    await invite(LIST);
    await invite('plain@example.org');
    await deliver();
    const { id } = await json(postJson(keyOf(ANN), { deals: '3' }));
    await deleteSubmissions(services, 'staff', [id]);
    await revokeKey(db, 'staff', (await standings()).find(({ email }) => email === CY)!.id);
    expect(await dump()).not.toMatch(/ann@|Ann Lee|cy@|Cy Wu/);
    expect(await invite(LIST)).toBe(0);

    const beforeAnswer = new Date(Date.now() - 1);
    await postJson(keyOf(BO), {});
    await deleteExpired(services, beforeAnswer);
    expect(await dump()).not.toMatch(/di@|Di Roy|plain@/);
    expect((await postJson(keyOf(DI), {})).status).toBe(401);
    expect((await postJson(keyOf('plain@example.org'), {})).status).toBe(201);

    await Array.fromAsync(moveForm(db, (await formsWithHandle(db, 'staff'))[0]!, 'other'));
    expect(await listInvitations(db, 'staff')).toEqual([]);
    expect(await listInvitations(db, 'other/staff')).toMatchObject([
      { email: null, hasAnswered: true },
      { email: BO, hasAnswered: true, lastMail: { state: 'delivered' } },
    ]);
  });
});

test('the list’s value wins on every channel, stays through an edit, and is not in the link', async () => {
  const { invite, deliver, smtp, keyOf, postJson, send, answersOf, db, standings } = await startMailing(FORM);
  await invite(LIST);
  await deliver();
  expect(smtp.to(BO)[0]!.links[0]).toMatch(/^https:\/\/forms\.example\.org\/de\/f\/staff\?_key=awi_\w{40}$/);

  const link = encodeURIComponent(`_key=${keyOf(ANN)}&team=Lab`);
  expect(await (await send(`/api/v1/f/staff/view?link=${link}`)).text()).toMatch(/How is (<[^>]+>)?Sales/);
  expect(await json(postJson(keyOf(ANN), { team: 'Lab' }))).toMatchObject({ errors: [{ field: 'deals' }] });
  const { id, edit } = await json(postJson(keyOf(ANN), { team: 'Lab', deals: '3' }));
  expect(await answersOf(id)).toEqual({ team: 'Sales', deals: '3' });
  const body = JSON.stringify({ team: 'Lab', deals: '4' });
  await send(`/api/v1/responses/${edit}`, {
    method: 'PUT',
    body,
    headers: { 'Content-Type': 'application/json' },
  });
  expect(await answersOf(id)).toEqual({ team: 'Sales', deals: '4' });

  // An empty cell is the list's value too.
  expect(await answersOf((await json(postJson(keyOf(CY), { team: 'Lab' }))).id)).toEqual({});

  const renewed = await renewInvite(db, 'staff', (await standings()).find(({ email }) => email === DI)!.id);
  expect((await postJson(keyOf(DI), {})).status).toBe(401);
  expect(await invite(LIST, {}, true)).toBe(0);
  const plain = await send(`/api/v1/f/staff/page?_key=${renewed.secret}`, {
    method: 'POST',
    body: new URLSearchParams({ _step: '0', _link: 'team=Sales', team: 'Sales' }),
    headers: { Accept: 'text/html' },
  });
  expect(await plain.text()).toMatch(/A wish for (<[^>]+>)?Lab/);
});

test('a response that was given anonymously stays so, even when it is edited later', async () => {
  const { invite, deliver, keyOf, postJson, send, services, db, standings } = await startMailing(FORM);
  await invite(LIST);
  await deliver();
  const early = await json(postJson(keyOf(BO), {}));
  await services.store.saveVersions([NAMED]);
  services.catalogue.put({ definitions: [NAMED], islands: {}, styles: {} });
  const init = { body: '{"mood":"Good"}', headers: { 'Content-Type': 'application/json' } };
  expect((await send(`/api/v1/responses/${early.edit}`, { ...init, method: 'PUT' })).status).toBe(200);
  await postJson(keyOf(BO), {});
  // This person's page was opened before the change.
  const stale = await json(
    send(`/api/v1/f/${keyOf(CY)}/page?version=${FORM.version}`, { ...init, method: 'POST' }),
  );
  const late = await json(postJson(keyOf(DI), {}));

  expect((await standings(NAMED)).map(({ submissionId }) => submissionId)).toEqual([
    undefined,
    undefined,
    undefined,
    late.id,
  ]);
  expect(await Promise.all([early, stale, late].map(({ id }) => inviteeOf(db, id)))).toEqual([
    undefined,
    undefined,
    { label: 'Di Roy', email: DI },
  ]);
  expect(JSON.stringify(await standings(FORM))).not.toContain(late.id);
});

test('someone who was screened out or has cancelled is not reminded', async () => {
  const form = define('staff', `editable: true\nscreenOut: [{ when: mood == 'out', text: Bye }]\n${STAFF}`);
  const { invite, deliver, keyOf, postJson, send, mailing } = await startMailing(form);
  await invite(LIST);
  await deliver();
  expect(await json(postJson(keyOf(BO), { mood: 'out' }))).toMatchObject({ outcome: 'screened' });
  const { edit } = await json(postJson(keyOf(CY), {}));
  expect((await send(`/api/v1/responses/${edit}`, { method: 'DELETE' })).ok).toBe(true);
  expect(await planReminders(mailing)).toMatchObject({
    toMail: [{ email: ANN }, { email: DI }],
    leftOut: ['Answered: 2.'],
  });
});

test('a refused address is shown with its cause, gets no reminder, and is tried by the next send', async () => {
  const { invite, deliver, refused, smtp, standings, mailing } = await startMailing(FORM);
  refused.set(ANN, 550).set(BO, 451);
  await invite(LIST);
  await deliver();
  expect((await standings()).slice(0, 2)).toMatchObject([
    { mail: 'failed', trouble: expect.stringContaining('SMTP 550') },
    { mail: 'waiting', trouble: expect.stringContaining('SMTP 451') },
  ]);
  expect((await planReminders(mailing)).toMail).toMatchObject([{ email: CY }, { email: DI }]);
  refused.clear();
  expect(await invite(LIST)).toBe(1);
  await deliver();
  expect([ANN, BO, CY, DI].map((address) => smtp.to(address).length)).toEqual([1, 1, 1, 1]);
  expect(await standings()).toHaveLength(4);
});

test('the owner’s words and the list’s values stay text', async () => {
  const { invite, deliver, smtp } = await startMailing(FORM);
  const message = 'Dear {{ label }},\n\n<b>{{ team }}</b>';
  await invite(`email,label,team\n${ANN},<i>Ann</i>,{{ label }}`, { subject: 'Five minutes?', message });
  await deliver();
  const { subject, text, html } = smtp.mails[0]!;
  expect(subject).toBe('Five minutes?');
  expect(text).toContain('Dear <i>Ann</i>,\n\n<b>{{ label }}</b>');
  expect(html).not.toMatch(/<[bi]>/);
  expect(faultsIn({ subject: '{{ team }}', message: '{{ name }}' }, ['team'])).toEqual({
    subject: expect.stringContaining('the same for everyone'),
    message: expect.stringContaining('{{ label }}, {{ team }}'),
  });
});

test('both mails are worded in each language, with the closing date', async () => {
  const locales = Object.keys(BUILT_IN_MESSAGES);
  const rest = 'closes: 2099-03-01T12:00:00Z\nanonymous: false\nfields: [{ key: a, type: text, label: A }]';
  const { mailing } = await startMailing(
    define('all', `access: invite\nlocales: [${locales.join()}]\n${rest}`),
  );
  const mails = locales.flatMap((locale) =>
    (['invitation', 'reminder'] as const).map((kind) =>
      previewMail(mailing, { kind, person: { label: '', locale, values: {} } }),
    ),
  );
  expect(new Set(mails.map(({ subject }) => subject)).size).toBe(14);
  for (const { text, locale } of mails) {
    expect(text).toContain(BUILT_IN_MESSAGES[locale]!.inviteNamed);
    expect(text).toMatch(/2099|٢٠٩٩/);
    expect(text).not.toMatch(/[{}]/);
  }
});

test('the preview warns where the list would tell whose a response is', async () => {
  const { mailing } = await startMailing(FORM);
  const list = await readList({ content: LIST }, FORM);
  expect((await planInvitations(mailing, list, false)).warnings).toEqual([
    expect.stringMatching(/“team”.*identify 2 people/),
    expect.stringMatching(/language.*identify 1 person/),
  ]);
  expect((await planInvitations({ ...mailing, form: NAMED }, list, false)).warnings).toEqual([]);
});

test('a closed form refuses a list, and holds back what was queued', async () => {
  const { mailing, invite, deliver, smtp, db, standings } = await startMailing(FORM);
  await expect(refuseUnlessInviting({ ...mailing, form: { ...FORM, access: undefined } })).rejects.toThrow(
    'access: invite',
  );
  await expect(
    refuseUnlessInviting({ ...mailing, form: { ...FORM, closes: '2020-01-01T00:00:00.000Z' } }),
  ).rejects.toThrow('is closed');
  await invite(ANN);
  await putStanding(db, 'staff', 'closed', 'test');
  await expect(refuseUnlessInviting(mailing)).rejects.toThrow('is closed');
  await deliver();
  expect(smtp.mails).toEqual([]);
  expect(await standings()).toMatchObject([{ mail: 'failed', trouble: 'The form was closed.' }]);
});
