/** The real app and SQLite in this process, with an owner and one honest visitor. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashPassword } from 'better-auth/crypto';
import type { SourceFile } from '../../src/definition/folder.ts';
import type { Definition } from '../../src/engine/form.ts';
import { setRole } from '../../src/accounts/members.ts';
import { addUser } from '../../src/accounts/users.ts';
import { createApp } from '../../src/http/app.ts';
import { createLog } from '../../src/errors/log.ts';
import { readSettings } from '../../src/config/settings.ts';
import { define, siteOf, startApp } from '../parity/app.ts';
import { temporaryDirectory } from '../support/files.ts';

const ORIGIN = 'http://localhost';
const OWNER = { email: 'owner@example.com', password: 'a long test password' };

const HONEST = define(
  'honest',
  `fields:
  - { key: who, type: text, label: Name, required: true }
  - { key: diet, type: multiselect, label: Diet, options: [Vegan, Halal] }
  - { key: rating, type: matrix, label: Rating, rows: [Food], columns: [Poor, Good] }
  - { key: guests, type: repeat, label: Guests, when: answered(who), fields: [{ key: age, type: number, label: Age }] }`,
);

export type Stage = Awaited<ReturnType<typeof openStage>>;

export const asJson = (value: unknown): RequestInit => ({
  method: 'POST',
  headers: { 'Content-Type': 'application/json' },
  body: JSON.stringify(value),
});

export const intakeOf = ({ handle }: Definition) => `/api/v1/f/${encodeURIComponent(handle)}/page`;

export async function openStage() {
  const { services: shared } = await startApp([HONEST]);
  const { store } = shared;
  const logged: string[] = [];
  const log = createLog('error', { write: (line) => logged.push(line) });
  const settings = readSettings({ ASKWELL_RATE_LIMIT: 'off' });
  const sourcesFile = join(temporaryDirectory(), 'sources.json');
  const appWith = (definitions: Definition[], source?: SourceFile) => {
    if (source) writeFileSync(sourcesFile, JSON.stringify([source]));
    const studio = { script: 'none', style: 'none' };
    const site = siteOf([HONEST, ...definitions], { studio, sourcesFile: source && sourcesFile });
    return createApp({ ...shared, ...site, settings, log });
  };
  let app = appWith([]);
  let cookie: string | undefined;
  let visitors = 0;

  /** No input may make the server fail, whether it says so in the status or only in its log. */
  async function send(path: string, init?: RequestInit) {
    const response = await app.fetch(new Request(ORIGIN + path, init), { address: '127.0.0.1' });
    const text = await response.text();
    const { status, headers } = response;
    const errors = logged.splice(0).join('');
    assert.ok(status < 500 && !errors, `${errors}${status} from ${path}`);
    return { status, headers, text };
  }

  async function signIn() {
    const passwordHash = await hashPassword(OWNER.password);
    const id = await addUser(store.db, {
      name: 'Owner',
      email: OWNER.email,
      passwordHash,
      isVouchedFor: true,
    });
    await setRole(store.db, 'default', id, 'owner');
    const body = new URLSearchParams(OWNER);
    const { headers } = await send('/studio/sign-in', { method: 'POST', body, headers: { Origin: ORIGIN } });
    return headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
  }

  return {
    store,
    send,
    /** Serves this form from now on, beside the honest visitor's. */
    async deploy(definition: Definition, source?: SourceFile) {
      await store.saveVersions([definition]);
      app = appWith([definition], source);
    },
    /** `path` is inside the owner's workspace. */
    async asOwner(path: string, init: RequestInit = {}) {
      const headers = { ...init.headers, Cookie: (cookie ??= await signIn()), Origin: ORIGIN };
      return send(`/studio/w/default${path}`, { ...init, headers });
    },
    /** JSON and a form post take turns. */
    async submitHonestly() {
      const who = `Zoë ${++visitors}`;
      const answers = { who, diet: ['Vegan', 'Halal'], rating: { Food: 'Good' }, guests: [{ age: 7 }] };
      const body = new URLSearchParams(`who=${who}&diet=Vegan&diet=Halal&rating.Food=Good&guests[0].age=7`);
      const { status, text } = await send(
        intakeOf(HONEST),
        visitors % 2 ? asJson(answers) : { method: 'POST', body },
      );
      assert.equal(status, 201, `An honest submission was refused: ${text}`);
      assert.deepEqual((await store.getSubmission(JSON.parse(text).id))?.answers, answers);
    },
  };
}
