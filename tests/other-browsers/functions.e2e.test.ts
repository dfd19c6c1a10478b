// Each browser has its own Intl, Date and Math, so each must be seen to work out what the server does.
import { expect, onTestFinished, test } from 'vitest';
import { FUNCTIONS } from '../../src/syntax/expression/functions.ts';
import { ANSWERS, CASES, FIELDS } from '../engine/function-cases.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { launchOtherBrowser, type Engine } from '../support/webdriver.ts';
import { PATIENCE } from './visitor.ts';

// A zone whose date is not UTC's, and whose midnight is hours away.
const TIMEZONE = new Date().getUTCHours() < 10 ? 'Etc/GMT+12' : 'Pacific/Kiritimati';

const EXPRESSIONS = [
  ...CASES,
  ['today()', new Intl.DateTimeFormat('en-CA', { timeZone: TIMEZONE }).format()],
  ['age(date(2000, 2, 29), from)', 27],
  ['sum(guests.age, n, 0.1, 0.2)', 29.8],
  ['if(yes_no, n + 27.5 - 19.99)', 0.01],
  ['round(n * -0.134, 2)', 1.01],
  ['n / 7', -1.07142857142857],
  ['sqrt(-n)', 2.73861278752583],
  ['pow(-n, 1.7)', 30.7329428081903],
  ["upper(concat(size, 'ßǆ'))", 'LSSǄ'],
] as [string, unknown][];

/** A page words numbers and dates for its reader. As text they show digit for digit. */
const FORM = `name: Functions
timezone: ${TIMEZONE}
thanks: 'The outcome is {{ outcome() }}.'
fields: [${FIELDS},
  { key: rows, type: repeat, label: Rows, min: 2, fields: [
    { key: word, type: text, label: Word }, { key: place, type: calculated, label: Place, value: index() }] },
  ${EXPRESSIONS.map(([source, value], at) => {
    const shown = typeof value === 'boolean' ? source : `concat(${source})`;
    return `{ key: c${at}, type: calculated, label: C${at}, value: ${JSON.stringify(shown)} }`;
  }).join(',\n  ')}]
`;

const files = { 'public/favicon.ico': '', 'content/surveys/functions.yaml': FORM };
const server = await startServer(await buildSite({ name: 'functions', files }));

/** As the controls are named. */
function flatten(value: unknown, name: string): [string, string][] {
  if (typeof value !== 'object') return [[name, String(value)]];
  return Object.entries(value!).flatMap(([key, each]) => {
    if (!Array.isArray(value)) return flatten(each, name ? `${name}.${key}` : key);
    return flatten(each, typeof each === 'object' ? `${name}[${key}]` : name);
  });
}

/** Runs in the page, so no post is made and every result is the page's own. */
async function fill(entries: [string, string][]) {
  await customElements.whenDefined(document.querySelector('.aw')!.localName);
  for (const [name, value] of entries) {
    const controls = () => [...document.getElementsByName(name)] as HTMLInputElement[];
    if (controls().length === 0) document.querySelector<HTMLElement>('[value="add:guests"]')!.click();
    const choice = controls().find((each) => /radio|checkbox/.test(each.type) && each.value === value);
    if (choice) choice.click();
    else Object.assign(controls()[0]!, { value }).dispatchEvent(new Event('input', { bubbles: true }));
  }
}

/** Gives a way to run an expression in the form's page. */
async function open(engine: Engine | 'Chromium'): Promise<(code: string) => Promise<unknown>> {
  const address = `${server.url}/f/functions`;
  if (engine === 'Chromium') {
    const page = await newPage(await launchBrowser());
    await page.goto(address);
    return (code) => page.evaluate(code);
  }
  const { driver, quit } = await launchOtherBrowser(engine, { scripts: true });
  onTestFinished(quit);
  await driver.get(address);
  return (code) => driver.executeScript(`return ${code}`);
}

function shown(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return String(value ?? '…');
}

test('the form calls every function', () => {
  const unused = Object.keys(FUNCTIONS).filter((name) => !new RegExp(`\\b${name}\\(`).test(FORM));
  expect(unused).toEqual([]);
});

test.each(['Chromium', 'Firefox', 'WebKit'] as const)(
  'in %s each function gives what the server stores',
  { timeout: 180_000 },
  async (engine) => {
    const run = await open(engine);
    const entries = flatten({ ...ANSWERS, rows: [{ word: engine }, { word: 'Second' }] }, '');
    await run(`(${fill})(${JSON.stringify(entries)})`);
    const expected = ['0', '1', ...EXPRESSIONS.map(([, value]) => shown(value))];
    const outputs = `[...document.querySelectorAll('output')].map((each) => each.textContent)`;
    await expect.poll(() => run(outputs), PATIENCE).toEqual(expected);

    await run(`document.querySelector('.aw-actions button').click()`);
    await expect.poll(() => run('document.body.innerText'), PATIENCE).toContain('The outcome is complete.');
    const answers: any = (await server.submissions('functions')).at(-1)!.answers;
    expect(answers.rows).toEqual([
      { word: engine, place: 0 },
      { word: 'Second', place: 1 },
    ]);
    expect(EXPRESSIONS.map((_, at) => shown(answers[`c${at}`]))).toEqual(expected.slice(2));
  },
);
