import { expect, test } from 'vitest';
import { everyField, fieldsOf, type Definition } from '../../src/engine/form.ts';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { checkKeywords } from '../../src/engine/keywords.ts';
import { rejudgerOf } from '../../src/engine/rejudge.ts';
import { localise } from '../../src/i18n/localise.ts';
import type { FormElement } from '../../src/island/live-form.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { define } from './app.ts';
import { diceOf, generateAnswers, generateForm, type Dice } from './generate.ts';
import { outcomeOf } from './outcome.ts';
import { serve } from './serve.ts';

const ENGINE = { ...SERVER_ENGINE, check: checkKeywords };

/** What the generator never makes: one key at two levels, and checks that wait on each other. */
const TANGLED = `
fields:
  - { key: low, type: number, label: Low }
  - { key: high, type: number, label: High }
  - { key: top, type: number, label: Top }
  - key: rounds
    type: repeat
    label: Rounds
    min: 2
    max: 2
    fields:
      - { key: bid, type: number, label: Bid, when: low > 3 }
      - { key: low, type: number, label: Own low }
    checks: [{ assert: bid < high, message: 'Stay below {{ top }}' }]
checks:
  - { assert: low < high, message: Too low }
  - { assert: high < top, message: Too high, field: high }
`;

/** Some labels quote an earlier answer. */
function formOf(dice: Dice, seed: number): Definition {
  if (seed % 10 === 0) return define(`form${seed}`, TANGLED);
  const form = generateForm(dice, `form${seed}`);
  const outer = new Set(fieldsOf(form));
  const earlier: string[] = [];
  for (const field of everyField(form.pages)) {
    if (earlier[0] && dice.percent(30)) field.label = `${field.key} {{ ${dice.pick(earlier)} }}`;
    if (outer.has(field) && !field.fields) earlier.push(field.key);
  }
  return form;
}

test('judging only what an answer reaches gives the verdict of judging everything', () => {
  const seen = { judged: 0, all: 0, knockOns: 0, checks: 0 };
  for (let seed = 0; seed < 80; seed++) {
    const dice = diceOf(`rejudge ${seed}`);
    const localised = localise(formOf(dice, seed));
    const rejudge = rejudgerOf(localised);
    const keys = fieldsOf(localised.form).flatMap(({ key, type }) => (type === 'group' ? [] : key));
    const answers = (): Input => generateAnswers(dice, localised.form as Definition);
    const verdict = judge(ENGINE, localised, answers(), 0);
    for (let edit = 0; edit < 25; edit++) {
      const key = dice.pick(keys);
      const raw = answers()[key];
      const whole = judge(ENGINE, localised, { ...verdict.input, [key]: raw }, 0);
      // Adding or removing an instance is no edit.
      if ([...whole.slots.keys()].join() !== [...verdict.slots.keys()].join()) continue;
      const slots = rejudge(verdict, key, raw);
      expect(outcomeOf(verdict), `seed ${seed}, edit ${edit}`).toEqual(outcomeOf(whole));
      seen.judged += slots.length;
      seen.all += whole.slots.size;
      if (slots.length > 1) seen.knockOns++;
      if (whole.faults.some(({ code }) => code === 'check')) seen.checks++;
    }
  }
  expect(seen.judged).toBeLessThan(seen.all / 2);
  expect(Math.min(seen.knockOns, seen.checks)).toBeGreaterThan(100);
});

/** Runs in the page. Edits controls, and gives the page after each edit and after a whole update, where they differ. */
function editAndCompare(throws: number[]) {
  const root = document.querySelector<FormElement>('[data-askwell]')!;
  const live = root.askwell!;
  const state = () => JSON.stringify([root.innerHTML, live.verdict.faults, live.steps?.current]);
  const seen = { partial: 0, repainted: 0, differences: [] as string[][] };
  let isPartial = false;
  live.onUpdate((changed) => (isPartial = !!changed));
  for (const [index, number] of throws.entries()) {
    const controls = [
      ...root.querySelectorAll<HTMLInputElement>('[data-field] [name]:not(button,[type=hidden])'),
    ];
    const control = controls[number % controls.length]!;
    const pick = <T>(items: T[]) => items[(number >> 10) % items.length]!;
    const before = root.innerHTML;
    if (control instanceof HTMLSelectElement) control.value = pick([...control.options]).value;
    else if (/radio|checkbox/.test(control.type)) control.checked = !control.checked;
    else control.value = pick(['', 'tea', '2', '5', '8', '2027-03-01', '18:30']);
    control.dispatchEvent(new Event('input', { bubbles: true }));
    if (isPartial) seen.partial++;
    if (root.innerHTML !== before) seen.repainted++;
    // Not after every edit, so that edits also build on edits.
    if (index % 3) continue;
    const edited = state();
    live.update();
    if (state() !== edited) seen.differences.push([edited, state()]);
  }
  return seen;
}

