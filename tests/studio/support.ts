import { hashPassword } from 'better-auth/crypto';
import type { Browser } from 'playwright-core';
import { setRole } from '../../src/accounts/members.ts';
import { createToken } from '../../src/store/accounts/tokens.ts';
import { addUser } from '../../src/accounts/users.ts';
import { findUser } from '../../src/store/accounts/users.ts';
import type { Role } from '../../src/store/accounts/person.ts';
import { openStore } from '../../src/store/open.ts';
import { newPage } from '../support/browser.ts';
import { afterFile } from '../support/files.ts';
import { startServer, type ServerOptions } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

export const PASSWORD = 'a long test password';

/** Nothing is required, so a test sends only the answers that it is about. */
const EVERY_FIELD = `fields:
  - { key: intro, type: note, text: Every question is optional. }
  - { key: name, type: text, label: Your name }
  - { key: comment, type: textarea, label: Comment }
  - key: contact
    type: group
    label: Contact
    fields:
      - { key: email, type: email, label: Your email }
      - { key: website, type: url, label: Website }
      - { key: phone, type: tel, label: Phone }
  - { key: age, type: number, label: Age, min: 0, max: 120 }
  - { key: talks, type: scale, label: How were the talks?, min: 1, max: 7 }
  - { key: venue, type: satisfaction, label: How was the venue? }
  - { key: score, type: nps, label: Would you recommend us? }
  - key: role
    type: select
    label: Role
    other: true
    options: [Student, { value: staff, label: Member of staff }]
  - { key: employer, type: text, label: Employer, when: role == 'staff' }
  - { key: drinks, type: multiselect, label: Drinks, options: [Tea, Coffee, Water] }
  - { key: attending, type: boolean, label: Coming again? }
  - { key: agree, type: consent, label: You may quote me }
  - { key: day, type: date, label: Day }
  - { key: arrival, type: time, label: Arrival }
  - { key: departure, type: datetime, label: Departure }
  - { key: ratings, type: matrix, label: Ratings, rows: [Food, Music], columns: [Poor, Fair, Good] }
  - { key: topics, type: ranking, label: Topics, options: [Design, Code, Data] }
  - { key: attachment, type: file, label: Attachment }
  - { key: source, type: hidden, label: Source }
  - key: guests
    type: repeat
    label: Guests
    max: 5
    fields:
      - { key: guest, type: text, label: Name of the guest }
      - { key: vegan, type: boolean, label: Vegan }
  - { key: party, type: calculated, label: Party size, value: count(guests) + 1 }
`;

/** `everything` and `note` are in the workspace `default`; `private` is in `other`. */
export const STUDIO_SURVEYS = {
  'content/surveys/everything.yaml': `# One field of each type.\nname: Everything\n${EVERY_FIELD}`,
  'content/surveys/note.yaml': 'name: Note\nfields: [{ key: note, type: textarea, label: Note }]\n',
  'content/surveys/private.yaml': `name: Private matters\nworkspace: other\n${EVERY_FIELD}`,
};

export const studioSite = () => buildSite({ name: 'studio', files: STUDIO_SURVEYS });

export interface StudioOptions extends ServerOptions {
  /** Instead of `studioSite()`. */
  site?: { dir: string };
  /** That site's `base`. */
  base?: string;
}

export type Studio = Awaited<ReturnType<typeof startStudio>>;
export type Visitor = Awaited<ReturnType<Studio['signIn']>>;

/** The session's cookie, as a browser would send it back. */
export function sessionCookie(response: Response) {
  return response.headers
    .getSetCookie()
    .find((cookie) => cookie.startsWith('askwell.session_token='))
    ?.split(';')[0];
}

let hashing: Promise<string> | undefined;

export async function startStudio({ site, base = '', ...options }: StudioOptions = {}) {
  const server = await startServer(site ?? (await studioSite()), options);
  // The stock and dev servers listen while their store is still opening.
  await fetch(`${server.url}${base}/healthz`);
  const store = await openStore(server.databaseUrl);
  afterFile(() => store.close());

  /** Requests as from the Studio's own pages. A path starts at the origin, and redirects are not followed. */
  function client(cookie = '') {
    function send(path: string, init: RequestInit = {}) {
      const headers = new Headers(init.headers);
      if (cookie && !headers.has('cookie')) headers.set('cookie', cookie);
      if (init.method === 'POST' && !headers.has('origin')) headers.set('origin', server.url);
      return fetch(new URL(path, server.url), { redirect: 'manual', ...init, headers });
    }
    return {
      cookie,
      fetch: send,
      post: (path: string, fields: Record<string, string> = {}, headers: Record<string, string> = {}) =>
        send(path, { method: 'POST', body: new URLSearchParams(fields), headers }),
    };
  }

  /** A new session. The same role and workspace give the same person. */
  async function signIn(role: Role, workspace = 'default') {
    const name = `${role === 'owner' ? 'Owner' : 'Viewer'} of ${workspace}`;
    const email = `${role}@${workspace}.example`;
    const passwordHash = await (hashing ??= hashPassword(PASSWORD));
    const id = await store.db.transaction().execute(async (db) => {
      const known = await findUser(db, 'email', email);
      const userId = known?.id ?? (await addUser(db, { name, email, passwordHash, isVouchedFor: true }));
      await setRole(db, workspace, userId, role);
      return userId;
    });
    const response = await client().post(`${base}/studio/sign-in`, { email, password: PASSWORD });
    const cookie = sessionCookie(response);
    if (!cookie) throw new Error(`Signing in gave ${response.status}:\n${server.output}`);

    /** A blank page that is signed in. `goto` takes a path too. */
    async function page(browser: Browser, pageOptions: Parameters<typeof newPage>[1] = {}) {
      const opened = await newPage(browser, { baseURL: server.url, ...pageOptions });
      const [cookieName, value] = cookie!.split('=') as [string, string];
      const place = { domain: new URL(server.url).hostname, path: `${base}/studio` };
      await opened.context().addCookies([{ name: cookieName, value, httpOnly: true, ...place }]);
      return opened;
    }
    return { ...client(cookie), id, name, email, page };
  }

  /** Submits through the API, and gives the id. */
  async function submit(handle: string, answers: object): Promise<string> {
    const response = await fetch(`${server.url}${base}/api/v1/submit`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${handle}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(answers),
    });
    if (response.status !== 201) throw new Error(`${handle} refused the answers: ${await response.text()}`);
    return ((await response.json()) as { id: string }).id;
  }

  const token = (workspace = 'default') => createToken(store.db, workspace, 'Test');

  return Object.assign(server, { store, client, signIn, submit, token });
}
