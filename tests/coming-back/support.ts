import { sql } from 'kysely';
import { goLive } from '../../src/catalogue/versions.ts';
import { readSettings } from '../../src/config/settings.ts';
import { createLog } from '../../src/errors/log.ts';
import { createApp } from '../../src/http/app.ts';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';

export const WORKSHOP = `
editable: true
waitlist: true
origins: [https://friend.example]
fields:
  - { key: name, type: text, label: Name, required: true }
  - { key: email, type: email, label: Email, unique: true }
  - key: slot
    type: select
    label: When
    options: [{ value: am, label: Morning, capacity: 1 }, { value: pm, label: Afternoon, capacity: 1 }]
  - { key: source, type: hidden }
  - { key: ticket, type: text, label: Ticket, locked: true }
`;

export const ADA = { name: 'Ada', email: 'ada@example.com', slot: 'am', source: 'poster', ticket: 'T1' };

export const LONG = `
resume: true
locales: [en, de]
pages:
  - key: one
    fields:
      - { key: source, type: hidden }
      - { key: name, type: text, label: Name, required: true }
      - { key: photo, type: file, label: Photo }
  - key: two
    fields:
      - { key: age, type: number, label: Age, required: true }
      - { key: city, type: text, label: City }
`;

/** The app in this process, with one set of limits and a log that can be read. A test makes the forms that it needs. */
export async function startSite(env: Record<string, string> = {}, databaseUrl?: string) {
  const base = await startApp([], databaseUrl);
  const lines: string[] = [];
  const log = createLog('info', { write: (line: string) => void lines.push(line) });
  const services = { ...base.services, settings: readSettings(env), log };
  const app = createApp(services);
  const send = async (path: string, init?: RequestInit) =>
    app.fetch(new Request(new URL(path, 'http://localhost'), init), { address: '127.0.0.1' });
  let made = 0;

  async function call(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await send(path, {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: { 'Content-Type': 'application/json', ...headers },
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text && JSON.parse(text) };
  }

  async function pageOf(
    response: Response,
  ): Promise<ReturnType<typeof plainPage> & { text: string; html: string; response: Response }> {
    if (response.status === 303) return pageOf(await send(response.headers.get('location')!));
    const html = await response.text();
    const page = plainPage({ ...base, send }, html);
    return { ...page, html, response, text: page.$('main').text() };
  }

  async function publish(yaml: string, handle = `form${++made}`) {
    const definition = define(handle, yaml);
    await goLive(services, { definitions: [definition], islands: {}, styles: {} });
    const api = `/api/v1/f/${handle}`;
    const formId = services.store.formIdOf(definition);
    const { db } = services.store;
    return {
      handle,
      api,
      formId,
      definition,
      submit: (answers: object, headers?: Record<string, string>, query = '') =>
        call('POST', `${api}/page${query}`, answers, headers),
      view: async (query = '') => pageOf(await send(`${api}/view?${query}`)),
      count: async () =>
        (await db.selectFrom('submissions').select('id').where('form', '=', formId).execute()).length,
    };
  }

  /** Every row of every table. */
  async function dump() {
    const { db } = services.store;
    const tables = await db.introspection.getTables();
    const rows = await Promise.all(tables.map(({ name }) => sql`select * from ${sql.id(name)}`.execute(db)));
    return JSON.stringify(rows.map((each) => each.rows));
  }

  const response = (secret: string) => ({
    get: () => call('GET', `/api/v1/responses/${secret}`),
    put: (answers: object, headers?: Record<string, string>) =>
      call('PUT', `/api/v1/responses/${secret}`, answers, headers),
    cancel: () => call('DELETE', `/api/v1/responses/${secret}`),
  });

  async function signedUp(yaml = WORKSHOP, answers: object = ADA) {
    const form = await publish(yaml);
    const { id, edit } = (await form.submit(answers)).body;
    return { form, id, edit, mine: response(edit), open: (more = '') => form.view(`_edit=${edit}${more}`) };
  }

  return {
    dir: base.dir,
    signedUp,
    services,
    send,
    call,
    pageOf,
    publish,
    dump,
    response,
    logged: () => lines.join(''),
  };
}
