import { hashPassword } from 'better-auth/crypto';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { setRole } from '../../src/accounts/members.ts';
import { listTokens, revokeToken } from '../../src/store/accounts/tokens.ts';
import { addUser } from '../../src/accounts/users.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { afterFile } from '../support/files.ts';
import { PASSWORD, startStudio, type Studio } from './support.ts';

const READS = [
  'find_submissions',
  'get_form',
  'get_submission',
  'list_forms',
  'list_submissions',
  'summarize_form',
];
const LONG = `${'word '.repeat(2399)}word😀${'more '.repeat(3000)}end`;

const browser = await launchBrowser({ webmcp: 'flag' });

async function connect(studio: Studio, token: string, mode: 'legacy' | 'auto') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', studio.url), { requestInit }));
  afterFile(() => client.close());
  async function call(name: string, args: Record<string, unknown> = {}): Promise<any> {
    const { structuredContent, content, isError }: any = await client.callTool({ name, arguments: args });
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    expect(isError).toBe(!structuredContent.success);
    return structuredContent;
  }
  return { client, call };
}

/** On the page itself: the stock server takes a form's post only from a browser. */
async function signInAsViewer({ store, url }: Studio) {
  const email = 'reader@default.example';
  const passwordHash = await hashPassword(PASSWORD);
  const user = await addUser(store.db, { name: 'Reader', email, passwordHash, isVouchedFor: true });
  await setRole(store.db, 'default', user, 'viewer');
  const page = await newPage(browser);
  await page.goto(`${url}/studio/sign-in`);
  await page.fill('[name=email]', email);
  await page.fill('[name=password]', PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL('**/studio/w/default');
  return page;
}

describe.each([
  ['serve', 'auto'],
  ['stock', 'legacy'],
] as const)('on the %s server, with %s negotiation', (mode, negotiation) => {
  let studio: Studio;
  let remote: Awaited<ReturnType<typeof connect>>;
  let page: Page;
  let id: string;
  let foreign: string;

  beforeAll(async () => {
    studio = await startStudio({ mode });
    page = await signInAsViewer(studio);
    id = await studio.submit('everything', { name: '<b>Ada</b>', comment: LONG, score: 9, role: 'staff' });
    await studio.submit('everything', { name: 'Grace', score: 3 });
    foreign = await studio.submit('private', { name: 'Secret' });
    remote = await connect(studio, await studio.token(), negotiation);
  });

  const post = (headers: Record<string, string>, body = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}') =>
    fetch(`${studio.url}/mcp`, {
      method: 'POST',
      headers: {
        'Content-Type': 'application/json',
        Accept: 'application/json, text/event-stream',
        ...headers,
      },
      body,
    });

  test('the reads have the same contracts and answers as in a tab', async () => {
    const tab = await agent(page);
    const { tools } = await remote.client.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual(READS);
    for (const { name, description, inputSchema, annotations } of tools) {
      const inTab = await tab.tool(name);
      expect([inTab.description, inTab.inputSchema]).toEqual([description, inputSchema]);
      expect(annotations?.readOnlyHint).toBe(true);
    }
    const calls: [string, Record<string, unknown>, object][] = [
      ['list_forms', {}, { forms: [{ form: 'everything', submissions: { new: 2 } }, { form: 'note' }] }],
      ['get_form', { form: 'note' }, { name: 'Note', fields: [{ key: 'note', type: 'textarea' }] }],
      [
        'get_form',
        { form: 'note', source: true },
        { draft: false, source: expect.stringContaining('name: Note') },
      ],
      [
        'list_submissions',
        { form: 'everything', field: 'score', value: 9, status: 'NEW', to: null },
        { submissions: [{ id, truncated: true }] },
      ],
      [
        'get_submission',
        { id },
        {
          submission: { answers: { name: '<b>Ada</b>' } },
          labels: { name: 'Your name' },
          truncated_answers: ['comment'],
        },
      ],
      ['summarize_form', { form: 'everything', search: 'grace' }, { total: 1 }],
      ['list_submissions', { handle: 'note' }, { errors: [{ field: 'form' }, { field: 'handle' }] }],
      [
        'list_submissions',
        { form: 'note', status: 'done' },
        { error: expect.stringContaining('one of new, reviewed') },
      ],
      ['list_submissions', { form: 'note', cursor: 'x' }, { error: expect.stringContaining('cursor') }],
    ];
    for (const [name, args, expected] of calls) {
      const answer = await remote.call(name, args);
      expect(answer).toMatchObject(expected);
      expect(await tab.call(name, args)).toEqual(answer);
    }
  });

  test('another workspace’s form or submission looks like none at all', async () => {
    const asks = [
      ['get_form'],
      ['get_form', { source: true }],
      ['list_submissions'],
      ['summarize_form'],
    ] as const;
    for (const [name, more] of asks) {
      const missing = await remote.call(name, { form: 'nowhere', ...more });
      expect(await remote.call(name, { form: 'private', ...more })).toEqual({
        success: false,
        error: missing.error.replace('nowhere', 'private'),
      });
    }
    expect(await remote.call('get_submission', { id: foreign })).toEqual(
      await remote.call('get_submission', { id: 'x' }),
    );
    const theirs = await connect(studio, await studio.token('other'), negotiation);
    expect(await theirs.call('get_submission', { id: foreign })).toMatchObject({ success: true });
  });

  test('pages are bounded, and together hold everything', async () => {
    const answers = { name: 'n'.repeat(400), comment: 'c'.repeat(400) };
    const ids = await Promise.all(Array.from({ length: 40 }, () => studio.submit('everything', answers)));
    const first = await remote.call('list_submissions', { form: 'everything', search: 'nnn', limit: 100 });
    const rest = await remote.call('list_submissions', {
      form: 'everything',
      search: 'nnn',
      cursor: first.next_cursor,
    });
    expect(JSON.stringify(first).length).toBeLessThan(25_000);
    expect([...first.submissions, ...rest.submissions].map((each) => each.id).sort()).toEqual(ids.sort());

    let whole = '';
    for (let offset = 0; offset !== undefined;) {
      const piece = await remote.call('get_submission', { id, field: 'comment', offset });
      expect(piece.text.isWellFormed()).toBe(true);
      whole += piece.text;
      offset = piece.next_offset;
    }
    expect(whole).toBe(LONG);
  });

  test('only a live workspace token gets in, and with a bounded body', async () => {
    const bearer = { Authorization: `Bearer ${await studio.token('other')}` };
    expect((await post(bearer)).status).toBe(200);
    expect((await post(bearer, JSON.stringify({ padding: 'x'.repeat(70_000) }))).status).toBe(413);
    for (const token of await listTokens(studio.store.db, 'other'))
      await revokeToken(studio.store.db, token.id);
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
    expect(cookie).toContain('session_token');
    const refused: Record<string, string>[] = [
      {},
      bearer,
      { Authorization: 'Bearer everything' },
      { cookie },
    ];
    for (const headers of refused) {
      const response = await post(headers);
      expect(response.status).toBe(401);
      expect(response.headers.get('www-authenticate')).toMatch(/^Bearer /);
    }
  });
});
