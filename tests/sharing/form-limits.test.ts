import { describe, expect, test } from 'vitest';
import { removeMember, setRole } from '../../src/accounts/members.ts';
import type { Contract } from '../../src/mcp/contracts/contract.ts';
import { CHECK_FORM, SAVE_DRAFT } from '../../src/mcp/contracts/drafts.ts';
import { OWNER_READ_TOOLS } from '../../src/mcp/contracts/reads.ts';
import { OWNER_WRITE_TOOLS } from '../../src/mcp/contracts/writes.ts';
import { membershipsOf } from '../../src/store/accounts/members.ts';
import type { FormLimit, Role } from '../../src/store/accounts/person.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { revisionOf } from '../../src/editing/text.ts';
import type { Route } from '../../src/studio/route.ts';
import { ROUTES } from '../../src/studio/routes.ts';
import { startOauth } from '../agents/in-process.ts';
import { define } from '../parity/app.ts';
import { addDraft, DRAFT_TEXT, submitTo } from './support.ts';

const FIELDS = 'fields: [{ key: note, type: text, label: Note }]';
const app = await startOauth(['mine', 'payroll', 'leaving'].map((handle) => define(handle, FIELDS)));
const { db } = app;
const W = '/studio/w/default';

async function member(role: Role, limit: FormLimit, workspace = 'default') {
  const person = await app.signIn('viewer', workspace);
  await setRole(db, workspace, person.id, role, limit);
  const callTool = async (route: string, tool: string, input: object) => {
    const headers = {
      cookie: person.cookie,
      'Sec-Fetch-Site': 'same-origin',
      'Content-Type': 'application/json',
    };
    const body = JSON.stringify({ tool, input });
    return (await app.send(`${W}/tools/${route}`, { method: 'POST', headers, body })).text();
  };
  return { ...person, callTool, held: async () => (await membershipsOf(db, person.id))[0]! };
}

await addDraft(db, 'my-draft');
await addDraft(db, 'payroll-draft');
const own = await submitTo(app, 'mine', { note: 'a needle of my own' });
const foreign = await submitTo(app, 'payroll', { note: 'a needle in confidence' });
const owner = await member('owner', null);
const limited = await member('owner', ['mine', 'my-draft']);

function expectNoTrace(text: string) {
  for (const trace of ['payroll', 'in confidence', foreign]) expect(text).not.toContain(trace);
}

// The cases come from the route table and the tools' contracts, so a new route or tool is covered as it is added.
describe('every route', () => {
  const ASKED = {
    search: 'needle',
    q: 'needle',
    text: 'needle',
    status: 'spam',
    name: 'New',
    source: DRAFT_TEXT,
  };
  const cases = (keep: (route: Route) => boolean) =>
    ROUTES.filter(keep).map((route) => [`${route.method} ${route.path}`, route] as const);
  const OWN = { workspace: 'default', form: 'mine', handle: 'my-draft', submission: own };

  async function send({ method, path }: Route, params: Record<string, string>, who = limited) {
    const filled = path.replace(
      /:(\w+)/g,
      (_all, name: string) => ({ ...OWN, ...params })[name as 'form'] ?? 'x',
    );
    const response = await (method === 'POST'
      ? who.visit(`/studio${filled}`, ASKED)
      : who.visit(`/studio${filled}?search=needle&q=needle&text=needle`));
    return { status: response.status, text: await response.text() };
  }

  test.each(cases(({ path }) => /:(form|handle)\b/.test(path)))(
    'takes a form outside the limit for one that does not exist: %s',
    async (_name, route) => {
      const absent = await send(route, { form: 'absent', handle: 'absent' });
      expect(absent.status).toBe(404);
      expect(await send(route, { form: 'payroll', handle: 'payroll', submission: foreign })).toEqual(absent);
      expect(await send(route, { form: 'payroll', handle: 'payroll-draft' })).toEqual(absent);
    },
  );

  test.each(cases(({ level }) => level === 'submission'))(
    'keeps to its form’s submissions: %s',
    async (_name, route) => {
      expect((await send(route, { submission: foreign })).status).toBe(404);
    },
  );

  test.each(cases(({ level, path }) => level === 'workspace' && !path.includes(':handle')))(
    'about the whole workspace is refused, or shows nothing of other forms: %s',
    async (_name, route) => {
      const { status, text } = await send(route, {});
      expectNoTrace(text);
      if (route.keepsToReach) expect(status).not.toBe(403);
      else expect([status, text]).toEqual([403, expect.stringContaining('limited to some')]);
    },
  );

  test('that could widen a reach is among the refused', () => {
    const widening = ROUTES.filter(({ path }) => /^\/w\/:workspace\/(settings|new)\b/.test(path));
    expect(widening.length).toBeGreaterThan(10);
    expect(widening.filter(({ keepsToReach }) => keepsToReach)).toEqual([]);
  });

  test('their own pages open, and lead to none that is refused', async () => {
    for (const path of [
      '',
      '/forms/mine',
      '/forms/mine/summary',
      '/forms/mine/history',
      '/forms/mine/delivery',
    ]) {
      const response = await limited.visit(W + path);
      const text = await response.text();
      expect(response.status, path).toBe(200);
      expect(text).not.toMatch(/default\/(settings|new)/);
      expectNoTrace(text);
    }
    expect(await (await limited.visit(W)).text()).toContain('All 2<');
    expect(await (await owner.visit(W)).text()).toContain('All 5<');
    expect((await limited.visit(`${W}/drafts/my-draft/address`, { handle: 'payroll' })).status).toBe(403);
  });
});

