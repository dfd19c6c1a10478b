import { expect, test, vi } from 'vitest';
import { resendMail } from '../../src/store/deliveries/mail.ts';
import { admitSubmission } from '../../src/store/places/change.ts';
import { deleteInTurns } from '../../src/store/submissions/delete.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { TRAP } from '../../src/engine/trap.ts';
import { define } from '../parity/app.ts';
import { COURSE } from '../places/course.ts';
import { startMailServer } from '../support/mail.ts';
import { CONTACT, FIELDS, OWNER, PUBLIC, startMailing, WORKSHOP } from './support.ts';

const smtp = await startMailServer(
  (address) => ({ 'gone@example.org': 550, 'later@example.org': 451 })[address],
);
const ENV = { ...smtp.env, ...PUBLIC };
const subjects = (address: string) => smtp.to(address).map(({ subject }) => subject);

test('a receipt has the author’s words, the answers and the edit link, as text and as HTML', async () => {
  const site = await startMailing([WORKSHOP], ENV);
  const { edit } = await site.submit({
    name: 'Ada <b>',
    email: 'ada@example.org',
    slot: 'pm',
    source: 'campaign',
  });
  const { subject, text, html, links, headers } = await smtp.waitFor('ada@example.org');
  expect(subject).toBe('Your place');
  expect(text).toContain('See you there, Ada <b>. Directions <https://forms.example.org/directions>');
  expect(text).toContain('When\n  Afternoon');
  expect(html).toContain('<strong>Ada &lt;b></strong>');
  expect(text + html).not.toContain('campaign');
  const link = `https://forms.example.org/f/workshop?_edit=${edit}`;
  expect(links).toContain(link);
  expect(html).toContain(`href="${link}"`);
  expect(headers).not.toHaveProperty('list-unsubscribe');
  expect(JSON.stringify(await site.settled())).not.toContain(edit);
});

test('each turn of a response’s life is told in the person’s language, with words that fit it', async () => {
  const site = await startMailing([WORKSHOP], ENV);
  const first = await site.submit({ name: 'One', email: 'one@example.org' });
  const second = await site.submit({ name: 'Two', email: 'two@example.org' }, { locale: 'de' });
  const third = await site.submit({ name: 'Three', email: 'three@example.org' }, { locale: 'ar' });
  await site.edit(first, { name: 'Uno', email: 'one@example.org' });
  await site.cancel(first.id);
  await admitSubmission(site.db, site.form, third.id, OWNER);
  await site.cancel(second.id, OWNER);
  await site.settled();

  expect(subjects('one@example.org')).toEqual([
    'Your place',
    'Your answers have changed – Test',
    'Your response is cancelled – Test',
  ]);
  const [receipt, change, cancellation] = smtp.to('one@example.org').map(({ text }) => text);
  expect([receipt, change]).toEqual([
    expect.stringContaining('there, One.'),
    expect.stringContaining('there, Uno.'),
  ]);
  expect(cancellation).toContain('You have cancelled');
  expect(cancellation).not.toMatch(/See you there|_edit/);

  const [waiting, movedUp, removed] = smtp.to('two@example.org');
  expect(waiting!.subject).toContain('Warteliste');
  expect(waiting!.text).not.toContain('See you there');
  expect(waiting!.links).toEqual([`https://forms.example.org/de/f/workshop?_edit=${second.edit}`]);
  expect(movedUp!.subject).toBe('Sie haben einen Platz – Test');
  expect(removed!.text).toContain('Der Veranstalter hat');
  const admitted = smtp.to('three@example.org')[1]!;
  expect(admitted.subject).toBe('أصبح لديك مكان – Test');
  expect(admitted.html).toContain('role="main" lang="ar" dir="rtl"');
});

test('a sign-up’s mails say who has a place, why a pair waits, what was cancelled and what was undone', async () => {
  const course = define('course', `receipt: { to: email }\n${COURSE}`);
  const site = await startMailing([course], ENV);
  const { id } = await site.submit({ email: 'single@example.org', session: 'am', note: 'Vegan' });
  await site.submit({ email: 'pair@example.org', session: 'pm', people: 2 });
  await site.submit({ email: 'absent@example.org', session: 'pm', people: 0 });
  await site.cancel(id, OWNER);
  await admitSubmission(site.db, site.form, id, OWNER);
  await site.settled();

  expect(subjects('single@example.org')).toEqual([
    'You have a place – Test',
    'Your response is cancelled – Test',
    'You have a place – Test',
  ]);
  const [receipt, cancelled, restored] = smtp.to('single@example.org');
  expect(receipt!.html).toMatch(/<h1[^>]*>You have a place</);
  expect(cancelled!.text).toContain('Session\n  Morning');
  expect(cancelled!.text).not.toContain('Vegan');
  expect(restored!.text).toContain('has undone the cancellation');
  expect(restored!.text).not.toContain('waiting');
  expect(smtp.to('pair@example.org')[0]!.text).toContain('more places than were free (needed: 2)');
  expect(subjects('absent@example.org')).toEqual(['Thank you – Test']);
});

test('a changed address gets the link, and the old one only a notice', async () => {
  const site = await startMailing([WORKSHOP], ENV);
  const sent = await site.submit({ name: 'Private', email: 'old@example.org' });
  await site.settled();
  await site.edit(sent, { name: 'Private', email: 'new@example.org' });
  const notice = await smtp.waitFor('old@example.org', 2);
  expect(notice.subject).toContain('address was changed');
  expect(notice.text + notice.html).not.toMatch(/Private|new@|_edit/);
  expect((await smtp.waitFor('new@example.org')).text).toContain('_edit=');
});

