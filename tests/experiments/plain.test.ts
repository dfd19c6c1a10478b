/** Starts with scripts off. */
import { expect, test } from 'vitest';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';
import { BLOCK_ANSWERS, FRAMING, LATE, MIXED } from './forms.ts';

const [framing, late, mixed] = [define('framing', FRAMING), define('late', LATE), define('mixed', MIXED)];
const app = await startApp([framing, late, mixed]);
const { store } = app.services;
const QUESTIONS = { gain: 'gained', loss: 'lost', placebo: 'other' };

/** A browser that keeps cookies. */
function visitor() {
  const jar = new Map<string, string>();
  async function send(path: string, init: RequestInit = {}) {
    const response = await app.send(path, {
      ...init,
      headers: { ...(init.headers as object), Cookie: [...jar.values()].join('; ') },
    });
    for (const cookie of response.headers.getSetCookie())
      jar.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    return response;
  }
  function open(html: string) {
    const page = plainPage({ ...app, send }, html);
    return {
      ...page,
      start: new URL(page.$('form').attr('action') ?? '', 'http://localhost').searchParams.get('start'),
      asked: () => page.visible('input[type=text]').map((input) => input.attr('name')),
    };
  }
  const view = async (handle: string, link = '') =>
    open(await (await send(`/api/v1/f/${handle}/view?link=${encodeURIComponent(link)}`)).text());
  async function turn(page: ReturnType<typeof open>, answers?: Record<string, string>, intent?: string) {
    if (answers) page.fill(answers);
    return open(await (await page.press(intent)).text());
  }
  return { open, view, turn };
}

async function storedFor(who: string) {
  const rows = await store.db
    .selectFrom('submissions')
    .select('id')
    .where('answers', 'like', `%"${who}"%`)
    .orderBy('seq')
    .execute();
  return Promise.all(rows.map(async ({ id }) => (await store.getSubmission(id))!));
}

test('a view, a reload, Back and another language show one condition, which is stored', async () => {
  const { view, turn } = visitor();
  const first = await view('framing', 'pid=1&arm=placebo');
  const asked = first.asked();
  for (const link of ['pid=1&arm=placebo', 'arm=placebo&utm_source=x&pid=1'])
    expect((await view('framing', link)).start).toBe(first.start);
  const german = await turn(first, { who: 'Ada' }, 'locale:de');
  const back = await turn(await turn(german), undefined, 'back');
  for (const page of [german, back]) expect([page.start, page.asked()]).toEqual([first.start, asked]);
  expect((await (await turn(back)).press()).status).toBe(303);

  const [stored] = await storedFor('Ada');
  expect(['who', QUESTIONS[stored!.answers.arm as 'gain']]).toEqual(asked);
  expect(stored!.duration).toBeTypeOf('number');
});

test('another panel id and the next person get starts of their own', async () => {
  const { view, turn } = visitor();
  const [one, two] = [await view('framing', 'pid=1'), await view('framing', 'pid=2')];
  expect(two.start).not.toBe(one.start);
  await (await turn(one, { who: 'Bo' })).press();
  expect((await view('framing', 'pid=1')).start).not.toBe(one.start);
  expect((await view('framing', 'pid=2')).start).toBe(two.start);
});

test('the first post, sent again from the history after the response, brings no answer back', async () => {
  const { view, turn } = visitor();
  const first = await view('framing');
  const last = await turn(first, { who: 'Cy' });
  await last.press();
  expect((await first.press()).headers.get('location')).toBe('/f/framing');
  expect((await last.press()).headers.get('location')).toBe('/f/framing/thanks');
  expect(await storedFor('Cy')).toHaveLength(1);
});

test('a second tab keeps its answers once the first has sent, and may store them under its condition', async () => {
  const { view, turn } = visitor();
  const [one, two] = [await view('framing'), await view('framing')];
  await (await turn(one, { who: 'Di' })).press();
  const refused = await turn(await turn(two, { who: 'Ed' }), { note: 'Mine' });
  expect(refused.$('.aw-summary').text()).toContain('second response');
  expect(await storedFor('Ed')).toEqual([]);
  await refused.press();
  const [[di], [ed]] = [await storedFor('Di'), await storedFor('Ed')];
  expect(ed!.answers).toEqual({ arm: di!.answers.arm, who: 'Ed', note: 'Mine' });
});

test('a start that is gone gives the answers back under a new one', async () => {
  const { view, turn } = visitor();
  const last = await turn(await view('framing'), { who: 'Flo' });
  await store.db.deleteFrom('starts').execute();
  const again = await turn(last, { note: 'Kept' });
  expect(again.$('.aw-summary').text()).toContain('started afresh');
  await (await turn(again)).press();
  expect((await storedFor('Flo')).map(({ answers }) => answers.note)).toEqual(['Kept']);
});

test('a static page whose questions depend on the draw opens with Start', async () => {
  const { open, turn } = visitor();
  const gate = open(app.staticPage(framing));
  expect([gate.asked(), gate.visible('.aw-actions button').map((button) => button.text())]).toEqual([
    [],
    ['Start'],
  ]);
  const first = await turn(gate, undefined, 'start');
  expect(first.asked()).toHaveLength(2);
  expect((await turn(gate, undefined, 'start')).start).toBe(first.start);
  await (await turn(first, { who: 'Gus' })).press();
  expect((await storedFor('Gus'))[0]!.duration).toBeTypeOf('number');
});

test('any other static page starts at its first post, and has no duration', async () => {
  const { open, turn } = visitor();
  const second = await turn(open(app.staticPage(late)), { who: 'Hal' });
  await second.press();
  const [stored] = await storedFor('Hal');
  expect(second.visible('label')[0]!.text()).toContain(stored!.answers.arm === 'a' ? 'apples' : 'beans');
  expect(stored!.duration).toBeUndefined();
});

test('pages and groups keep one order through Back, errors, the progress and the review', async () => {
  const { view, turn } = visitor();
  let page = await view('mixed');
  const items = page.visible('[data-field=items] > :not(.aw-other)').map((box) => box.attr('data-field'));
  page = await turn(page, { who: 'Ivy' });
  const seen = ['intro'];
  for (let number = 2; number <= 6; number++) {
    const asked = page.asked();
    expect(page.$('.aw-progress').text()).toBe(`Page ${number} of 7`);
    if (number < 6) expect((await turn(page)).errors()).toHaveLength(1);
    seen.push(asked[0]!.replace('_q', ''));
    page = await turn(page, BLOCK_ANSWERS);
    expect((await turn(page, undefined, 'back')).asked()).toEqual(asked);
  }
  const reviewed = page.visible('.aw-review dt').map((term) => term.text());
  expect(reviewed.slice(6)).toEqual(seen.slice(1).map((key) => `Question ${key}`));
  expect(reviewed.slice(1, 6)).toEqual(items.slice(1).map((key) => `Item ${key![1]}`));
  await page.press();
  expect((await storedFor('Ivy'))[0]!.order).toMatchObject({ pages: seen, items });
});