describe('every tool', async () => {
  const { access_token: token } = await limited.connect({ drafts: 'on' });
  const remote = async (name: string, input: object) =>
    JSON.stringify(
      (await app.askMcp(token, 'tools/call', { name, arguments: input })).result.structuredContent,
    );
  const REMOTE: Record<string, Contract> = {
    ...OWNER_READ_TOOLS,
    check_form: CHECK_FORM,
    save_draft: SAVE_DRAFT,
  };
  const ways = [
    ['/mcp', REMOTE, remote],
    ['a tab', OWNER_READ_TOOLS, (name: string, input: object) => limited.callTool('read', name, input)],
    ['a tab', OWNER_WRITE_TOOLS, (name: string, input: object) => limited.callTool('write', name, input)],
  ] as const;
  const calls = ways.flatMap(([way, tools, call]) =>
    Object.entries(tools).map(([name, contract]) => [name, way, contract as Contract, call] as const),
  );

  function inputsFor({ inputSchema }: Contract, form: string, id: string) {
    const fields = [{ key: 'a', type: 'text', label: 'A' }];
    const values: Record<string, unknown> = { status: 'spam', source: DRAFT_TEXT, fields };
    const required = (inputSchema.required ?? []).map((key) => [key, values[key] ?? 'needle']);
    const names = Object.entries({ form, handle: form, id }).filter(
      ([key]) => key in inputSchema.properties!,
    );
    const input = Object.fromEntries([...required, ...names]);
    const { form: _form, ...acrossForms } = input;
    const asSource = inputSchema.properties!.source?.type === 'boolean' ? [{ ...input, source: true }] : [];
    return [input, acrossForms, ...asSource];
  }

  test('of /mcp is in this list', async () => {
    expect(await app.toolsOf(token)).toEqual(Object.keys(REMOTE));
  });

  test.each(calls)(
    '%s in %s cannot tell a form outside the limit from none',
    async (name, _way, contract, call) => {
      const results = async (form: string, id: string) => {
        const texts = await Promise.all(inputsFor(contract, form, id).map((input) => call(name, input)));
        return texts.join('\n').replaceAll(`“${form}”`, '“…”');
      };
      const absent = await results('absent', '01ARZ3NDEKTSV4RRFFQ69G5FAV');
      expectNoTrace(absent);
      expect(await results('payroll', foreign)).toBe(absent);
      expect(await results('payroll-draft', foreign)).toBe(absent);
    },
  );

  test('follows a change of the limit at once', async () => {
    expect(await remote('get_submission', { id: own })).toContain('of my own');
    await owner.visit(`${W}/settings/forms`, { member: limited.id, forms: 'some', form: 'payroll' });
    expect(await remote('get_submission', { id: own })).not.toContain('of my own');
    expect(await remote('get_submission', { id: foreign })).toContain('in confidence');
    expect((await limited.visit(`${W}/forms/mine`)).status).toBe(404);
  });
});

