import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { addDestination } from '../../src/delivery/destinations.ts';
import { listDeliveries } from '../../src/store/deliveries/log.ts';
import type { DestinationKind } from '../../src/store/deliveries/tables.ts';
import { startDelivering } from '../../src/delivery/worker.ts';
import type { Answers, Status } from '../../src/engine/submission.ts';
import { readSettings } from '../../src/config/settings.ts';
import { openStore } from '../../src/store/open.ts';
import { define, startApp } from '../parity/app.ts';

const FORM = define(
  'note',
  `fields:
  - { key: note, type: textarea, label: Your note }
  - { key: role, type: select, label: Role, options: [Student, { value: staff, label: Member of staff }] }
  - { key: guests, type: repeat, label: Guests, fields: [{ key: vegan, type: boolean, label: Vegan }] }
`,
);

export async function startReceiver(
  answer: (response: ServerResponse, nth: number) => unknown = (response) => response.end(),
) {
  const requests: { headers: Record<string, string>; body: string }[] = [];
  let connections = 0;
  const server = createServer((request, response) => {
    void text(request).then((body) =>
      answer(response, requests.push({ headers: request.headers as Record<string, string>, body })),
    );
  }).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}/hook`, requests, connections: () => connections };
}

/** On SQLite, unless the settings name a database. */
export async function startOutbox(env: Record<string, string> = { ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true' }) {
  const { services } = await startApp([FORM]);
  if (env.ASKWELL_DATABASE_URL) {
    services.store = await openStore(env.ASKWELL_DATABASE_URL);
    onTestFinished(() => services.store.close());
    await services.store.saveVersions([FORM]);
  }
  const { store } = services;
  const settings = readSettings(env);
  const lines: string[] = [];
  const write = (...parts: unknown[]) => void lines.push(JSON.stringify(parts));
  const log = { info: write, warn: write, error: write };
  return {
    services,
    store,
    lines,
    add: (target: string, kind: DestinationKind = 'webhook') =>
      addDestination(store.db, settings, { form: 'note', kind, target }),
    rows: () => listDeliveries(store.db, 'note', { limit: 1000 }),
    async submit(answers: Answers = { note: 'Hello' }, status: Status = 'new') {
      const { handle: form, version } = FORM;
      const result = await store.addSubmission({
        form,
        version,
        channel: 'api',
        locale: 'en',
        status,
        answers,
        notShown: '',
        seed: 'abc',
      });
      return (result as { id: string }).id;
    },
    work() {
      const worker = startDelivering({ ...services, settings, log });
      onTestFinished(() => worker.stop());
      return worker;
    },
  };
}

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000 });
