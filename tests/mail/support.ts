import { expect, onTestFinished } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { startDelivering } from '../../src/delivery/worker.ts';
import type { Definition } from '../../src/engine/form.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { inTransaction } from '../../src/store/db.ts';
import { listDeliveries } from '../../src/store/deliveries/log.ts';
import { queueMail } from '../../src/store/deliveries/mail.ts';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { openStore } from '../../src/store/open.ts';
import { cancelSubmission } from '../../src/store/places/change.ts';
import { until } from '../delivery/support.ts';
import { define, startApp } from '../parity/app.ts';

export const PUBLIC = { ASKWELL_PUBLIC_URL: 'https://forms.example.org' };
export const OWNER = { id: 'owner', name: 'Owner' };

export const FIELDS = `fields:
  - { key: name, type: text, label: Name }
  - { key: email, type: email, label: Email }
  - { key: slot, type: select, label: When, options: [{ value: am, label: Morning }, { value: pm, label: Afternoon }] }
  - { key: note, type: textarea, label: Note }
  - { key: source, type: hidden }
`;

export const WORKSHOP = define(
  'workshop',
  `locales: [en, de, ar]
limit: 1
waitlist: true
editable: true
replyTo: email
receipt:
  to: email
  subject: { en: Your place, de: Ihr Platz, ar: مقعدك }
  text: 'See you there, **{{ name }}**. [Directions](/directions)'
${FIELDS}`,
);

export const CONTACT = define('contact', `receipt: { to: email, text: 'Hello {{ name }}' }\n${FIELDS}`);

/** The app and a worker in this process. On SQLite, unless the settings name a database. */
export async function startMailing(
  forms: Definition[],
  env: Record<string, string>,
  { isWorking = true } = {},
) {
  const app = await startApp(forms);
  const { services } = app;
  services.settings = readSettings({ ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true', ...env });
  if (env.ASKWELL_DATABASE_URL) {
    services.store = await openStore(env.ASKWELL_DATABASE_URL);
    onTestFinished(() => services.store.close());
    await services.store.saveVersions(forms);
  }
  const lines: string[] = [];
  const write = (...parts: unknown[]) => void lines.push(JSON.stringify(parts));
  let worker: ReturnType<typeof startDelivering> | undefined;
  function work() {
    worker = startDelivering({ ...services, log: { info: write, warn: write, error: write } });
    onTestFinished(() => worker!.stop());
  }
  if (isWorking) work();
  const { db } = services.store;
  const first = forms[0]!;
  const form = services.store.formIdOf(first);
  const rows = async (id = form) => (await listDeliveries(db, id, { limit: 9000, toPeople: true })).reverse();
  return {
    ...app,
    db,
    form,
    lines,
    work,
    rows,
    async submit(answers: object, { handle = first.handle, locale = 'en' } = {}) {
      const response = await app.send(`/api/v1/f/${handle}/page?locale=${locale}`, {
        method: 'POST',
        body: JSON.stringify(answers),
        headers: { 'Content-Type': 'application/json' },
      });
      expect(response.status).toBe(201);
      worker?.wake();
      return (await response.json()) as { id: string; edit: string; outcome: string };
    },
    async edit({ edit: secret }: { edit: string }, answers: Answers) {
      const response = await app.send(`/api/v1/responses/${secret}`, {
        method: 'PUT',
        body: JSON.stringify(answers),
        headers: { 'Content-Type': 'application/json' },
      });
      expect(response.status).toBe(200);
    },
    cancel: (id: string, actor?: typeof OWNER) => cancelSubmission(db, form, id, actor),
    async invite(addresses: string[], locale?: string) {
      const keys = await issueKeys(
        db,
        form,
        'invite',
        addresses.map(() => ''),
      );
      const mails = addresses.map((to, index) => ({
        kind: 'invitation' as const,
        to,
        locale,
        about: keys[index]!.id,
      }));
      await inTransaction(db, (transaction) => queueMail(transaction, form, mails));
    },
    /** The log, the oldest first, once nothing in it is due. */
    async settled(id = form) {
      worker?.wake();
      await until(async () =>
        expect(
          (await rows(id)).filter((row) => row.state === 'pending' && (row.lease ?? !row.outcome)),
        ).toEqual([]),
      );
      return rows(id);
    },
  };
}
