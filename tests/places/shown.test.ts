import { load } from 'cheerio';
import { describe, expect, test, vi } from 'vitest';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { asSeenBy } from '../../src/engine/vacancies.ts';
import { BUILT_IN_MESSAGES } from '../../src/i18n/built-in-messages.ts';
import { vacanciesOf } from '../../src/intake/vacancies.ts';
import { formDocument } from '../../src/render/document.ts';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';
import { expectValidHtml } from '../support/html.ts';

const slot = (more = '', pm = ', capacity: 3') =>
  `{ key: slot, type: select, label: When, ${more} options: [{ value: am, label: Morning, capacity: 1 }, { value: pm, label: Afternoon${pm} }] }`;
const NAME = '{ key: name, type: text, label: Name }';
const GUESTS = `{ key: guests, type: repeat, label: Guests, fields: [${NAME}] }`;

async function start(yaml: string, ...earlier: object[]) {
  const form = define('event', yaml);
  const app = await startApp([form]);
  const post = async (answers: object) => (await app.postJson('event', answers)).json() as Promise<any>;
  for (const answers of earlier) expect(await post(answers)).toMatchObject({ ok: true });
  const html = async (query = '') => (await app.send(`/api/v1/f/event/view?${query}`)).text();
  return {
    app,
    form,
    post,
    html,
    view: async (query?: string) => plainPage(app, await html(query)),
    status: async (query = '') => (await app.send(`/api/v1/f/event/status?${query}`)).json() as Promise<any>,
    /** Fills the page and presses its button. */
    async send(page: ReturnType<typeof plainPage>, answers: Record<string, unknown>) {
      page.fill(answers);
      const response = await page.press();
      const location = response.headers.get('location');
      const next = location ? await app.send(location) : response;
      return { status: response.status, ...plainPage(app, await next.text()) };
    },
  };
}

type Page = ReturnType<typeof plainPage>;
const labels = ({ visible }: Page) => visible('.aw-choices label, option').map((each) => each.text());
const disabled = ({ visible }: Page) => visible('[disabled][value]').map((each) => each.attr('value'));

describe('/status', () => {
  test('gives what is left, and no quota', async () => {
    const quotas = "quotas: [{ key: secretive, when: slot == 'pm', limit: 9 }]";
    const { status } = await start(
      `limit: 5\n${quotas}\nfields: [${slot()}]`,
      { slot: 'am' },
      { slot: 'pm' },
    );
    expect(await status()).toEqual({
      open: true,
      places: {
        full: false,
        waitlist: false,
        form: { capacity: 5, left: 3, waiting: 0 },
        options: [
          { field: 'slot', value: 'am', capacity: 1, left: 0, waiting: 0 },
          { field: 'slot', value: 'pm', capacity: 3, left: 2, waiting: 0 },
        ],
      },
    });
  });

  test('tells someone whom access bars nothing, not even that the form is full', async () => {
    const { app, form, status, html } = await start(`access: key\nlimit: 1\nfields: [${slot()}]`);
    const { store } = app.services;
    const { secret } = (await issueKeys(store.db, store.formIdOf(form), 'key', ['Desk']))[0]!;
    expect((await app.postJson(secret, { slot: 'am' })).status).toBe(201);
    expect(await status()).toEqual({ open: false, closed: expect.stringContaining('personal link') });
    expect(await html()).toContain('personal link');
    expect(await status(`_key=${secret}`)).toMatchObject({ open: false, places: { full: true } });
  });

  const ONE = '[{ value: am, capacity: 1 }]';
  const only = (more: string) => `{ key: slot, type: select, label: When, ${more} options: ${ONE} }`;
  test.each([
    ['a required question', `fields: [${only('required: true,')}]`, { slot: 'am' }, false],
    ['an optional one', `fields: [${only('')}]`, { slot: 'am' }, true],
    [
      'one that logic may hide',
      `fields: [${NAME}, ${only('required: true, when: answered(name),')}]`,
      { name: 'A', slot: 'am' },
      true,
    ],
    ['one with a waiting list', `waitlist: true\nfields: [${only('required: true,')}]`, { slot: 'am' }, true],
    [
      'one with an option that has no capacity',
      `fields: [${slot('required: true,', '')}]`,
      { slot: 'am' },
      true,
    ],
    [
      'too few boxes for a minimum',
      `fields: [${slot('required: true, min: 2,').replace('select', 'multiselect')}]`,
      { slot: ['am', 'pm'] },
      false,
    ],
    [
      'one in a repeat that needs an instance',
      `fields: [{ key: party, type: repeat, label: Party, min: 1, fields: [${only('required: true,')}] }]`,
      { party: [{ slot: 'am' }] },
      false,
    ],
  ])('no room in %s', async (_name, yaml, answers, open) => {
    const { status, html } = await start(yaml, answers);
    expect(await status()).toMatchObject({ open });
    expect((await html()).includes('all the answers that it can take')).toBe(!open);
  });

  test('a crowd shares one query, and a form with no places makes none', async () => {
    const { app, form } = await start(`fields: [${slot()}]`);
    const reads = vi.spyOn(app.services.store, 'placesOf');
    await Promise.all(Array.from({ length: 50 }, () => vacanciesOf(app.services, form)));
    expect(await vacanciesOf(app.services, define('plain', `fields: [${NAME}]`))).toBeUndefined();
    expect(reads).toHaveBeenCalledTimes(1);
  });
});