test('a receipt that still waits never reaches an address that was mended, nor holds up the mail that does', async () => {
  const site = await startMailing([WORKSHOP], ENV, { isWorking: false });
  const typo = await site.submit({ email: 'typo@example.org' });
  await site.edit(typo, { email: 'right@example.org' });
  const stuck = await site.submit({ email: 'later@example.org' });
  site.work();
  await site.settled();
  await site.edit(stuck, { email: 'sooner@example.org' });
  const rows = await site.settled();
  expect(rows.filter(({ state }) => state === 'delivered').map(({ recipient }) => recipient)).toEqual(
    expect.arrayContaining(['right@example.org', 'sooner@example.org']),
  );
  expect(smtp.to('typo@example.org')).toEqual([]);
  expect(await resendMail(site.db, site.form, { state: 'withheld' })).toBe(0);
});

test('people who are turned away get mail only where the author asks for it, and no address means no row', async () => {
  const study = `screenOut: [{ when: "slot == 'am'", text: Not this time. }]\n${FIELDS}`;
  const plain = define('plain', `receipt: { to: email }\n${study}`);
  const asking = define(
    'asking',
    `receipt: { to: email, when: "outcome() == 'screened'", text: Sorry. }\n${study}`,
  );
  const site = await startMailing([plain, asking], ENV);
  expect(await site.submit({ email: 'out@example.org', slot: 'am' })).toMatchObject({ outcome: 'screened' });
  await site.submit({ slot: 'pm' });
  await site.submit({ email: 'in@example.org', slot: 'pm' }, { handle: 'asking' });
  await site.submit({ email: 'told@example.org', slot: 'am' }, { handle: 'asking' });
  expect(await site.settled()).toEqual([]);
  expect(await site.settled('asking')).toMatchObject([{ recipient: 'told@example.org' }]);
  expect(smtp.to('told@example.org')[0]!.text).toContain('Sorry.');
});

test('spam gets no mail until it is restored, and then one; deleting it leaves no address', async () => {
  const site = await startMailing([CONTACT], ENV);
  const { id } = await site.submit({ email: 'spam@example.org', [TRAP]: 'x' });
  expect(await site.rows()).toEqual([]);
  for (const status of ['new', 'spam', 'new'] as const)
    await setStatus(site.db, site.form, [id], status, OWNER);
  expect(await site.settled()).toMatchObject([{ state: 'delivered', recipient: 'spam@example.org' }]);
  await Array.fromAsync(deleteInTurns(site.db, site.form, [id]));
  expect(await site.rows()).toEqual([]);
  expect(JSON.stringify(await site.db.selectFrom('mail_counts').selectAll().execute())).not.toContain(
    'example',
  );
});

test('a refused recipient is not tried again and stops nothing, while a busy server is', async () => {
  const site = await startMailing([CONTACT], ENV);
  for (const name of ['gone', 'later', 'fine']) await site.submit({ email: `${name}@example.org` });
  expect(await site.settled()).toMatchObject([
    { state: 'failed', attempts: 1, outcome: 'SMTP 550' },
    { state: 'pending', outcome: 'SMTP 451' },
    { state: 'delivered' },
  ]);
  expect(site.lines.join()).not.toContain('example.org');
});

test('a receipt that is days old is withheld, and an owner can still send it', async () => {
  const site = await startMailing([CONTACT], ENV, { isWorking: false });
  await site.submit({ email: 'stale@example.org' });
  await site.db
    .updateTable('deliveries')
    .set({ queued_at: new Date(Date.now() - 4 * 86_400_000).toISOString() })
    .execute();
  site.work();
  const [row] = await site.settled();
  expect(row).toMatchObject({ state: 'withheld', outcome: expect.stringContaining('out of date') });
  expect(smtp.to('stale@example.org')).toEqual([]);
  await resendMail(site.db, site.form, { id: row!.id, state: 'withheld' });
  expect(await site.settled()).toMatchObject([{ state: 'delivered' }]);
});

test.each([
  ['ASKWELL_SMTP_URL and ASKWELL_MAIL_FROM are not set', PUBLIC],
  ['ASKWELL_PUBLIC_URL is not set', smtp.env],
])('where %s, nothing waits, and the server says so', async (reason, env) => {
  const site = await startMailing([WORKSHOP], env);
  await site.submit({ email: 'unset@example.org' });
  expect(await site.settled()).toMatchObject([
    { state: 'withheld', recipient: null, outcome: `No mail goes out, because ${reason}.` },
  ]);
  const status = async (query: string) => (await site.send(`/api/v1/f/workshop/status${query}`)).json();
  expect(await status('?check=mail')).toMatchObject({ mail: { whyNone: reason } });
  expect(await status('')).not.toHaveProperty('mail');
});

test('under astro dev a mail is kept, behind a secret address, until its submission is deleted', async () => {
  const site = await startMailing([WORKSHOP], PUBLIC);
  site.services.site.devOrigin = 'http://localhost:4321';
  const printed = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  const { id, edit } = await site.submit({ name: 'Dev', email: 'dev@example.org' });
  await site.settled();
  const path = /localhost:4321(\S+)/.exec(printed.mock.calls.join())![1]!;
  printed.mockRestore();
  const read = async (address: string) => (await site.send(address)).text();
  for (const view of [path, `${path}&as=html`])
    expect(await read(view)).toContain(`href="http://localhost:4321/f/workshop?_edit=${edit}"`);
  expect((await site.send('/api/v1/dev-mail/guess')).status).toBe(404);
  await Array.fromAsync(deleteInTurns(site.db, site.form, [id]));
  expect(await read(path)).toContain('There is none yet');
  site.services.site.devOrigin = undefined;
  expect((await site.send(path)).status).toBe(404);
});
