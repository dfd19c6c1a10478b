import { match, strictEqual } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser, newPage } from '../../tests/support/browser.ts';
import { startServer } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { median, type Result, type Row } from '../support/result.ts';
import { productSurvey, type Survey } from '../support/surveys.ts';

const BLOCKS = [10, 100];
const ROUNDS = 5;
const TEXT = 'Llanfairpwllgwyngyll';
/** Long enough for each key to get a frame of its own. */
const KEY_GAP_MS = 50;
/** Long enough for the draft of the longer form to be saved. */
const PAUSE_MS = 2500;

/** `isBare` takes the scripts and styles out of the page, which leaves what the browser does for any form. */
const CASES = [
  { name: 'nothing reads it', key: 'company' },
  { name: 'logic reads it', key: 'city' },
  { name: 'bare HTML', key: 'company', isBare: true },
];

/** Microseconds of the main thread's CPU time. */
interface Work {
  script: number;
  'style and layout': number;
  'main thread': number;
}

/** In each block, a label quotes the city, and a question waits for it. */
function surveyOf(blocks: number): Survey {
  const survey = productSurvey(blocks);
  for (const field of survey.fields) {
    const [name, block] = field.key.split(/(?=_)/);
    const city = `city${block ?? ''}`;
    if (name === 'age') field.label += ` Most people in {{ ${city} }} tell us.`;
    if (name === 'team') field.when = `answered(${city})`;
  }
  return survey;
}

async function open(browser: Browser, url: string, isBare?: boolean): Promise<Page> {
  const page = await newPage(browser);
  if (isBare) {
    const html = await (await fetch(url)).text();
    await page.setContent(html.replace(/<(script|style)\b.*?<\/\1>/gs, ''));
  } else {
    await page.goto(url);
    await page.locator('.aw:defined').waitFor();
  }
  return page;
}

/** Gives a function that types the text into an empty field, and says what each key cost. */
async function typist(page: Page, key: string, isBare?: boolean): Promise<() => Promise<Work>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const control = page.locator(`[name=${key}]`);
  async function clock(): Promise<Record<string, number>> {
    const { metrics } = await session.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  }
  let round = 0;
  return async () => {
    // A draft that has not changed is not saved.
    const text = TEXT + String(round++);
    await control.fill('');
    await sleep(KEY_GAP_MS * 4);
    const before = await clock();
    await page.keyboard.type(text, { delay: KEY_GAP_MS });
    await sleep(PAUSE_MS);
    const after = await clock();
    if (!isBare) match(await page.evaluate('JSON.stringify(localStorage)'), new RegExp(text));
    strictEqual(await control.inputValue(), text);
    const perKey = (name: string): number => ((after[name]! - before[name]!) * 1e6) / text.length;
    return {
      script: perKey('ScriptDuration'),
      'style and layout': perKey('RecalcStyleDuration') + perKey('LayoutDuration'),
      'main thread': perKey('TaskDuration'),
    };
  };
}

function rowsOf(name: string, part: keyof Work, [small, large]: Work[][], ratioAtMost?: number): Row[] {
  const row = (works: Work[], blocks: number): Row => ({
    name: `${name}: ${part}, ${blocks * 20} questions`,
    value: median(works.map((work) => work[part])),
  });
  const ratios = large!.map((work, round) => work[part] / small![round]![part]);
  return [row(small!, BLOCKS[0]!), { ...row(large!, BLOCKS[1]!), ratios, ratioAtMost }];
}

export default async function measureKeystroke(): Promise<Result> {
  const files = BLOCKS.map((blocks) => [`content/surveys/b${blocks}.json`, JSON.stringify(surveyOf(blocks))]);
  const server = await startServer(
    await buildSite({ name: 'bench-keystroke', files: Object.fromEntries(files) }),
  );
  const browser = await launchBrowser();
  const rows: Row[] = [];
  for (const { name, key, isBare } of CASES) {
    const sizes = [];
    for (const blocks of BLOCKS) {
      const page = await open(browser, `${server.url}/f/b${blocks}`, isBare);
      const type = await typist(page, `${key}_${blocks / 2}`, isBare);
      await type();
      if (key === 'city') {
        await page.getByLabel(`Most people in ${TEXT}0 tell us.`).waitFor();
        await page.locator(`[name=team_${blocks / 2}]`).waitFor();
      }
      sizes.push({ page, type, works: [] as Work[] });
    }
    for (let round = 0; round < ROUNDS; round++)
      for (const { type, works } of sizes) works.push(await type());
    for (const { page } of sizes) await page.close();

    const works = sizes.map((size) => size.works);
    if (!isBare) rows.push(...rowsOf(name, 'script', works, 2), ...rowsOf(name, 'style and layout', works));
    rows.push(...rowsOf(name, 'main thread', works, isBare ? undefined : 2));
  }
  return {
    description:
      `microseconds of CPU time for each key, in ${ROUNDS} interleaved rounds of ${TEXT.length + 1} real key presses ` +
      'and the pause after them, into a text field halfway down one page. The main thread’s time includes painting.',
    rows,
  };
}
