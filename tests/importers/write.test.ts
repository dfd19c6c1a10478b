import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readDefinition } from '../../src/definition/read.ts';
import { Ledger, NEVER, type YamlMap } from '../../src/importers/imported.ts';
import { htmlToMarkdown, htmlToText } from '../../src/importers/html.ts';
import { writeDefinition } from '../../src/importers/write.ts';

function write(fields: YamlMap[], more: YamlMap = {}) {
  const ledger = new Ledger();
  fields.forEach((field, index) => ledger.track(field, `row ${index + 1}`));
  const form = { name: 'Trial', fields, ...more };
  const written = writeDefinition({ form, ledger, source: { questions: 0, conditions: 0 } });
  expect(readDefinition(written.text, 'trial.yaml').definition).toBeDefined();
  return { ...written, form: parse(written.text), losses: ledger.losses };
}

const text = (key: string, more: YamlMap = {}) => ({ key, type: 'text', label: key, ...more });
const select = (key: string, options: unknown[]) => text(key, { type: 'select', options });

test('awkward values come back as they were, with short options on one line', () => {
  const options = ['1,000', '01', 'null', 'a: b', '#1', 'Yes', '2', '3'];
  const written = write([select('a', options), text('b', { label: 'Room #4', when: "a == '01'" })]);
  expect(written.text).toMatch(/^# yaml-language-server: \$schema=/);
  expect(written.text).toMatch(/options: \[.*1,000.*Yes.*\]/);
  expect(written.form.fields[0].options).toEqual(options);
  expect(written.losses).toEqual([]);
  expect(written.carried).toEqual({ questions: 2, conditions: 1, calculations: 0 });
});

test('a faulty condition is dropped, and told above its field', () => {
  const { text: yaml, losses, carried } = write([text('a'), text('b', { when: 'missing == 1' })]);
  expect(losses).toMatchObject([{ place: 'row 2', message: expect.stringContaining('it is always shown') }]);
  expect(yaml).toMatch(/# Behaviour: .* row 2 .*missing == 1.*\n.*key: b/);
  expect(carried.conditions).toBe(0);
});

test('what can never be shown stays hidden, and so does what depends on it', () => {
  const { form } = write([
    select('a', ['x', 'y']),
    text('b', { when: "a == 'x' and a == 'y'" }),
    text('c', { when: 'answered(b)' }),
  ]);
  expect(form.fields[1].when).toBe(NEVER);
  expect([NEVER, 'answered(b)']).toContain(form.fields[2].when);
});

test('each other fault costs only its own part', () => {
  const { form } = write(
    [
      text('a', { pattern: '(?=x)y', maxLength: 5 }),
      text('b', { label: 'Hi {{ a }} and {{ later }}' }),
      select('c', ['x', 'x', '', 'y']),
      select('d', []),
      { key: 'e', type: 'calculated', value: 'nope(1)' },
      { type: 'group', label: 'Empty', fields: [] },
      { key: 'f', type: 'number' },
    ],
    {
      checks: [
        { assert: 'nope > 1', message: 'No' },
        { assert: 'f > 1', message: 'More' },
      ],
    },
  );
  expect(form.fields).toEqual([
    text('a', { maxLength: 5 }),
    text('b', { label: 'Hi {{ a }} and [later]' }),
    select('c', ['x', 'y']),
    text('d'),
    text('f', { type: 'number' }),
  ]);
  expect(form.checks).toEqual([{ assert: 'f > 1', message: 'More' }]);
});

test('groups that nest too deeply hand their condition to their fields', () => {
  let group: YamlMap = { type: 'group', when: 'answered(a)', fields: [text('b')] };
  for (let depth = 0; depth < 5; depth++) group = { type: 'group', fields: [group] };
  expect(JSON.stringify(write([text('a'), group]).form)).toContain('"label":"b","when":"answered(a)"');
});

test('HTML becomes Markdown or plain text, and pipes survive', () => {
  const html = '<p>Hi <b>{{ first_name }}</b> <s>x</s></p><!-- no --><script>no()</script>';
  expect(htmlToMarkdown(html)).toBe('Hi **{{ first_name }}** x');
  expect(htmlToMarkdown('<table><tr><td>a</td><td>b</td></tr></table>')).toBe('a | b');
  expect(htmlToText(`${html}Age < 5 &amp; up`)).toBe('Hi {{ first_name }} x Age < 5 & up');
});
