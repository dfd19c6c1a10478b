import { readFunnel } from '../../src/store/studies/funnel.ts';
import { listPartials } from '../../src/store/studies/partials.ts';
import type { Store } from '../../src/store/store.ts';
import type { FormId } from '../../src/store/forms.ts';
import type { TestApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';

/** Without its name. The panel's id is on the last page, which someone who is screened out never sees. */
export const study = (more = '') => `${more}
screenOut:
  - { when: age < 18, redirect: '/panel/out?pid={{ pid }}' }
  - { when: job != 'other', text: 'Not for people in the trade, at {{ age }}.' }
pages:
  - { key: you, title: You, fields: [{ key: age, type: number, label: Age, required: true }] }
  - key: work
    title: Work
    fields: [{ key: job, type: select, label: Job, options: [trade, other], required: true }]
  - key: last
    title: Views
    fields:
      - { key: view, type: text, label: View, required: true }
      - { key: pid, type: hidden }
`;

export const QUOTA = 'quotas: [{ key: seniors, when: age >= 65, limit: 1 }]';

export const WHOLE = { age: 30, job: 'other', view: 'Fine' };

/** Each page as `reached`, `left` and how responses ended there, over all days. */
export async function funnelOf(store: Store, handle: string) {
  await store.funnel.flush();
  const [day, other] = await readFunnel(store.db, handle as FormId);
  if (other) throw new Error('The counts are of more than one day or version.');
  const { views = 0, starts = 0, pages = [] } = day ?? {};
  const figures = pages.map(({ page, reached, left, ended }) => [
    page,
    { reached, ...(left && { left }), ...ended },
  ]);
  return { views, starts, ...Object.fromEntries(figures) };
}

export const partialsOf = (store: Store, handle: string) =>
  listPartials(store.db, handle as FormId, { limit: 100, isOldestFirst: true });

export function callerOf(app: Pick<TestApp, 'send'>, handle: string) {
  async function call(path: string, body?: object, init: RequestInit = {}) {
    const response = await app.send(`/api/v1/f/${handle}/${path}`, {
      method: 'POST',
      body: body && JSON.stringify(body),
      ...init,
      headers: { 'Content-Type': 'application/json', ...(init.headers as object) },
    });
    const text = await response.text();
    return { status: response.status, ...(text.startsWith('{') && JSON.parse(text)) };
  }
  return { call, start: async (query = ''): Promise<string> => (await call(`start${query}`)).start };
}

/** Fills a page with scripts off, and gives the next one, or the address that the post leads to. */
export async function turn(app: TestApp, html: string, answers: Record<string, unknown>, intent?: string) {
  const page = plainPage(app, html);
  page.fill(answers);
  const response = await page.press(intent);
  return response.headers.get('location') ?? response.text();
}

export const viewOf = async (app: TestApp, handle: string, link = '') =>
  (await app.send(`/api/v1/f/${handle}/view?link=${encodeURIComponent(link)}`)).text();
