import { describe, expect, test } from 'vitest';
import { EVERY_TYPE } from '../browser/fixture.ts';
import { expectValidHtml } from '../support/html.ts';
import { render } from './render.ts';

const faultsOn = (...keys: string[]) =>
  keys.map((field) => ({ field, code: 'invalid' as const, message: `Mend ${field}` }));

describe('a blank form', () => {
  test('is valid, with the questions in the author’s order and the optional ones marked', async () => {
    const { html, $ } = await render(EVERY_TYPE);
    await expectValidHtml(html);
    expect($('title').text()).toBe('Every type');
    expect($('h1').text()).toBe('Every type');
    expect(
      $('label[for], legend')
        .toArray()
        .map((caption) => $(caption).text()),
    ).toEqual([
      'Your name',
      'Your email',
      ...['Your website', 'Your phone', 'Guests', 'Arrival'].map((label) => `${label} (optional)`),
      'The talks',
      ...[
        'The venue',
        'Would you recommend us?',
        'Your job',
        'Best month',
        'Your diet',
        'Coming again?',
        'Your story',
      ].map((label) => `${label} (optional)`),
    ]);
  });

  test('preselects nothing, cuts off no paste, and holds no key that visitors would share', async () => {
    const { $, question } = await render(EVERY_TYPE);
    expect($('[checked], [selected], [maxlength], [aria-invalid], input[type=hidden][value]')).toHaveLength(
      0,
    );
    expect(question('Best month').find('option').first().attr('value')).toBe('');
  });

  test.each([
    ['Your email', { type: 'email', autocomplete: 'email', required: '' }],
    ['Your website', { type: 'url' }],
    ['Your phone', { type: 'tel', autocomplete: 'tel' }],
    ['Guests', { type: 'text', inputmode: 'decimal' }],
    ['Arrival', { type: 'text', 'data-picker': 'date' }],
    ['I accept the terms', { type: 'checkbox' }],
  ])('gives “%s” the right control', async (label, attributes) => {
    expect((await render(EVERY_TYPE)).question(label).attr()).toMatchObject(attributes);
  });

  test.each([
    ['The talks', 'radio', '1 2 3 4 5 6 7'],
    ['The venue', 'radio', '1 2 3 4 5'],
    ['Would you recommend us?', 'radio', '0 1 2 3 4 5 6 7 8 9 10'],
    ['Your job', 'radio', 'Student staff'],
    ['Your diet', 'checkbox', 'Vegan Halal 01'],
    ['Coming again?', 'radio', 'true false'],
  ])('puts the choices of “%s” in a fieldset', async (label, type, values) => {
    const group = (await render(EVERY_TYPE)).question(label);
    expect(group.is('fieldset')).toBe(true);
    expect(
      group
        .find(`label input[type=${type}]`)
        .toArray()
        .map(({ attribs }) => attribs.value),
    ).toEqual(values.split(' '));
  });

  test('respects base and trailingSlash', async () => {
    const { $ } = await render(EVERY_TYPE, { site: { base: '/x', trailingSlash: 'always' } });
    expect($('form').attr('action')).toMatch(/^\/x\/api\/v1\/f\/sample\/page\/\?/);
    expect($('script[src]').attr('src')).toMatch(/^\/x\/.*\.js$/);
  });

  test('keeps the thanks to the thanks page', async () => {
    expect((await render(EVERY_TYPE)).html).not.toContain('autumn');
    const { html, $ } = await render(EVERY_TYPE, { page: 'thanks' });
    await expectValidHtml(html);
    expect($('strong').text()).toBe('autumn');
  });
});

describe('a form with errors', () => {
  const faults = faultsOn('who', 'job', 'month', 'diet', 'terms');

  test('has label, hint, error and control in that order, tied together', async () => {
    const { html, question, description } = await render(EVERY_TYPE, { faults });
    await expectValidHtml(html);
    expect(question('Your name').parent().html()).toMatch(/Your name.*As on your badge.*Mend who.*<input/s);
    expect(question('Your job').html()).toMatch(/Your job.*Pick the closest.*Mend job.*<input/s);
    expect(description('Your name')).toEqual(['As on your badge', 'Mend who']);
    expect(description('Your job')).toEqual(['Pick the closest', 'Mend job']);
    expect(description('I accept the terms')).toEqual(['Mend terms']);
    expect(description('Your email')).toEqual([]);
    expect(question('Your name').attr('aria-invalid')).toBe('true');
  });

  test('says so in the title, and links from a summary to each faulty control', async () => {
    const { $ } = await render(EVERY_TYPE, { faults: [...faults, ...faultsOn('typo')] });
    expect($('title').text()).toBe('Error: Every type');
    expect($('[role=alert][autofocus] li')).toHaveLength(6);
    const targets = $('[role=alert] a')
      .toArray()
      .map(({ attribs }) => $(attribs.href).attr('name'));
    expect(targets).toEqual(faults.map(({ field }) => field));
  });
});

describe('markup stays text', () => {
  const MARKUP = `</script></textarea></title><!--"'><img src=x onerror=alert(1)>&amp;`;
  const quoted = JSON.stringify(MARKUP);
  const yaml = `name: ${quoted}
description: "[link](javascript:alert(1)) <img src=x onerror=alert(1)>"
fields:
  - { key: line, type: text, label: ${quoted}, hint: ${quoted} }
  - { key: lines, type: textarea, label: Lines }
  - { key: pick, type: select, label: Pick, options: [${quoted}, Other] }
  - { key: rate, type: scale, label: Rate, min: 1, max: 3, minLabel: ${quoted} }
  - { key: aside, type: note, label: ${quoted}, text: ${quoted} }
`;

  test('in what the author wrote', async () => {
    const { $, question } = await render(yaml);
    expect($('[onerror], [href^=javascript]')).toHaveLength(0);
    expect($('title').text()).toBe(MARKUP);
    expect(question(MARKUP).attr('name')).toBe('line');
    expect(question('Pick').find('input').attr('value')).toBe(MARKUP);
    expect($('main').text()).toContain('link <img src=x onerror=alert(1)>');
    expect(() => JSON.parse($('script[type="application/json"]').text())).not.toThrow();
  });

  test('in answers and messages', async () => {
    const input = { line: MARKUP, lines: `\n${MARKUP}`, pick: MARKUP };
    const { $, question, description } = await render(yaml, {
      input,
      notice: MARKUP,
      faults: [{ field: 'lines', code: 'invalid', message: MARKUP }],
    });
    expect($('[onerror]')).toHaveLength(0);
    expect(question(MARKUP).val()).toBe(MARKUP);
    expect(question('Lines').val()).toBe(input.lines);
    expect(question('Pick').find('[checked]').attr('value')).toBe(MARKUP);
    expect(description('Lines')).toEqual([MARKUP]);
  });
});