describe('with scripts off', () => {
  test('each view has the counts of its moment, in radios, dropdowns and repeats', async () => {
    const repeat = `{ key: party, type: repeat, label: Party, min: 1, fields: [${slot('display: dropdown,').replace('slot', 'meal')}] }`;
    const { view, post, html } = await start(`limit: 9\nfields: [${slot()}, ${repeat}]`);
    expect(disabled(await view())).toEqual([]);
    await post({ slot: 'am', party: [{ meal: 'am' }, { meal: 'pm' }] });
    const page = await view();
    expect(page.$('.aw-places').text()).toBe('Places left: 8');
    expect(labels(page)).toEqual([
      'Morning Full',
      'Afternoon Places left: 3',
      'Choose…',
      'Morning – Full',
      'Afternoon – Places left: 2',
    ]);
    expect(disabled(page)).toEqual(['am', 'am']);
    // A link in the error summary must land on a control that takes the focus.
    expect(page.$('#aw-slot').attr('value')).toBe('pm');
    await expectValidHtml(await html(), { 'wcag/h32': 'off' });
  });

  test('an option never shows more than the form has left', async () => {
    const { view } = await start(`limit: 2\nfields: [${slot()}]`, {});
    expect(labels(await view())).toEqual(['Morning Places left: 1', 'Afternoon Places left: 1']);
  });

  test('a full option from a link stays chosen, and an optional one can be given up', async () => {
    const { view, send } = await start(`fields: [${NAME}, ${slot()}]`, { slot: 'am' });
    const page = await view('link=slot%3Dam');
    expect(page.entries()).toContainEqual(['slot', 'am']);
    expect(labels(page).at(-1)).toBe('No answer');
    expect(await send(page, { name: 'A', slot: '' })).toMatchObject({ status: 303 });
  });

  test('the loser of the last place is led back to the question, with their answers and fresh counts', async () => {
    const { view, post, send } = await start(
      `pages: [{ fields: [${slot('required: true,')}] }, { fields: [${NAME}] }]`,
    );
    const second = await send(await view(), { slot: 'am' });
    await post({ slot: 'am' });
    const refused = await send(second, { name: 'Kept' });
    expect(refused.status).toBe(400);
    expect(refused.errors()).toEqual(['“Morning” is full. Choose again for “When”']);
    expect(labels(refused)).toEqual(['Morning Full', 'Afternoon Places left: 3']);
    expect(refused.entries()).toEqual(
      expect.arrayContaining([
        ['slot', 'am'],
        ['name', 'Kept'],
      ]),
    );
    expect(JSON.parse(refused.$('[type="application/ld+json"]').text()).places.options[0].left).toBe(0);

    const turned = await send(refused, { slot: 'am' });
    expect([turned.status, turned.errors()]).toEqual([400, refused.errors()]);
    expect(await send(await send(turned, { slot: 'pm' }), { name: 'Kept' })).toMatchObject({ status: 303 });
  });

  test('a unique answer that is taken leads back to its page at the submit, and not before', async () => {
    const email = '{ key: email, type: email, label: Email, unique: true }';
    const pages = `pages: [{ fields: [${email}] }, { fields: [${NAME}] }]`;
    const { view, send } = await start(pages, { email: 'taken@example.org' });
    const second = await send(await view(), { email: 'Taken@example.org' });
    expect(second.errors()).toEqual([]);
    const refused = await send(second, { name: 'Kept' });
    expect(refused.visible('[aria-invalid]').map((each) => each.attr('value'))).toEqual([
      'Taken@example.org',
    ]);
    expect(refused.entries()).toContainEqual(['name', 'Kept']);
  });

  test('a party that is too large hears so at the page turn, once its size is known', async () => {
    const size = '{ key: size, type: number, label: How many, required: true }';
    const pages = `pages: [{ fields: [${slot()}] }, { fields: [${size}] }, { fields: [${NAME}] }]`;
    const { view, send } = await start(`seats: size\n${pages}`);
    const refused = await send(await send(await view(), { slot: 'pm' }), { size: 4 });
    expect(refused.errors()).toEqual([expect.stringContaining('too few places for everyone (left: 3)')]);
    expect(labels(refused)).toHaveLength(2);
  });

  test('a party that is too large for the form is led to the question that sizes it', async () => {
    const { post } = await start(`limit: 2\nseats: 1 + count(guests)\nfields: [${NAME}, ${GUESTS}]`);
    expect(await post({ guests: [{ name: 'A' }, { name: 'B' }] })).toMatchObject({
      status: 403,
      errors: [{ field: 'guests', code: 'capacity', message: expect.stringContaining('left: 2') }],
    });
  });

  test('a waiting list is announced beforehand, and the ending gives the position', async () => {
    const yaml = `limit: 1\nwaitlist: true\nthanks: See you there.\nfields: [${slot()}]`;
    const { view, send, post } = await start(yaml, { slot: 'am' });
    expect(await post({ slot: 'pm' })).toMatchObject({ outcome: 'waiting', position: 1 });
    const page = await view();
    expect(page.$('.aw-places').text()).toContain('you will join the waiting list');
    expect(disabled(page)).toEqual([]);
    const { $ } = await send(page, { slot: 'am' });
    expect($('title').text()).toBe('You are on the waiting list – Test');
    expect($('.aw-thanks').text()).toContain('Your position on the waiting list: 2');
    expect($('.aw-thanks').text()).not.toContain('See you there');
  });

  test('every language has its own words', async () => {
    const locales = Object.keys(BUILT_IN_MESSAGES);
    const { view } = await start(`locales: [${locales.join()}]\nfields: [${slot()}]`, { slot: 'am' });
    const marks = await Promise.all(
      locales.map(async (locale) => labels(await view(`locale=${locale}`)).join()),
    );
    expect(new Set(marks).size).toBe(7);
  });
});

test('someone who changes their answers keeps their own place, and cannot move to a full one', async () => {
  const { app, form } = await start(
    `waitlist: true\nfields: [${slot('', ', capacity: 1')}]`,
    { slot: 'am' },
    { slot: 'pm' },
  );
  const places = (await vacanciesOf(app.services, form))!;
  const held = { answers: { slot: 'am' }, outcome: 'complete' } as const;
  const page = plainPage(app, formDocument(app.services, form, 'en', { places, held, input: {} }));
  expect(labels(page)).toEqual(['Morning Your place', 'Afternoon Full']);
  expect(disabled(page)).toEqual(['pm']);
  expect(asSeenBy(places, { ...held, outcome: 'waiting' })).toMatchObject({
    waitlist: true,
    options: places.options,
  });
});

test('a page that knows no counts gives the totals', async () => {
  const { app, form } = await start(`limit: 4\nfields: [${slot()}]`);
  expect(load(app.staticPage(form))('.aw-places, .aw-left').text()).toBe(
    'Total places: 4 Total places: 1 Total places: 3',
  );
});
