import { h } from 'hastscript';
import { expect, test, vi } from 'vitest';
import { unsubscribedAmong } from '../../src/delivery/letters/unsubscribe.ts';
import { isFailing } from '../../src/store/deliveries/trouble.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { define } from '../parity/app.ts';
import { startMailServer } from '../support/mail.ts';
import { freePort } from '../support/ports.ts';
import { FIELDS, PUBLIC, startMailing, WORKSHOP } from './support.ts';

const smtp = await startMailServer((address) => (address.startsWith('gone') ? 550 : undefined));
const ENV = { ...smtp.env, ...PUBLIC };

// What an invitation says is for the tests of invitations. These are about how any list goes out.
vi.mock('../../src/delivery/letters/invitation.ts', () => ({
  writeInvitation: async () => ({ subject: 'Invitation', body: [h('p', 'Please answer.')] }),
}));

test('5,000 invitations hold no receipt up', async () => {
  const site = await startMailing([WORKSHOP], ENV, { isWorking: false });
  await site.invite(Array.from({ length: 5000 }, (_, index) => `guest${index}@example.org`));
  await site.submit({ email: 'prompt@example.org' });
  site.work();
  const receipt = await smtp.waitFor('prompt@example.org');
  expect(smtp.mails.indexOf(receipt)).toBeLessThan(50);
});

test('a list goes on past the addresses that are refused, and past a mail server that is down it waits', async () => {
  const site = await startMailing([WORKSHOP], ENV);
  await site.invite(
    Array.from({ length: 12 }, (_, index) => `${index % 3 ? 'here' : 'gone'}${index}@example.org`),
  );
  expect((await site.settled()).map(({ state }) => state)).toEqual(
    Array.from({ length: 12 }, (_, index) => (index % 3 ? 'delivered' : 'failed')),
  );
  site.services.settings.mail!.smtpUrl = `smtp://127.0.0.1:${await freePort()}`;
  await site.invite(['patient@example.org']);
  expect((await site.settled()).at(-1)).toMatchObject({
    state: 'pending',
    outcome: 'Not sent (ECONNREFUSED)',
  });
  expect(await isFailing(site.db, site.form)).toBe(true);
});

test('opening the link changes nothing; one click unsubscribes for the workspace, and can be undone', async () => {
  const [sibling, foreign] = [define('sibling', FIELDS), define('foreign', `workspace: other\n${FIELDS}`)];
  const site = await startMailing([WORKSHOP, sibling, foreign], ENV);
  const address = 'leave@example.org';
  await site.invite([address], 'de');
  const { headers, links } = await smtp.waitFor(address);
  expect(headers['list-unsubscribe']).toBe(`<${links[0]}>`);
  expect(headers['list-unsubscribe-post']).toBe('List-Unsubscribe=One-Click');
  const path = links[0]!.replace(PUBLIC.ASKWELL_PUBLIC_URL, '');
  const isOut = async (form: string) =>
    (await unsubscribedAmong(site.db, form, ['Leave+x@example.org'])).size === 1;

  const opened = await site.send(path);
  expect(opened.headers.get('referrer-policy')).toBe('no-referrer');
  expect(await opened.text()).toContain('>Abbestellen</button>');
  expect(await isOut('workshop')).toBe(false);

  const body = new URLSearchParams({ 'List-Unsubscribe': 'One-Click' });
  expect((await site.send(path, { method: 'POST', body })).status).toBe(200);
  expect(await Promise.all(['workshop', 'sibling', 'foreign'].map(isOut))).toEqual([true, true, false]);
  expect(JSON.stringify(await site.db.selectFrom('unsubscribed').selectAll().execute())).not.toContain(
    'leave',
  );
  await site.invite([address]);
  await site.submit({ email: address });
  expect((await site.settled()).slice(1)).toMatchObject([
    { state: 'withheld', outcome: 'This person has unsubscribed.' },
    { state: 'delivered', event: null },
  ]);

  await Array.fromAsync(moveForm(site.db, (await formsWithHandle(site.db, 'sibling'))[0]!, 'third'));
  expect(await isOut('third/sibling')).toBe(true);

  expect(await (await site.send(path)).text()).toContain('Wieder abonnieren');
  await site.send(`${path}&undo=1`, { method: 'POST' });
  expect(await isOut('workshop')).toBe(false);
  const cut = await site.send(path.replace(/..\?/, '?'), { method: 'POST' });
  expect([cut.status, await cut.text()]).toEqual([404, expect.stringContaining('unvollständig')]);
});
