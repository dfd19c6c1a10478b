import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Webhook } from 'standardwebhooks';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startReceiver, until } from '../delivery/support.ts';
import { startStudio, type Studio } from '../studio/support.ts';
import { CV, releasedStore } from './released.ts';
import { siteIn } from './sites.ts';

const [sales, events] = [await siteIn('sales'), await siteIn('events')];
/** Each story starts a server and several commands. */
const timeout = 240_000;

async function post(server: Studio, key: string, answers: object, headers = {}) {
  const response = await fetch(`${server.url}/api/v1/submit`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json', ...headers },
    body: JSON.stringify(answers),
  });
  return { status: response.status, id: ((await response.json()) as { id: string }).id };
}

async function agentOf(server: Studio, token: string) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit }));
  onTestFinished(() => client.close());
  return async (name: string, args: Record<string, unknown> = {}) =>
    JSON.stringify((await client.callTool({ name, arguments: args })).structuredContent);
}

/** For each way of reading `apply` that a workspace has, whether it gives the released store's second submission. */
async function readerIn(server: Studio, workspace: string, id: string, file: string) {
  const owner = await server.signIn('owner', workspace);
  const call = await agentOf(server, await server.token(workspace));
  const read = async (path: string) =>
    (await owner.fetch(`/studio/w/${workspace}/forms/apply${path}`)).text();
  async function sights() {
    return {
      inbox: (await read('')).includes('Second'),
      submission: (await read(`/submissions/${id}`)).includes('Second'),
      file: (await read(`/submissions/${id}/files/${file}`)) === CV,
      summary: (await read('/summary')).includes('Second'),
      export: (await read('/export/csv')).includes('Second'),
      deliveries: (await read('/delivery')).includes(id),
      listTool: (await call('list_submissions', { form: 'apply' })).includes('Second'),
      getTool: (await call('get_submission', { id })).includes('Second'),
    };
  }
  return {
    owner,
    call,
    read,
    async expectToSee(isSeen: boolean) {
      const wrong = Object.entries(await sights()).filter(([, sees]) => sees !== isSeen);
      expect(wrong, `as ${workspace}`).toEqual([]);
    },
  };
}

function namesAt({ requests }: Awaited<ReturnType<typeof startReceiver>>, secret: string) {
  const events = requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers) as any);
  return [...new Set(events.map(({ data }) => data.answers?.name ?? `test of ${data.form}`))].sort();
}

