import { expect, test } from 'vitest';
import type { Input } from '../../src/engine/input.ts';
import { define, startApp } from './app.ts';
import { plainPage } from './plain-page.ts';

const FORMS = {
  options: `fields:
  - { key: vegan, type: boolean, label: Vegan }
  - { key: years, type: number, label: Age }
  - key: menu
    type: multiselect
    label: Menu
    options: [rice, { value: ham, when: not vegan }, { value: wine, when: not (years < 18) }]
thanks: '{{ menu }}'`,
  follow: `fields:
  - { key: years, type: number, label: Age }
  - { key: drives, type: boolean, label: Drives, when: not (years < 18) }
  - { key: route, type: text, label: Route, when: not drives, required: true }`,
  piped: `pages:
  - fields: [{ key: name, type: text, label: Name }]
  - title: 'Hello {{ name }}'
    fields: [{ key: why, type: text, label: 'Why, {{ name }}?', hint: '**{{ name }}**', required: true }]
thanks: 'Thanks, {{ name }}'`,
  arabic: `locales: [ar]
pages:
  - fields: [{ key: count, type: number, label: العدد }]
  - fields: [{ key: email, type: email, label: البريد }]`,
};
const forms = Object.entries(FORMS).map(([handle, yaml]) => define(handle, yaml));
const app = await startApp(forms);

/** Fills and posts one page after another, and gives the last one. */
async function walk(handle: keyof typeof FORMS, ...steps: Input[]) {
  let page = plainPage(app, app.staticPage(forms.find((form) => form.handle === handle)!));
  for (const answers of steps) {
    page.fill(answers);
    const response = await page.press();
    const location = response.headers.get('location');
    page = plainPage(app, await (location ? await app.send(location) : response).text());
  }
  return page;
}

test('a ticked option that the style has hidden is dropped, and one still in sight is a fault', async () => {
  const hidden = await walk('options', { vegan: true, menu: ['rice', 'ham'] });
  expect(hidden.$('.aw-thanks p').text()).toBe('rice');
  const inSight = await walk('options', { years: 12, menu: ['rice', 'wine'] });
  expect(inSight.errors()).toEqual([expect.stringContaining('Menu')]);
});

test('a question that the style hid because of a stale answer arrives as a question', async () => {
  const page = await walk('follow', { years: 12, drives: true });
  expect(page.errors()).toEqual([]);
  expect(page.$('.aw-more a').attr('href')).toBe('#aw-route');
});

test('markup in a piped answer stays text in titles, labels, hints, errors and thanks', async () => {
  const name = '<img src=x> [a](/b) {{ why }} </script>';
  const { $, errors } = await walk('piped', { name }, {});
  expect($('.aw-step-title').text()).toBe(`Hello ${name}`);
  expect($('label[for=aw-why]').text()).toBe(`Why, ${name}?`);
  expect($('.aw-hint strong').text()).toBe(name);
  expect(errors()[0]).toContain(name);
  expect($('img')).toHaveLength(0);
  const thanks = await walk('piped', { name }, { why: 'So' });
  expect(thanks.$('.aw-thanks p').text()).toBe(`Thanks, ${name}`);
});

test('an error on page 2 stays in Arabic, and keeps the answers', async () => {
  const { $, visible } = await walk('arabic', { count: '٤٢' }, { email: 'nope' });
  expect($('html').attr()).toMatchObject({ lang: 'ar', dir: 'rtl' });
  const words = visible('.aw-summary, button').map((element) => element.text());
  expect(words).toHaveLength(3);
  expect(words.join().replace(/\w+@[\w.]+/, '')).not.toMatch(/[a-z]/i);
  expect([$('[name=count]').val(), $('[name=email]').val()]).toEqual(['٤٢', 'nope']);
});
