import type { Browser, Page } from 'playwright-core';
import { agent } from '../../tests/support/agent.ts';
import { launchBrowser, newPage } from '../../tests/support/browser.ts';
import { ASKWELL, brotli, LOOPBACK_ONLY, serveContenders } from '../support/contenders.ts';
import type { Result, Row } from '../support/result.ts';
import type { Survey } from '../support/surveys.ts';

/** Brotli bytes by address. */
type Downloads = Map<string, number>;

export default async function measureWeight(): Promise<Result> {
  const contests = await serveContenders();
  const browser = await launchBrowser({ args: LOOPBACK_ONLY });
  const rows: Row[] = [];
  for (const { survey, urls } of contests) {
    const questions = survey.fields.length;
    for (const [name, url] of Object.entries(urls)) {
      const files = await downloads(browser, url, (page) => tryForm(page, survey));
      rows.push({
        name: `${name}, ${questions} questions (requests: ${files.size})`,
        value: sum(files.values()),
        atMost: name === ASKWELL && questions === 20 ? 12_000 : undefined,
      });
    }
  }
  rows.push(await toolsRow(browser, contests[0]!.urls[ASKWELL]!));
  return {
    description:
      'bytes at brotli 11 of every response body that Chromium fetches, with a cold cache, while the form is tried.',
    rows,
  };
}

const sum = (sizes: Iterable<number>): number => [...sizes].reduce((total, size) => total + size, 0);

async function downloads(
  browser: Browser,
  url: string,
  use?: (page: Page) => Promise<unknown>,
): Promise<Downloads> {
  const page = await newPage(browser);
  const bodies: Promise<[string, number]>[] = [];
  const failures: string[] = [];
  page.on('pageerror', (error) => failures.push(error.message));
  page.on('requestfailed', (request) => failures.push(`No answer from ${request.url()}`));
  page.on('response', (response) => {
    if (!response.ok()) failures.push(`${response.status()} from ${response.url()}`);
    else bodies.push(response.body().then((body) => [response.url(), brotli(body).length]));
  });
  await page.goto(url, { waitUntil: 'networkidle' });
  await use?.(page);
  // Time for a script that the use called for.
  await page.waitForTimeout(500);
  const files = new Map(await Promise.all(bodies));
  await page.close();
  if (failures.length > 0) throw new Error(`${url} did not load cleanly:\n${failures.join('\n')}`);
  return files;
}

/** Fails unless the page takes text, follows a condition, and has the last question. */
async function tryForm(page: Page, { fields }: Survey): Promise<void> {
  const conditional = page.getByText(fields.find(({ when }) => when)!.label).first();
  await page.getByRole('textbox').first().fill('Sample Person');
  await conditional.waitFor({ state: 'hidden' });
  await page.getByText('Other', { exact: true }).first().click();
  await conditional.waitFor();
  const last = page.getByText(fields.at(-1)!.label).first();
  // SurveyJS renders a question only as it comes into view.
  for (let turns = 0; turns < fields.length && !(await last.isVisible()); turns++) {
    await page.mouse.wheel(0, 2000);
    await page.waitForTimeout(100);
  }
  await last.waitFor();
}

async function toolsRow(browser: Browser, url: string): Promise<Row> {
  const without = await downloads(browser, url);
  const agentic = await launchBrowser({ webmcp: 'flag', args: LOOPBACK_ONLY });
  const all = await downloads(agentic, url, async (page) => (await agent(page)).call('describe_form'));
  const extra = [...all].flatMap(([address, size]) => (without.has(address) ? [] : size));
  return {
    name: `${ASKWELL}, more with WebMCP (requests: ${extra.length})`,
    value: sum(extra),
  };
}
