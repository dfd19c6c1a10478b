import type { Browser } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startMailServer } from '../support/mail.ts';
import { freePort, HOST } from '../support/ports.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { exampleSite } from '../support/site.ts';
import { inspect, ON_PAGE, problemOn, request, take } from './ways.ts';

interface Answers {
  name: string;
  email: string;
  slot: 'am' | 'pm';
  guests?: { name: string }[];
}

/** Each gives what the person is told, as text. */
interface Way {
  look(): Promise<string>;
  signUp(answers: Answers): Promise<string>;
  change(link: string, answers: Answers): Promise<void>;
  cancel(link: string): Promise<void>;
  says: Record<'twoLeft' | 'isIn' | 'isDouble' | 'waits', RegExp>;
}

const SLOTS = { am: /^Morning/, pm: /^Afternoon/ };
let browser: Browser;

beforeAll(async () => {
  browser = await launchBrowser({ webmcp: 'flag' });
});

/** Each visit is on a device of its own. */
async function visit(address: string, options?: Parameters<typeof newPage>[1]) {
  const page = await newPage(browser, options);
  onTestFinished(() => page.close());
  await page.goto(address);
  return page;
}

function onPage({ url }: TestServer, options: Parameters<typeof newPage>[1]): Way {
  return {
    says: {
      twoLeft: /Morning, 9:00\s*Places left: 2/,
      isIn: /You have a place.*Your session: Morning, 9:00\..*email is on its way.*Change or cancel your response/s,
      isDouble: /This address has already signed up/,
      waits: /Your position on the waiting list: 1/,
    },
    async look() {
      const page = await visit(`${url}/f/workshop`, options);
      await page.getByText('Places left').first().waitFor();
      await inspect(page);
      return page.locator('form').innerText();
    },
    async signUp({ name, email, slot, guests = [] }) {
      const page = await visit(`${url}/f/workshop`, options);
      await take(page, { type: name, into: 'Your name' }, { type: email, into: 'Your email' });
      await page.getByRole('radio', { name: SLOTS[slot] }).check();
      for (const guest of guests)
        await take(page, { press: 'Add' }, { type: guest.name, into: 'Name', of: 'Guest 1' });
      await take(page, { press: 'Sign up' });
      await page.locator('.aw-thanks:visible, .aw-summary:visible').waitFor();
      await inspect(page);
      if (await page.locator('.aw-thanks').isVisible()) return page.locator('.aw-thanks').innerText();
      expect(await page.getByLabel('Your name').inputValue()).toBe(name);
      return problemOn(page);
    },
    async change(link, { name }) {
      const page = await visit(link, options);
      await page.getByText('You have a place.').waitFor();
      await inspect(page);
      await take(page, { type: name, into: 'Your name' }, { press: 'Save changes' });
      await page.getByText('Your changes have been saved').filter({ visible: true }).waitFor();
    },
    async cancel(link) {
      const page = await visit(link, options);
      await page.getByText('Cancel your response', { exact: true }).click();
      await take(page, { press: 'Yes, cancel it' });
      await page.getByText('This response has been cancelled.').waitFor();
    },
  };
}

const IN_JSON = {
  isIn: /"outcome":"complete".*"edit":"/,
  isDouble: /"field":"email","code":"unique"/,
  waits: /"outcome":"waiting".*"position":1/,
};

function byAgent({ url }: TestServer): Way {
  async function call(address: string, tool: string, input?: object) {
    const page = await visit(address);
    const result = (await agent(page)).call(tool, input);
    if (tool === 'cancel_response') await take(page, { press: 'Yes, cancel it' });
    return JSON.stringify(await result);
  }
  return {
    says: { ...IN_JSON, twoLeft: /"value":"am"[^}]*"left":2\b/ },
    look: () => call(`${url}/f/workshop`, 'describe_form'),
    signUp: (answers) => call(`${url}/f/workshop`, 'submit_form', answers),
    change: async (link, { name }) =>
      expect(await call(link, 'submit_form', { name })).toContain('"success":true'),
    cancel: async (link) => expect(await call(link, 'cancel_response')).toContain('cancelled'),
  };
}

function byApi(server: TestServer): Way {
  const at = (link: string) => `/responses/${new URL(link).searchParams.get('_edit')}`;
  return {
    says: { ...IN_JSON, twoLeft: /"value":"am"[^}]*"left":2\b/ },
    look: async () => JSON.stringify(await request(server, 'GET', '/f/workshop/status')),
    signUp: async (answers) => JSON.stringify(await request(server, 'POST', '/f/workshop/page', answers)),
    change: async (link, answers) =>
      expect((await request(server, 'PUT', at(link), answers)).status).toBe(200),
    cancel: async (link) => expect((await request(server, 'DELETE', at(link))).status).toBe(200),
  };
}

const WAYS = [
  ...ON_PAGE.map(({ way, options }) => ({ way, channel: 'page', make: (server) => onPage(server, options) })),
  { way: 'by agent', channel: 'agent', make: byAgent },
  { way: 'by API', channel: 'api', make: byApi },
];

test.each(WAYS)(
  'the last places are taken, changed, cancelled and passed on $way',
  async ({ make, channel }) => {
    const [smtp, port] = [await startMailServer(), await freePort()];
    const env = { ...smtp.env, ASKWELL_PUBLIC_URL: `http://${HOST}:${port}` };
    const server = await startServer(await exampleSite(), { port, env });
    onTestFinished(() => server.stop());
    const { look, signUp, change, cancel, says } = make(server);
    for (let early = 0; early < 10; early++)
      await request(server, 'POST', '/f/workshop/page', {
        name: 'Early',
        email: `${early}@example.org`,
        slot: 'am',
      });

    expect(await look()).toMatch(says.twoLeft);
    const host: Answers = {
      name: 'Host',
      email: 'host@example.org',
      slot: 'am',
      guests: [{ name: 'Friend' }],
    };
    expect(await signUp(host)).toMatch(says.isIn);
    const receipt = await smtp.waitFor(host.email);
    expect(receipt).toMatchObject({
      subject: 'Your place at the bread workshop',
      text: expect.stringContaining('See you there, Host.'),
      html: expect.stringContaining('<strong>Morning, 9:00</strong>'),
    });

    expect(await signUp({ name: 'Twin', email: 'HOST@example.org', slot: 'pm' })).toMatch(says.isDouble);
    expect(await signUp({ name: 'Late', email: 'late@example.org', slot: 'am' })).toMatch(says.waits);
    expect((await smtp.waitFor('late@example.org')).text).toContain('You do not have a place yet.');

    const link = receipt.links.find((each) => each.includes('_edit='))!;
    await change(link, { ...host, name: 'Renamed' });
    expect((await smtp.waitFor(host.email, 2)).text).toContain('Your changes have been saved.');
    await cancel(link);
    expect((await smtp.waitFor(host.email, 3)).text).toContain('You have cancelled your response.');
    expect((await smtp.waitFor('late@example.org', 2)).text).toMatch(
      /A place is now yours.*See you there, Late\./s,
    );

    expect((await server.submissions('workshop')).slice(10)).toMatchObject([
      { channel, outcome: 'cancelled', answers: { ...host, name: 'Renamed' } },
      { channel, outcome: 'complete', answers: { name: 'Late' } },
    ]);
    expect(server.output).not.toContain(new URL(link).searchParams.get('_edit'));
  },
);
