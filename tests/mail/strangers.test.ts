import { expect, test } from 'vitest';
import { plainAddress } from '../../src/delivery/address.ts';
import { inert } from '../../src/delivery/letters/inert.ts';
import { define } from '../parity/app.ts';
import { startMailServer } from '../support/mail.ts';
import { CONTACT, FIELDS, PUBLIC, startMailing, WORKSHOP } from './support.ts';

const smtp = await startMailServer();
const ENV = { ...smtp.env, ...PUBLIC };
const states = (rows: { state: string }[]) => rows.map(({ state }) => state).sort();

test.each([
  ['Ada+news@Example.ORG', 'ada@example.org'],
  ['a.d.a@googlemail.com', 'ada@gmail.com'],
  ['ａｄａ@BÜCHER.example.', 'ada@xn--bcher-kva.example'],
  ['a.da@example.org', 'a.da@example.org'],
])('%s counts as %s', (typed, plain) => {
  expect(plainAddress(typed)).toBe(plain);
});

test.each([
  ['https://evil.example/x', 'https[:]//evil[.]example/x'],
  ['www.x.example', 'www[.]x[.]example'],
  ['a@пример.рф', 'a[@]пример[.]рф'],
  ['evil。example', 'evil[。]example'],
  ['evil.\u200dexample', 'evil[.]\u200dexample'],
  ['192.0.2.1/x', '192[.]0[.]2[.]1/x'],
  ['tel:123', 'tel[:]123'],
  ['\\\\host\\share', '[\\]\\host\\share'],
])('%s is no link as %s', (typed, shown) => {
  expect(inert(typed)).toBe(shown);
});

test.each(['J.R. Smith', 'At 14:30. Note: 3.5 kg', '27.03.2030', 'はい。そうです。'])(
  '%s stays as typed',
  (typed) => {
    expect(inert(typed)).toBe(typed);
  },
);

test('typed text reaches no header and no link, alone or with its neighbours, and there is a bound to it', async () => {
  const text =
    '{{ name }}{{ source }} example.org/{{ source }} {{ note }} {{ note }} {{ note }} {{ note }} {{ note }} {{ note }}';
  const site = await startMailing(
    [
      define(
        'piped',
        `receipt: { to: email, text: '${text}' }\n${FIELDS}  - { key: arm, type: assign, options: [placebo, real] }`,
      ),
    ],
    ENV,
  );
  const note = `http://evil.example\r\nBcc: x@evil.example ${'§'.repeat(5000)}`;
  await site.submit({ name: 'evil.', source: 'example', email: 'piped@example.org', note });
  const mail = await smtp.waitFor('piped@example.org');
  expect(JSON.stringify(mail.headers)).not.toContain('evil');
  expect(mail.text + mail.html).not.toMatch(/evil\.example|example\.org\/example|placebo|real/);
  expect(mail.text).toContain('evil[.]example');
  expect(mail.text.match(/§/g)!.length).toBeLessThan(1000);
});

test('one mailbox gets its limit across forms and spellings, and every submission is stored', async () => {
  const site = await startMailing([CONTACT, WORKSHOP], { ...ENV, ASKWELL_MAIL_PER_RECIPIENT: '2/3600' });
  for (const email of ['eve@example.org', 'EVE+1@example.org', 'eve+2@EXAMPLE.org'])
    await site.submit({ email });
  expect(states(await site.settled())).toEqual(['delivered', 'delivered', 'withheld']);
  await site.submit({ email: 'eve+3@example.org' }, { handle: 'workshop' });
  expect(await site.settled('workshop')).toMatchObject([
    { outcome: 'This address has had its limit of 2 mails in 1 hour (ASKWELL_MAIL_PER_RECIPIENT).' },
  ]);
  expect(await site.services.store.countSubmissions(site.form)).toBe(3);

  await site.db.updateTable('mail_counts').set({ ends_at: new Date().toISOString() }).execute();
  await site.submit({ email: 'eve@example.org' });
  expect((await site.settled()).at(-1)).toMatchObject({ state: 'delivered' });
});

test('a form at its limit withholds receipts, but the news of moving up is sent or waits', async () => {
  const site = await startMailing([WORKSHOP], { ...ENV, ASKWELL_MAIL_PER_FORM: '1/3600' });
  const ids = [];
  for (const name of ['a', 'b', 'c']) {
    ids.push((await site.submit({ email: `${name}@example.org` })).id);
    await site.settled();
  }
  expect(states(await site.rows())).toEqual(['delivered', 'withheld', 'withheld']);
  await site.cancel(ids[0]!);
  expect((await smtp.waitFor('b@example.org')).subject).toContain('You have a place');
  await site.cancel(ids[1]!);
  const news = (await site.settled()).at(-1)!;
  expect(news).toMatchObject({
    event: 'moved_up',
    state: 'pending',
    outcome: expect.stringContaining('PER_FORM'),
  });

  const now = new Date().toISOString();
  await site.db.updateTable('mail_counts').set({ ends_at: now }).execute();
  await site.db.updateTable('deliveries').set({ due_at: now }).where('id', '=', news.id).execute();
  expect((await smtp.waitFor('c@example.org')).subject).toContain('You have a place');
});