describe('a link to join', () => {
  async function linkFor(fields: Record<string, string>, maker = owner) {
    const text = await (await maker.visit(`${W}/settings/links`, { invitee: 'Newcomer', ...fields })).text();
    return /token=(\w+)/.exec(text)![1]!;
  }

  test.each([
    ['viewer', ['mine'], 'viewer', 'payroll', { role: 'viewer', onlyForms: ['mine', 'payroll'] }],
    ['viewer', null, 'owner', 'payroll', { role: 'owner', onlyForms: ['payroll'] }],
    ['owner', ['mine'], 'viewer', 'payroll', { role: 'viewer', onlyForms: ['payroll'] }],
    ['owner', ['mine'], 'viewer', 'mine', { role: 'owner', onlyForms: ['mine'] }],
    ['owner', null, 'owner', 'mine', { role: 'owner', onlyForms: null }],
  ] as const)('takes a %s of %j, invited as %s of %s, to %j', async (role, limit, offered, form, after) => {
    const person = await member(role, limit && [...limit]);
    await person.visit('/studio/join', { token: await linkFor({ role: offered, forms: 'some', form }) });
    expect(await person.held()).toMatchObject(after);
  });

  test('with no form ticked is refused, and keeps what was typed', async () => {
    const response = await owner.visit(`${W}/settings/links`, {
      invitee: 'Newcomer',
      role: 'owner',
      forms: 'some',
    });
    expect(response.status).toBe(400);
    expect(await response.text()).toMatch(/at least one form[^]*value="Newcomer"[^]*value="owner" selected/);
  });

  test('ends when its maker is limited, who could otherwise use it', async () => {
    const maker = await member('owner', null);
    const token = await linkFor({ role: 'owner' }, maker);
    await owner.visit(`${W}/settings/forms`, { member: maker.id, forms: 'some', form: 'mine' });
    expect((await maker.visit('/studio/join', { token })).status).toBe(410);
    expect((await maker.held()).onlyForms).toEqual(['mine']);
  });
});

test('a change of role keeps the limit', async () => {
  const person = await member('viewer', ['mine']);
  await owner.visit(`${W}/settings/role`, { member: person.id, role: 'owner' });
  expect(await person.held()).toMatchObject({ role: 'owner', onlyForms: ['mine'] });
});

test('a workspace keeps an owner of all its forms', async () => {
  const last = await member('owner', null, 'small');
  await member('owner', ['mine'], 'small');
  await expect(setRole(db, 'small', last.id, 'owner', ['mine'])).rejects.toThrow('needs an owner');
  await expect(setRole(db, 'small', last.id, 'viewer')).rejects.toThrow('needs an owner');
  await expect(removeMember(db, 'small', last.id)).rejects.toThrow('needs an owner');
});

test('a limit follows a draft’s address, loses what is discarded or moved, and never becomes all', async () => {
  await addDraft(db, 'first-name');
  const person = await member('viewer', ['first-name', 'leaving']);
  await owner.visit(`${W}/drafts/first-name/address`, { handle: 'second-name' });
  expect((await person.held()).onlyForms).toEqual(['leaving', 'second-name']);
  await owner.visit(`${W}/drafts/second-name/discard`, { revision: revisionOf(DRAFT_TEXT) });
  await Array.fromAsync(moveForm(db, (await formsWithHandle(db, 'leaving'))[0]!, 'small'));
  expect((await person.held()).onlyForms).toEqual([]);

  await addDraft(db, 'second-name');
  expect(await (await person.visit(W)).text()).toContain('have none now');
  expect(JSON.parse(await person.callTool('read', 'list_forms', {})).forms).toEqual([]);
});
