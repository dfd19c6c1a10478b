import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { stringify } from 'yaml';
import { startStudio } from '../../tests/studio/support.ts';
import { launchBrowser } from '../../tests/support/browser.ts';
import { buildSite } from '../../tests/support/site.ts';
import type { Result, Row } from '../support/result.ts';
import { inRounds, rowOf } from '../support/rounds.ts';
import { productSurvey } from '../support/surveys.ts';

/** Of 20 questions each. */
const SIZES = { small: 1, large: 25 };
const ROUNDS = 5;
const TEXT = ' in your own words';
const MOVES = 6;
/** Long enough for each key to get a frame of its own. */
const KEY_GAP_MS = 80;
/** Long enough for the draft to be saved and checked. */
const PAUSE_MS = 2500;

/** Milliseconds of the main thread's CPU time. */
type Costs = Record<'first paint' | 'a keystroke' | 'a move', number>;

async function session(page: Page, blocks: number): Promise<Costs> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function clock(): Promise<number> {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration')!.value * 1000;
  }
  async function costOf(work: () => Promise<void>): Promise<number> {
    await sleep(PAUSE_MS);
    const before = await clock();
    await work();
    await sleep(PAUSE_MS);
    return (await clock()) - before;
  }

  // The script draws the canvas before `load`. The locators' own work stays outside what is timed.
  await page.goto(`/studio/w/default/forms/b${blocks}/build`);
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
  const paint = await clock();
  // No condition names this question, so it can move without a question being asked.
  const index = productSurvey(blocks).fields.findIndex(
    ({ key }, at) => at >= (blocks - 1) * 10 && key.startsWith('company'),
  );
  await page.locator(`[data-at="fields.${index}"] .b-open`).click();
  const typing = await costOf(() => page.keyboard.type(TEXT, { delay: KEY_GAP_MS }));
  const moving = await costOf(async () => {
    for (let move = 0; move < MOVES; move++) {
      await page.keyboard.press(move % 2 ? 'Alt+ArrowDown' : 'Alt+ArrowUp');
      await sleep(KEY_GAP_MS * 2);
    }
  });
  await page.locator('#announcer', { hasText: `is now ${index + 1} of` }).waitFor({ state: 'attached' });
  await page.locator('[data-saving=saved]').waitFor();
  await page.context().close();
  return { 'first paint': paint, 'a keystroke': typing / TEXT.length, 'a move': moving / MOVES };
}

export default async function measureBuilder(): Promise<Result> {
  const files = Object.values(SIZES).map((blocks) => [
    `content/surveys/b${blocks}.yaml`,
    stringify(productSurvey(blocks)),
  ]);
  const studio = await startStudio({
    site: await buildSite({ name: 'bench-builder', files: Object.fromEntries(files) }),
  });
  const [owner, browser] = [await studio.signIn('owner'), await launchBrowser()];
  const open = (): Promise<Page> => owner.page(browser, { viewport: { width: 1280, height: 800 } });
  const { small = [], large = [] } = await inRounds(ROUNDS, {
    small: async () => session(await open(), SIZES.small),
    large: async () => session(await open(), SIZES.large),
  });
  const rows = (Object.keys(small[0]!) as (keyof Costs)[]).flatMap((name): Row[] => {
    const [base, values] = [small.map((costs) => costs[name]), large.map((costs) => costs[name])];
    return [
      rowOf(`${name}, 20 questions`, base),
      { ...rowOf(`${name}, 500 questions`, values, base), ratioAtMost: name === 'first paint' ? 4 : 3 },
    ];
  });
  return {
    description:
      `milliseconds of the main thread’s CPU time in the builder, in ${ROUNDS} interleaved rounds with an empty cache. ` +
      'Keys and moves are real key presses halfway down the form, and include the save and the check that follow.',
    rows,
  };
}
