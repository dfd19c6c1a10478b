import { load } from 'cheerio';
import { isRecord, type Input } from '../../src/engine/input.ts';
import type { TestApp } from './app.ts';

/** Answers under the names of their controls. A list is there both whole and item by item. */
export function byControl(answers: Input, prefix = ''): Map<string, unknown[]> {
  const entries = Object.entries(answers).flatMap(([key, value]): [string, unknown[]][] => {
    const name = prefix + key;
    if (isRecord(value)) return [...byControl(value, `${name}.`)];
    if (!Array.isArray(value)) return [[name, [value]]];
    const items = Object.fromEntries(value.map((item, index) => [`[${index}]`, item]));
    return [[name, value], ...byControl(items, name)];
  });
  return new Map(entries);
}

/** A page in a browser that has neither scripts nor styles. */
export function plainPage(app: TestApp, html: string) {
  const $ = load(html);
  $('template').remove();
  const visible = (selector: string) =>
    $(selector)
      .toArray()
      .map((element) => $(element))
      .filter((element) => element.closest('[hidden]').length === 0);

  return {
    $,
    visible,
    errors: () => visible('.aw-summary li').map((item) => item.text()),
    /** Makes every control on show hold its answer, or nothing. */
    fill(answers: Input) {
      const wanted = byControl(answers);
      for (const control of visible('input:not([type=hidden]), option')) {
        const values = wanted.get(control.closest('[name]').attr('name')!)?.map(String) ?? [];
        const mark = control.is('option') ? 'selected' : 'checked';
        if (!control.is('option, :radio, :checkbox')) control.attr('value', values[0] ?? '');
        else if (values.includes(control.attr('value')!)) control.attr(mark, '');
        else control.removeAttr(mark);
      }
    },
    /** The Add button of a repeat that has too few instances for these answers. */
    addIntent(answers: Input) {
      const wanted = byControl(answers);
      const paths = visible('[value^="add:"]').map((button) => button.attr('value')!.slice(4));
      const short = paths.find(
        (path) =>
          $(`[name="${path}[${(wanted.get(path)?.length || 1) - 1}]._"]`).length === 0 &&
          wanted.get(path)?.length,
      );
      return short && `add:${short}`;
    },
    entries: () =>
      $('form')
        .serializeArray()
        .map(({ name, value }) => [name, value]),
    press(intent?: string) {
      const body = new URLSearchParams(this.entries());
      if (intent) body.append('_intent', intent);
      return app.send($('form').attr('action')!, { method: 'POST', body, headers: { Accept: 'text/html' } });
    },
  };
}

/** Goes through a form page by page, until it is stored or the same errors come back unmended. */
export async function fillByPages(app: TestApp, html: string, answers: Input) {
  const refused = new Set<string>();
  let page = plainPage(app, html);
  for (let posts = 1; posts < 80; posts++) {
    page.fill(answers);
    const sent = JSON.stringify(page.entries());
    const response = await page.press(page.addIntent(answers));
    if (response.status === 303) return { posts, location: response.headers.get('location')! };
    page = plainPage(app, await response.text());
    if (response.status === 200) continue;
    if (response.status !== 400 || refused.has(sent)) return { posts, errors: page.errors() };
    refused.add(sent);
  }
  throw new Error('The pages never ended.');
}
