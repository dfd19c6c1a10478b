import { sql } from 'kysely';
import { expect, vi } from 'vitest';
import { planInvitations, queueInvitations } from '../../src/accounts/invitations/invite.ts';
import { readList } from '../../src/accounts/invitations/list.ts';
import { planReminders, queueReminders } from '../../src/accounts/invitations/remind.ts';
import { standingsOf } from '../../src/accounts/invitations/standing.ts';
import { readSettings } from '../../src/config/settings.ts';
import type { OwnWords } from '../../src/delivery/letters/invitation.ts';
import { startDelivering } from '../../src/delivery/worker.ts';
import type { Definition } from '../../src/engine/form.ts';
import { createLog } from '../../src/errors/log.ts';
import { hurryMail, tallyMail } from '../../src/store/invitations/mail.ts';
import { startApp } from '../parity/app.ts';
import { openForTest } from '../store/fixtures.ts';
import { startMailServer, type ReadMail } from '../support/mail.ts';

export const keyIn = ({ links }: ReadMail) => new URL(links[0]!).searchParams.get('_key')!;

/** The app in this process, with a mail server of its own that refuses the addresses in `refused`. */
export async function startMailing(form: Definition, url?: string) {
  const refused = new Map<string, number>();
  const smtp = await startMailServer((address) => refused.get(address));
  const app = await startApp([form]);
  const { services } = app;
  if (url) await (services.store = await openForTest(url)).saveVersions([form]);
  services.settings = readSettings({ ...smtp.env, ASKWELL_PUBLIC_URL: 'https://forms.example.org' });
  services.log = createLog('silent');
  const { db } = services.store;
  const mailing = { ...services, db, form, formId: services.store.formIdOf(form) };

  async function invite(csv: string, words: OwnWords = {}, again = false) {
    const { toMail } = await planInvitations(mailing, await readList({ content: csv }, form), again);
    return queueInvitations(mailing, toMail, { words, again });
  }

  async function deliver() {
    const since = new Date().toISOString();
    await hurryMail(db, mailing.formId, since);
    const worker = startDelivering(services);
    const tried = async () => expect((await tallyMail(db, mailing.formId, since)).untried).toBe(0);
    await vi.waitFor(tried, { timeout: 20_000 }).finally(() => worker.stop());
  }

  /** Every row of the store, as text. */
  async function dump() {
    const tables = await db.introspection.getTables();
    const rows = tables.map(async ({ name }) => (await sql`select * from ${sql.id(name)}`.execute(db)).rows);
    return JSON.stringify(await Promise.all(rows));
  }

  return {
    ...app,
    smtp,
    refused,
    db,
    mailing,
    invite,
    deliver,
    dump,
    remind: async () => queueReminders(mailing, (await planReminders(mailing)).toMail, {}),
    standings: (definition = form) => standingsOf(db, mailing.formId, definition),
    keyOf: (address: string, nth = 0) => keyIn(smtp.to(address)[nth]!),
  };
}