describe.each(['sqlite', 'postgres'] as const)('a released store on %s', (engine) => {
  test('opens whole, with the workspace that could read it', { timeout }, async () => {
    const receiver = await startReceiver();
    const old = await releasedStore(engine, receiver.url);
    const server = await startStudio({ site: sales, ...old.options });

    const exported = await server.cli(['export', 'apply']);
    expect([exported.stdout.trim(), exported.stderr]).toEqual([old.exported, '']);
    const reader = await readerIn(server, 'sales', old.second, old.upload.id);
    await reader.expectToSee(true);
    expect(await (await agentOf(server, old.token))('get_submission', { id: old.first })).toContain('First');
    expect(await (await agentOf(server, await server.token('research')))('list_forms')).not.toContain(
      'apply',
    );

    const retry = await post(server, old.key, { name: 'First' }, { 'Idempotency-Key': 'first' });
    expect(retry).toEqual({ status: 200, id: old.first });
    expect((await post(server, old.usedInvite, { name: 'Again' })).status).toBe(403);
    expect((await post(server, old.unusedInvite, { name: 'New' })).status).toBe(201);
    expect((await post(server, old.key, { name: 'Third' })).status).toBe(201);
    // Its retry is due by the clock of the machine that wrote the store.
    const [id] = /msg_[\w-]+(?![^]*msg_)/.exec(await reader.read('/delivery'))!;
    await reader.owner.post('/studio/w/sales/forms/apply/delivery/replay', { id });
    await until(() => expect(namesAt(receiver, old.webhookSecret)).toEqual(['Second', 'Third']));
    expect(server.output).not.toContain('askwell move');
    await server.stop();
  });

  test('gives a file’s new workspace nothing until `askwell move`', { timeout }, async () => {
    const [oldHook, newHook] = [await startReceiver(), await startReceiver()];
    const old = await releasedStore(engine, oldHook.url);
    const server = await startStudio({ site: events, ...old.options });
    const cli = async (...args: string[]) => (await server.cli(args)).stdout.trim();
    const before = await readerIn(server, 'sales', old.second, old.upload.id);
    const after = await readerIn(server, 'events', old.second, old.upload.id);

    const warnings = server.output.split('\n').filter((line) => line.includes('askwell move'));
    expect(warnings.map((line) => JSON.parse(line))).toMatchObject([
      {
        level: 'warn',
        left: '2 submissions, 1 destination and 1 key',
        command: 'npx askwell move apply --to events --from sales',
      },
      {
        form: 'panel',
        workspace: 'events',
        earlierWorkspace: 'sales',
        left: '1 submission and 2 invitations',
      },
    ]);
    await before.expectToSee(true);
    await after.expectToSee(false);
    expect((await post(server, old.key, { name: 'Old key' })).status).toBe(401);
    expect((await post(server, old.unusedInvite, { name: 'Old invitation' })).status).toBe(401);
    expect(await before.read('/edit')).not.toContain('workspace: events');
    await after.owner.post('/studio/w/events/forms/apply/delete', { id: old.second, confirmed: 'yes' });

    const key = await cli('key', 'create', 'apply');
    const secret = await cli('webhook', 'add', 'apply', newHook.url);
    expect((await post(server, key, { name: 'Borrower', cv: old.upload.id })).status).toBe(400);
    const third = await post(server, key, { name: 'Third' }, { 'Idempotency-Key': 'first' });
    expect(third.status).toBe(201);
    expect(await before.call('get_submission', { id: third.id })).not.toContain('Third');
    const [hook] = (await cli('webhook', 'list', 'apply')).split('\t');
    await after.owner.post('/studio/w/events/forms/apply/delivery/test', { id: hook! });
    await until(() => expect(namesAt(newHook, secret)).toEqual(['Third', 'test of apply']));

    const own = await server.cli(['export', 'apply', '--format', 'jsonl']);
    expect(JSON.parse(own.stdout)).toMatchObject({ form: 'apply', id: third.id });
    expect(own.stderr).toContain('add --workspace sales');
    expect(await cli('export', 'apply', '--workspace', 'sales')).toBe(old.exported);

    expect(await server.cli(['move', 'apply', '--to', 'events'])).toMatchObject({
      code: 0,
      stdout: 'Moved apply from "sales" to "events": 2 submissions, 1 destination and 1 key.\n',
      stderr: '',
    });
    await after.expectToSee(true);
    await before.expectToSee(false);
    expect(await before.call('list_forms')).not.toContain('apply');
    expect((await after.read('/export/csv')).match(/First|Second|Third/g)).toEqual([
      'First',
      'Second',
      'Third',
    ]);
    const retry = await post(server, old.key, { name: 'First' }, { 'Idempotency-Key': 'first' });
    expect(retry).toEqual({ status: 200, id: old.first });
    expect((await post(server, old.key, { name: 'Fourth', cv: old.upload.id })).status).toBe(201);
    await until(() => expect(namesAt(oldHook, old.webhookSecret)).toContain('Fourth'));
    expect(namesAt(oldHook, old.webhookSecret)).not.toContain('Third');
    await until(() => expect(namesAt(newHook, secret)).toEqual(['Fourth', 'Third', 'test of apply']));

    expect((await post(server, old.unusedInvite, { name: 'Not yet' })).status).toBe(401);
    await cli('move', 'panel', '--to', 'events');
    expect((await post(server, old.usedInvite, { name: 'Again' })).status).toBe(403);
    expect((await post(server, old.unusedInvite, { name: 'New' })).status).toBe(201);
    await server.stop();
  });
});
