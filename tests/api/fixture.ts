import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import type { TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

export const PARTNER = 'https://partner.example';
export const FORM_TYPE = 'application/x-www-form-urlencoded';
export const MODES = ['serve', 'stock'] as const;

const note = (more = '') => `name: Note\nfields: [{ key: note, type: textarea, label: Note }]\n${more}`;

export const SURVEYS = {
  'content/surveys/signup.yaml': `name: Sign up
fields:
  - { key: email, type: email, label: Your email, required: true }
  - { key: about, type: textarea, label: About you }
  - { key: site, type: url, label: Website }
  - { key: age, type: number, label: Age, min: 0 }
  - { key: score, type: nps, label: Score }
  - { key: role, type: select, label: Role, options: [Student, { value: staff, label: Staff }] }
  - { key: drinks, type: multiselect, label: Drinks, options: [Tea, Coffee, Water] }
  - { key: attending, type: boolean, label: Attending }
  - { key: day, type: date, label: Day }
`,
  'content/surveys/shadow.yaml': `name: Shadow
fields:
  - { key: constructor, type: text, label: Constructor, required: true }
  - { key: toString, type: text, label: To string }
  - { key: action, type: text, label: Action }
  - { key: submit, type: text, label: Submit }
  - { key: version, type: text, label: Version }
`,
  'content/surveys/meal.yaml': 'name: Meal\nfields: [{ key: diet, type: text, label: Diet }]\n',
  'content/surveys/note.yaml': note(),
  'content/surveys/café.yaml': note(),
  'content/surveys/in-app.yaml': note(`kind: feedback\norigins: ['${PARTNER}']\n`),
};

export const apiSite = () => buildSite({ name: 'api', files: SURVEYS });

export const intake = (server: TestServer, key: string, query = '') =>
  `${server.url}/api/v1/f/${encodeURIComponent(key)}/page${query}`;

export function postJson(url: string, answers: unknown, headers: Record<string, string> = {}) {
  const body = JSON.stringify(answers);
  return fetch(url, { method: 'POST', body, headers: { 'Content-Type': 'application/json', ...headers } });
}

/** As a browser with scripts off posts. */
export function postForm(url: string, body: string, headers: Record<string, string> = {}) {
  const all = { 'Content-Type': FORM_TYPE, Accept: 'text/html', ...headers };
  return fetch(url, { method: 'POST', body, headers: all, redirect: 'manual' });
}

/** For what `fetch` will not send: a `Host` of one's choice, or a length that the body does not have. */
export async function postRaw(url: string, headers: Record<string, string>, body: string) {
  const outgoing = request(url, { method: 'POST', headers, agent: false });
  outgoing.end(body);
  const [incoming] = (await once(outgoing, 'response')) as [IncomingMessage];
  const init = { status: incoming.statusCode, headers: incoming.headers as Record<string, string> };
  return new Response(await text(incoming), init);
}

/** Checks that a response is a problem document with this status, and gives it. */
export async function problem(pending: Response | Promise<Response>, status: number) {
  const response = await pending;
  const body = await response.text();
  expect(response.status, body.slice(0, 500)).toBe(status);
  expect(response.headers.get('content-type')).toBe('application/problem+json');
  const document = JSON.parse(body);
  expect(document).toMatchObject({ type: 'about:blank', title: expect.any(String), status, ok: false });
  expect(document.error).toMatch(/^[A-Z].*\.$/s);
  return document;
}

/** Checks for a 201, and gives the id. */
export async function created(pending: Response | Promise<Response>): Promise<string> {
  const response = await pending;
  const body = await response.text();
  expect(response.status, body.slice(0, 500)).toBe(201);
  return JSON.parse(body).id;
}

/** The stored submissions with these ids, in the same order. */
export async function stored(server: TestServer, handle: string, ids: string[]) {
  const all = await server.submissions(handle);
  return ids.map((id) => all.find((submission) => submission.id === id));
}
