import { expect, test } from 'vitest';
import { addDestination } from '../../src/delivery/destinations.ts';
import { finishErasures } from '../../src/results/erasure/finish.ts';
import { openErasable } from '../../src/results/erasure/parts.ts';
import { eraseParts, planErasure } from '../../src/results/erasure/plan.ts';
import { eraseSubmissions } from '../../src/results/deletion.ts';
import { startReceiver, until } from '../delivery/support.ts';
import { OWNER, PUBLIC, startMailing, WORKSHOP } from '../mail/support.ts';
import { ENGINES } from '../store/fixtures.ts';
import { startMailServer } from '../support/mail.ts';
import { filesHolding } from './support.ts';

const smtp = await startMailServer();

test.each(ENGINES)(
  '$name: what waits to be delivered goes out without what was erased',
  async ({ name, createUrl }) => {
    const database = name === 'SQLite' ? undefined : { ASKWELL_DATABASE_URL: await createUrl() };
    const site = await startMailing(
      [WORKSHOP],
      { ...smtp.env, ...PUBLIC, ...database },
      { isWorking: false },
    );
    const { services, db, form } = site;
    const receiver = await startReceiver();
    await addDestination(db, services.settings, { form, kind: 'webhook', target: receiver.url });
    const kept = await site.submit({
      name: 'Host',
      email: 'needle-old@example.org',
      note: 'Needle, at first',
    });
    await site.edit(kept, { name: 'Renamed', email: 'needle-new@example.org', note: 'Needle, later' });
    const whole = await site.submit({ name: 'Needle', email: 'needle-whole@example.org' });
    expect(await site.rows()).toHaveLength(3);

    await eraseSubmissions(services, form, [whole.id], OWNER);
    const erasable = await openErasable(services.store, form, kept.id);
    await eraseParts(
      services.store,
      planErasure(erasable, { answer: ['email', 'note'], earlier: [], note: [] }),
      OWNER,
    );
    await finishErasures(services);
    site.work();
    await until(() => expect(receiver.requests).toHaveLength(2));

    const sent = receiver.requests.map(({ body }) => body).join();
    expect(sent).toMatch(/Host.*Renamed|Renamed.*Host/);
    expect(sent + JSON.stringify(await site.settled())).not.toMatch(/needle/i);
    for (const who of ['old', 'new', 'whole']) expect(smtp.to(`needle-${who}@example.org`)).toEqual([]);
    expect(filesHolding(site.dir, 'needle')).toEqual([]);
  },
);

test('an erased address goes from the log of mail, and so does the one that an edit replaced', async () => {
  const site = await startMailing([WORKSHOP], { ...smtp.env, ...PUBLIC });
  const { services, form } = site;
  const sent = await site.submit({ name: 'Host', email: 'Mailed-old@example.org' });
  await site.settled();
  await site.edit(sent, { name: 'Host', email: 'mailed-new@example.org' });
  expect(JSON.stringify(await site.settled())).toMatch(/mailed-old.*mailed-new/i);
  const erasable = await openErasable(services.store, form, sent.id);
  await eraseParts(
    services.store,
    planErasure(erasable, { answer: ['email'], earlier: [], note: [] }),
    OWNER,
  );
  await finishErasures(services);
  expect(filesHolding(site.dir, 'mailed-')).toEqual([]);
});
