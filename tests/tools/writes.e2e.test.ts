import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { choice, summary } from '../browser/person.ts';
import { pairs, textbox, useAgentStage } from './fixture.ts';

const { visit } = useAgentStage();

const applied = ({ results }: any) =>
  Object.fromEntries(results.map((each: any) => [each.field, each.applied]));

test('a write shows on the page, and says what it revealed or hid', async () => {
  const { page, set } = await visit('/f/event');
  expect(await set('ticket', 'student')).toEqual({
    success: true,
    field: 'ticket',
    applied: true,
    value: 'student',
    revealed: ['student_card'],
    hidden: [],
  });
  expect(await choice(page, 'Which ticket', 'Student, €10').isChecked()).toBe(true);
  expect(await page.getByLabel('your student card').isVisible()).toBe(true);
  expect(await set('ticket', null)).toMatchObject({
    value: null,
    hidden: ['student_card'],
    remaining: expect.stringContaining('Which ticket'),
  });
});

test('an error says how to correct the call, and the field keeps its value', async () => {
  const { page, set, get, call } = await visit('/f/event');
  await choice(page, 'Which ticket', 'Standard, €30').check();
  expect(await set('ticket', 'gold')).toMatchObject({
    success: false,
    applied: false,
    errors: [{ field: 'ticket', code: 'option', options: ['standard', 'student'] }],
  });
  expect((await set('tiket', 'student')).error).toContain('Did you mean “ticket”?');
  expect((await set('arrival', '07:00')).error).toContain('9:00 AM or later');
  expect((await call('set_field_value', { field: 'ticket' })).error).toContain('null to clear it');
  expect((await call('set_field_value', { value: 1 })).error).toContain('Pass `field`');
  expect((await call('apply_prefill', { values: 'x' })).error).toContain('a list of { field, value }');
  expect(await get('ticket')).toMatchObject({ value: 'standard' });
  expect(await summary(page).count()).toBe(0);
});

test('what logic hides, a formula, a file and a consent cannot be written', async () => {
  const { prefill, get } = await visit('/f/event');
  const values = { student_card: 'card.pdf', diet: ['vegan'], total: 0, conduct: true };
  expect((await prefill({ ticket: 'student', ...values })).errors.map(({ message }: any) => message)).toEqual(
    [
      'only the person can choose a file',
      'shown only when lunch',
      'calculated',
      'only the person can give consent',
    ].map((text) => expect.stringContaining(text)),
  );
  for (const field of Object.keys(values))
    expect((await get(field)).value).toBe(field === 'total' ? 10 : null);
});

test('nor can a locked field or one from the link, by any tool', async () => {
  const { prefill, call, get } = await visit('/f/kinds?source=poster');
  const values = { plan: 'Gold', team: 'Red', source: 'agent' };
  const errors = Object.keys(values).map((field) => ({ field, code: 'locked', message: expect.any(String) }));
  expect((await prefill(values)).errors).toEqual(errors);
  expect((await call('submit_form', { who: 'Locked', ...values })).errors).toEqual(errors);
  expect([(await get('plan')).value, (await get('source')).value]).toEqual(['Basic', 'poster']);
});

test('a bad row of a matrix leaves the others, and two values for one field are refused', async () => {
  const { call, get, set } = await visit('/f/kinds');
  const values = [
    ...pairs({ 'rating.Food': 'Bad', 'rating.Venue': 'Good', who: 'A' }),
    { field: 'WHO', value: 'B' },
  ];
  for (const order of [values, values.toReversed()]) {
    expect(applied(await call('apply_prefill', { values: order }))).toEqual({
      'rating.Food': false,
      'rating.Venue': true,
      who: false,
    });
    expect((await get('rating')).value).toEqual({ Venue: 'Good' });
    await set('rating', null);
  }
  expect((await set('rating', { Drink: 'Good' })).errors).toMatchObject([
    { rows: ['Venue', 'Food'], options: ['Poor', 'Good'] },
  ]);
});