test('an edit in a long form leaves the page as a whole update would', async () => {
  const forms = Array.from({ length: 16 }, (_, seed) => formOf(diceOf(`repaint ${seed}`), seed));
  for (const { pages } of forms)
    for (let count = 0; count < 100; count++)
      pages[0]!.fields.push({ key: `pad${count}`, type: 'hidden', label: '' });
  const { page, errors } = await serve(forms);
  const total = { partial: 0, repainted: 0 };
  for (const { handle } of forms) {
    await page.goto(`http://localhost/f/${handle}`);
    const dice = diceOf(`edits ${handle}`);
    const seen = await page.evaluate(
      editAndCompare,
      dice.times(90, 90, () => dice.below(2 ** 20)),
    );
    for (const [edited, whole] of seen.differences) expect(edited, handle).toBe(whole);
    total.partial += seen.partial;
    total.repainted += seen.repainted;
  }
  expect(errors).toEqual([]);
  expect(total.partial).toBeGreaterThan(1200);
  expect(total.repainted).toBeGreaterThan(150);
});

test('an edit in a long form restyles only a few elements', async () => {
  const blocks = Array.from(
    { length: 40 },
    (_, n) => `
  - { key: pet${n}, type: select, label: Pet ${n}, options: [Cat, Dog] }
  - { key: name${n}, type: text, label: Name ${n}, when: pet${n} == 'Dog' }
  - { key: age${n}, type: number, label: 'Age of {{ name${n} }}' }`,
  );
  const { page } = await serve([define('café', `fields:${blocks.join('')}`)], true);
  const nextFrame = () =>
    page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
  // The page is styled once before its script arrives, as on any real network.
  await page.route('**/*.js', (route) => nextFrame().then(() => route.fallback()));
  await page.goto('http://localhost/f/café');
  await page.getByLabel('Cat').first().focus();
  await nextFrame();

  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await page.keyboard.press('ArrowDown');
  await page.getByLabel('Name 0').pressSequentially('Rex');
  await page.getByLabel('Age of Rex').waitFor();
  await nextFrame();
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as {
    traceEvents: { name: string; args: { elementCount: number } }[];
  };
  const restyled = traceEvents.flatMap(({ name, args }) =>
    name === 'UpdateLayoutTree' ? args.elementCount : [],
  );
  expect(Math.max(...restyled)).toBeGreaterThan(0);
  expect(Math.max(...restyled)).toBeLessThan(25);
});

test('runs move no question, and hide no Clear button', async () => {
  // The third run is all hidden, and the fourth starts with a hidden question.
  const fields = Array.from({ length: 220 }, (_, n) => {
    const when = n >= 100 && n <= 150 ? ", when: q0 == 'No'" : '';
    return `\n  - { key: q${n}, type: select, label: Q${n}, options: [Yes, No]${when} }`;
  });
  const { page } = await serve([define('long', `fields:${fields.join('')}`)]);
  await page.goto('http://localhost/f/long');
  expect(await page.locator('.aw-run').count()).toBe(5);
  for (const key of ['q49', 'q99', 'q219']) {
    const box = page.locator(`[data-field=${key}]`);
    await box.getByLabel('Yes').check();
    await box.getByLabel('Yes').blur();
    await box.getByRole('button', { name: 'Clear' }).click();
    expect(await box.locator(':checked').count()).toBe(0);
  }
  const places = () =>
    page
      .locator('.aw-field:not([hidden]), .aw-actions')
      .evaluateAll((boxes) => boxes.map((box) => Math.round(box.getBoundingClientRect().y + scrollY)));
  const inRuns = await places();
  await page.addStyleTag({ content: '.aw-run { display: contents }' });
  expect(inRuns).toEqual(await places());
});
