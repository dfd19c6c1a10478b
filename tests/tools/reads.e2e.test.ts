import { expect, test } from 'vitest';
import { choice, summary } from '../browser/person.ts';
import { LONG_KEYS, REGISTRATION, textbox, TOWNS, useAgentStage } from './fixture.ts';

const { visit } = useAgentStage();

const READS = [
  'describe_form',
  'explain_field',
  'get_field_value',
  'get_form_summary',
  'list_forms',
  'list_repeatable_instances',
  'validate_form_completeness',
];
const MOVES = ['focus_field', 'navigate_to_panel'];
const WRITES = [
  'add_repeatable_instance',
  'apply_prefill',
  'remove_repeatable_instance',
  'set_field_value',
  'submit_form',
];

test('the full set has its hints', async () => {
  const { names, tools } = await visit('/f/event');
  await expect.poll(names).toEqual([...READS, ...MOVES, ...WRITES].sort());
  for (const { name, annotations } of await tools()) {
    expect(annotations, name).toMatchObject({
      readOnly: READS.includes(name),
      consequential: WRITES.includes(name),
      untrustedContent: !['describe_form', 'list_forms'].includes(name),
    });
  }
});

test('the read set has only what changes nothing', async () => {
  await expect.poll((await visit('/f/readable')).names).toEqual(READS);
});

test('reads give what the person typed, its display value, and why it is invalid', async () => {
  const { page, get, call } = await visit('/f/event');
  await textbox(page, 'Your name').fill('Zoë');
  await textbox(page, 'Your email').fill('zoe@');
  await choice(page, 'Which ticket', 'Student, €10').check();
  expect(await get('ticket')).toEqual({
    success: true,
    field: 'ticket',
    label: 'Which ticket do you need?',
    type: 'select',
    page: 'you',
    visible: true,
    required: true,
    value: 'student',
    display: 'Student, €10',
    valid: true,
  });
  expect(await get('email')).toMatchObject({
    value: 'zoe@',
    valid: false,
    error: expect.stringContaining('name@example.com'),
  });
  expect(await get('lunch')).toMatchObject({ label: 'Will you stay for lunch, Zoë?', value: null });

  const { panels, fields, ...progress } = await call('get_form_summary');
  expect(progress).toMatchObject({ submitted: false, complete: false, questions: 8, answered: 2 });
  expect(panels.map(({ panel }: any) => panel)).toEqual(['you', 'day', 'party', 'review']);
  expect(panels[0]).toEqual({ panel: 'you', title: 'About you', visible: true, current: true });
  expect(fields[0]).toMatchObject({ field: 'name', value: 'Zoë' });
  expect(fields[0]).not.toHaveProperty('display');
  expect(fields).toContainEqual(expect.objectContaining({ field: 'total', value: 10 }));
});

test('explain_field gives hints, constraints, options, and why a field is hidden or barred', async () => {
  const { call, set } = await visit('/f/event');
  const explain = (field: string) => call('explain_field', { field });
  expect(await explain('arrival')).toMatchObject({
    hint: 'Doors open at 09:00.',
    min: '09:00',
    max: '17:00',
    writable: true,
  });
  await set('lunch', false);
  expect(await explain('diet')).toMatchObject({
    visible: false,
    writable: false,
    hidden_because: '“diet” is shown only when lunch; now lunch is false.',
    options: expect.arrayContaining([{ value: 'none', label: 'I eat everything', exclusive: true }]),
  });
  expect(await explain('total')).toMatchObject({
    value: 30,
    formula: expect.stringContaining('count(guests)'),
    not_writable_because: 'it is calculated',
  });
});

test('validate_form_completeness reports every page, and shows nothing', async () => {
  const { page, call, prefill } = await visit('/f/event');
  await textbox(page, 'Your email').fill('zoe@');
  await prefill({ arrival: '12:00', leaving: '11:00' });
  const before = await page.locator('body').ariaSnapshot();
  expect(await call('validate_form_completeness')).toMatchObject({
    complete: false,
    missing: [
      { field: 'name' },
      { field: 'ticket' },
      { field: 'lunch', page: 'day' },
      { field: 'conduct', left_to_person: true },
    ],
    invalid: [{ field: 'email' }, { field: 'leaving', code: 'check' }],
  });
  expect(await page.locator('body').ariaSnapshot()).toBe(before);
  expect(await summary(page).count()).toBe(0);
  expect(await page.locator('[aria-invalid], .aw-error:not(:empty)').count()).toBe(0);

  await prefill({ ...REGISTRATION, name: 'Ana', leaving: null });
  await call('focus_field', { field: 'conduct' });
  await page.keyboard.press('Space');
  expect(await call('validate_form_completeness')).toEqual({
    success: true,
    complete: true,
    missing: [],
    invalid: [],
  });
});

test('a form of 400 questions keeps to the advised lengths, and its reads are paged', async () => {
  const { call, tools, tool, set, prefill } = await visit('/f/long');
  await tool('list_forms');
  for (const { name, description, inputSchema } of await tools()) {
    expect(name.length).toBeLessThanOrEqual(30);
    expect(description.length, name).toBeLessThanOrEqual(500);
    JSON.stringify(inputSchema, (key, value) => {
      if (key === 'description') expect(value.length, value).toBeLessThanOrEqual(150);
      return value;
    });
  }

  async function readAll(name: string, list: string, key: string, input = {}) {
    const items = [];
    let calls = 0;
    for (let offset = 0; offset !== undefined; calls++) {
      const result = await call(name, { ...input, offset });
      // One question is never split, however many options it has.
      if (result[list].length > 1) expect(JSON.stringify(result).length).toBeLessThan(13_000);
      items.push(...result[list].map((item: any) => item[key]));
      offset = result.next_offset;
    }
    expect(calls, name).toBeGreaterThan(1);
    return items;
  }
  expect(await readAll('describe_form', 'fields', 'key')).toEqual(LONG_KEYS);
  expect(await readAll('get_form_summary', 'fields', 'field')).toEqual(LONG_KEYS);
  expect(await readAll('validate_form_completeness', 'missing', 'field')).toEqual(LONG_KEYS);
  expect(await readAll('explain_field', 'options', 'value', { field: 'q1' })).toEqual(TOWNS);

  expect((await set('q1', 'Nowhere')).errors).toMatchObject([
    { options: TOWNS.slice(0, 50), total_options: 600 },
  ]);
  expect((await prefill(Object.fromEntries(LONG_KEYS.map((key) => [key, [[]]])))).results).toHaveLength(400);
});