test('apply_prefill gives the same form in any order', async () => {
  const { call, prefill } = await visit('/f/event');
  const good = {
    name: 'Ana',
    lunch: true,
    diet: ['vegan', 'other'],
    diet_other: 'No nuts',
    guests: [{ name: 'Bo' }],
    'guests[0].child': true,
    'guests[1].name': 'Cy',
    'guests[1].child': true,
    'guests[1].years': 7,
  };
  const bad = { email: 'ana@', 'guests[0].years': 99, 'guests[2].years': 3, 'guests[4].name': 'Di' };
  const values = pairs({ ...good, ...bad });
  const summaries = new Set();
  for (const order of await fc.sample(fc.shuffledSubarray(values, { minLength: values.length }), {
    seed: 4,
    numRuns: 12,
  })) {
    const result = await call('apply_prefill', { values: order });
    expect(applied(result)).toEqual(Object.fromEntries(values.map(({ field }) => [field, field in good])));
    expect(result.revealed).toEqual(expect.arrayContaining(['diet', 'diet_other', 'guests[1].years']));
    expect((await call('get_field_value', { field: 'guests' })).value).toEqual([
      { name: 'Bo', child: true },
      { name: 'Cy', child: true, years: 7 },
    ]);
    summaries.add(JSON.stringify(await call('get_form_summary')));
    for (const field of ['diet_other', 'diet', 'lunch', 'guests', 'name']) await prefill({ [field]: null });
  }
  expect(summaries.size).toBe(1);
});

test('a refused value does not take down what the earlier answer allows', async () => {
  const { prefill, set } = await visit('/f/logic');
  await set('car', true);
  expect(applied(await prefill({ spot: 'Garage', fuel: 'Petrol', car: 'perhaps' }))).toEqual({
    spot: true,
    fuel: true,
    car: false,
  });
});

test('a field is named by key, qualified name, or a bare name that fits only one', async () => {
  const { call, set } = await visit('/f/event');
  const add = () => call('add_repeatable_instance', { field: 'guests' });
  expect((await set('child', true)).error).toContain('Use add_repeatable_instance');
  await add();
  expect(await set('child', true)).toMatchObject({ field: 'guests[0].child', revealed: ['guests[0].years'] });
  expect(await set('name', 'Ana')).toMatchObject({ field: 'name' });
  await add();
  expect((await set('child', true)).error).toBe(
    '“child” is ambiguous. Name one of: guests[0].child, guests[1].child.',
  );
  for (const name of ['guests[1].name', 'guests.1.name'])
    expect(await set(name, 'Cy')).toMatchObject({ field: 'guests[1].name', applied: true });
});

test('instances keep to min and max, and leave the focus where the person has it', async () => {
  const { page, call, set, prefill } = await visit('/f/trip');
  const field = 'guests';
  const add = () => call('add_repeatable_instance', { field });
  const remove = (index: unknown) => call('remove_repeatable_instance', { field, index });
  expect((await add()).error).toContain('shown only when company');
  await set('company', true);
  await call('focus_field', { field: 'guests[0].name' });
  expect((await remove(0)).error).toContain('minimum of 1');
  expect(await add()).toMatchObject({
    index: 1,
    count: 2,
    revealed: expect.arrayContaining(['guests[1].name']),
  });
  await page.keyboard.type('Ana');
  await prefill({ 'guests[1].name': 'Bo', 'guests[2].name': 'Cy', 'guests[2].bags[0].kilos': 7.5 });
  expect((await add()).error).toContain('maximum of 3');
  expect((await prefill({ 'guests[3].name': 'Di' })).errors).toMatchObject([{ code: 'max' }]);
  expect((await set(field, [{}, {}, {}, {}])).errors).toMatchObject([{ code: 'max' }]);
  for (const index of [3, -1, 0.5, null])
    expect((await remove(index)).error).toBe('Pass an index from 0 to 2.');

  expect(await remove(1)).toMatchObject({ success: true, count: 2 });
  expect(await call('list_repeatable_instances', { field })).toMatchObject({
    count: 2,
    min: 1,
    max: 3,
    instances: [{ answers: { name: 'Ana' } }, { index: 1, answers: { name: 'Cy', bags: [{ kilos: 7.5 }] } }],
  });
  expect(await textbox(page, 'Name').nth(1).inputValue()).toBe('Cy');
  expect(await set(field, [{ meal: 'Beans', sauce: 'Green' }])).toMatchObject({
    ignored: ['guests[0].sauce'],
  });
  await set(field, []);
  expect(await textbox(page, 'Name').count()).toBe(1);
  expect((await call('add_repeatable_instance', { field: 'who' })).error).toContain('These are: guests');
});
