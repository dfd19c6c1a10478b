import { load } from 'cheerio';
import { describe, expect, test, vi } from 'vitest';
import { removeMember, setRole } from '../../src/accounts/members.ts';
import { findOwnedForm } from '../../src/catalogue/owned-forms.ts';
import { parseFilter } from '../../src/results/filter.ts';
import { computeShared } from '../../src/results/sharing/compute.ts';
import { versionsLiveFirst } from '../../src/results/where/versions.ts';
import { hideForReaders } from '../../src/results/sharing/hide.ts';
import { checkView, shareablesOf } from '../../src/results/sharing/view.ts';
import { summarise } from '../../src/results/summary/summarise.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { listSummaryLinks } from '../../src/store/sharing/links.ts';
import { startOauth } from '../agents/in-process.ts';
import { define, siteOf } from '../parity/app.ts';
import { PULSE, RESPONSES, TRACES } from './pulse.ts';
import { submitTo } from './support.ts';

const ROLES = (options: string) =>
  `fields: [{ key: role, type: select, label: Role, options: [${options}] }]`;
const FORMS = [
  define('pulse', PULSE),
  define('leaving', ROLES('A, B')),
  define('changing', ROLES('A, B, C')),
];
const app = await startOauth(FORMS);
const { db, services } = app;
const ids: string[] = [];
for (const answers of RESPONSES) ids.push(await submitTo(app, 'pulse', answers));
const owner = await app.signIn('owner');
const pulse = (await findOwnedForm(services, 'default', 'pulse'))!;
const linksOf = (handle: string) => `/studio/w/default/forms/${handle}/summary/links`;

async function shared({ by, show = [], omit = [], ...filter }: Record<string, any> = {}) {
  const view = checkView(await versionsLiveFirst(services.store.db, pulse), {
    filter: parseFilter(filter),
    by,
    show,
    omit,
  });
  const result = await computeShared(services.store, pulse, view);
  const question = (key: string): any => result.summary?.questions.find((each) => each.key === key);
  const groupsOf = (key: string) =>
    question(key).groups?.map(({ group }: any) => result.summary!.split!.groups[group]!.label);
  return { ...result, question, groupsOf, keys: result.summary?.questions.map(({ key }) => key) };
}

const addressIn = async (response: Response) => /\/studio\/shared\/\w+/.exec(await response.text())![0];
const makeLink = async (fields: Record<string, string> = {}, handle = 'pulse', maker = owner) =>
  addressIn(await maker.visit(linksOf(handle), { name: 'For the board', ...fields }));

async function read(address: string, from?: string) {
  const response = await app.send(address, {}, from);
  return { status: response.status, headers: response.headers, text: await response.text() };
}

test('the texts of one group lead back to the split summary that they came from', async () => {
  const open = async (href: string) => load(await (await owner.visit(href)).text());
  const summary = '/studio/w/default/forms/pulse/summary?where=score+%3E+5&by=team';
  const texts = await open((await open(summary))('[data-key=comment] a[href*=texts]').attr('href')!);
  expect(texts('.all-texts li').length).toBe(10);
  expect(texts('a:contains(Back to the summary)').attr('href')).toBe(summary);
  expect(texts('form [name=back]').val()).toContain('by=team');
});

describe('what readers get', () => {
  test('is closed questions and amounts, with no trace of any other answer', async () => {
    const { summary, keys } = await shared();
    expect(keys).toEqual([
      'team',
      'score',
      'role',
      'perks',
      'night',
      'rest',
      'ratings',
      'topics',
      'salary',
      'happy',
    ]);
    const { text } = await read(await makeLink({ by: 'team', search: 'private' }));
    expect(text).toContain('Would you recommend us?');
    expect(text).not.toMatch(/Legal|Design|\/studio\/w\//);
    for (const page of [text.replace(/<svg[^]*?<\/svg>/g, ''), JSON.stringify(summary)])
      for (const trace of [...TRACES, ...ids]) expect(page).not.toMatch(trace);
  });

  test('has the owner’s own figures', async () => {
    const whole: any = (await summarise(services.store, pulse, {})).questions.find(
      ({ key }) => key === 'score',
    );
    expect(whole).toMatchObject((await shared()).question('score'));
    // A chart's axis takes its ends from these.
    expect(
      (await shared())
        .question('rest')
        .bars.map(({ value }: any) => value)
        .join(),
    ).toBe('1,2,3,4,5');
  });

  test('has no figure that is new to the summary', async () => {
    const marked = JSON.parse(
      JSON.stringify(await summarise(services.store, pulse, {}, { by: 'night' })),
      (_key, value) => (value?.constructor === Object ? { ...value, added: 'a later figure' } : value),
    );
    const result = hideForReaders(marked, shareablesOf(FORMS.slice(0, 1)), {
      show: ['comment', 'source'],
      omit: [],
    });
    expect(result.summary!.split!.groups).toHaveLength(2);
    expect(JSON.stringify(result)).not.toContain('a later figure');
  });

  test('has an amount in wide ranges, with no extreme', async () => {
    const { bars, statistics } = (await shared()).question('salary');
    expect(bars.map(({ label, count }: any) => [label, count])).toEqual([
      ['Under 40000', 8],
      ['40000 to under 50000', 10],
      ['50000 or more', 12],
    ]);
    expect(Object.keys(statistics)).not.toContain('max');
    expect((await shared({ where: "team == 'Design'" })).question('salary').bars).toEqual([]);
  });

  test('has no row that few answered, and no repeat that one person filled', async () => {
    const { question } = await shared();
    expect(question('ratings').rows.map(({ label }: any) => label)).toEqual(['Food']);
    expect(question('children.school')).toBeUndefined();
  });

  test('is nothing, not even a number, where the whole is small', async () => {
    const pages = await Promise.all(
      ["team == 'Legal'", 'salary < 0'].map(async (where) => (await read(await makeLink({ where }))).text),
    );
    expect(pages[0]).toContain('Too few responses');
    expect(new Set(pages.map((text) => text.replace(/<time.*?time>/, ''))).size).toBe(1);
  });

  test('has chosen texts, apart from all else, and no question that is left out', async () => {
    const { question, keys } = await shared({ by: 'night', show: [' Comment'], omit: ['salary'] });
    expect(question('comment').latest).toHaveLength(30);
    expect(question('comment').latest[0]).toEqual({ text: 'Private remark <b>0</b>' });
    expect(question('comment').groups).toBeUndefined();
    expect(keys).not.toContain('salary');
    const { text } = await read(await makeLink({ show: 'comment' }));
    expect(text).toMatch(/Private remark &(lt|#x3C);b>0/);
    expect(text).not.toContain('remark <b>');
  });

  test.each(['email', 'phone', 'born', 'badge'])('cannot be made to have %s', (key) =>
    expect(shared({ show: [key] })).rejects.toThrow('can identify a person'),
  );

  test('is decided by the strictest type that a question has had', () => {
    const versions = ['text', 'email'].map((type) =>
      define('a', `fields: [{ key: a, type: ${type}, label: A }]`),
    );
    expect(shareablesOf(versions).get('a')!.disclosure).toBe('none');
  });
});

describe('a split', () => {
  test('merges a small group with the next smallest, and loses its own question', async () => {
    const { summary, keys, groupsOf, hiddenGroups } = await shared({ by: 'team' });
    expect(summary!.split!.groups.map(({ label, total }) => [label, total])).toEqual([
      ['Sales', 12],
      ['Support', 10],
      ['Others', 8],
    ]);
    expect([hiddenGroups, groupsOf('score')]).toEqual(['small', ['Sales', 'Support', 'Others']]);
    expect(keys).not.toContain('team');
  });

  test('is not shown for a question whose other groups would give two people away', async () => {
    const { question, groupsOf } = await shared({ by: 'team' });
    expect([question('rest').answered, groupsOf('rest')]).toEqual([8, undefined]);
  });

  test('does not tell which group the one director is in', async () => {
    const { bars, groups } = (await shared({ by: 'team' })).question('role');
    for (const each of [bars, groups[0].bars])
      expect(each.map(({ label }: any) => label)).toEqual(['Staff', 'Lead', 'Other']);
  });

  test.each(['source', 'salary', 'born', 'echo'])('by %s is left out', async (by) => {
    const { summary, hiddenGroups } = await shared({ by });
    expect([summary!.split, hiddenGroups]).toEqual([undefined, 'names']);
    expect(JSON.stringify(summary)).not.toContain('groups');
  });

  test('whose groups overlap is left out, and the preview says why', async () => {
    const { summary, hiddenGroups } = await shared({ by: 'perks' });
    expect([summary!.split, hiddenGroups]).toEqual([undefined, 'overlap']);
    expect(JSON.stringify(summary)).not.toContain('groups');
    const preview = await owner.visit(`${linksOf('pulse')}/preview?name=A&by=perks`);
    expect(await preview.text()).toContain('its groups overlap');
  });

  test('by a hidden value that the owner shows is kept', async () => {
    const { groupsOf } = await shared({ by: 'source', show: ['source'] });
    expect(groupsOf('score').sort()).toEqual(['private-list', 'private-poster']);
  });
});

describe('a link', () => {
  test('ignores a query and a session, is kept from caches and indexes, and is stored as a hash', async () => {
    const address = await makeLink({ where: "team != 'Legal'" });
    const timeless = (text: string) => text.replace(/<time.*?time>/, '');
    const { text, headers } = await read(address);
    const asked = await owner.visit(
      `${address}?where=score<1&by=team&show=comment&outcome=all&offset=5&timezone=x`,
    );
    expect(timeless(await asked.text())).toBe(timeless(text));
    expect(Object.fromEntries(headers)).toMatchObject({
      'cache-control': 'no-store',
      'referrer-policy': 'strict-origin',
      'x-robots-tag': 'noindex, nofollow',
    });
    const stored = await db.selectFrom('summary_link_secrets').selectAll().execute();
    expect(JSON.stringify(stored)).not.toContain(address.slice(-64));
    expect((await read(address.slice(0, -1))).status).toBe(404);
  });

  test('works to the end of its last day in its zone', async () => {
    const address = await makeLink({ expires: '2090-03-01', timezone: 'America/Los_Angeles' });
    const at = async (instant: string) => {
      const now = vi.spyOn(Date, 'now').mockReturnValue(Date.parse(instant));
      return read(address, '127.2.0.1').finally(() => now.mockRestore());
    };
    expect((await at('2090-03-02T07:59:00Z')).status).toBe(200);
    const { status, text } = await at('2090-03-02T08:00:00Z');
    expect([status, text]).toEqual([410, expect.stringContaining('has expired')]);
    expect(text).not.toMatch(/For the board|recommend/);
  });

  test.each([
    [{ name: ' ' }, 'Give the link a name'],
    [{ expires: '2001-01-01' }, 'has passed'],
    [{ expires: '2090-02-30' }, 'must be a date'],
    [{ where: 'scor > 1' }, 'scor'],
    [{ by: 'taem' }, 'taem'],
    [{ omit: 'wage' }, 'no question with the key'],
  ])('is not made from %j', async (fields, cause) => {
    const before = await listSummaryLinks(db, pulse.id);
    const response = await owner.visit(linksOf('pulse'), { name: 'Typed', ...fields });
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(cause)]);
    expect(await listSummaryLinks(db, pulse.id)).toEqual(before);
  });

  test('is made once by a double click, and revoked with all its copies', async () => {
    const twice = (path: string, fields: object) =>
      Promise.all(
        [1, 2].map(() => owner.visit(linksOf('pulse') + path, { ...fields, once: 'a'.repeat(64) })),
      );
    await twice('', { name: 'Twice', search: 'private3' });
    const made = (await listSummaryLinks(db, pulse.id)).filter(({ name }) => name === 'Twice');
    expect(made).toHaveLength(1);
    const { id } = made[0]!;
    const copy = async () => addressIn(await owner.visit(`${linksOf('pulse')}/copy`, { id }));
    const copies = [await copy(), await copy()];
    for (const address of copies) expect((await read(address)).status).toBe(200);
    expect((await owner.visit(`${linksOf('leaving')}/revoke`, { id })).status).toBe(404);
    expect((await twice('/revoke', { id })).map(({ status }) => status)).toEqual([303, 303]);
    for (const address of copies)
      expect(await read(address)).toMatchObject({ status: 410, text: expect.stringContaining('revoked') });
    expect(JSON.stringify(await db.selectFrom('summary_links').selectAll().execute())).not.toContain(
      'private3',
    );
  });

  test('ends for a member who loses the form, and at a move', async () => {
    const maker = await app.signIn('owner');
    const addresses = [
      await makeLink({}, 'pulse', maker),
      await makeLink({}, 'leaving', maker),
      await makeLink({}, 'leaving'),
    ];
    const statuses = () => Promise.all(addresses.map(async (each) => (await read(each)).status));
    await setRole(db, 'default', maker.id, 'viewer', ['leaving']);
    expect(await statuses()).toEqual([410, 200, 200]);
    expect(await (await owner.visit(linksOf('pulse'))).text()).toContain('lost this form');
    await removeMember(db, 'default', maker.id);
    expect(await statuses()).toEqual([410, 410, 200]);
    await Array.fromAsync(moveForm(db, (await formsWithHandle(db, 'leaving'))[0]!, 'elsewhere'));
    expect(await statuses()).toEqual([410, 410, 410]);
  });

  test('shows nothing once a new version breaks its filter', async () => {
    for (let count = 0; count < 6; count++) await submitTo(app, 'changing', { role: 'A' });
    const address = await makeLink({ where: "role != 'C'" }, 'changing');
    const after = async (fields: string) => {
      const next = define('changing', fields);
      await services.store.saveVersions([next]);
      const { catalogue } = siteOf([FORMS[0]!, next]);
      vi.spyOn(services.catalogue, 'find').mockImplementation((handle) => catalogue.find(handle));
      return read(address);
    };
    expect((await after(ROLES('A, B, C, D'))).status).toBe(200);
    for (const fields of [ROLES('A, B, Renamed'), 'fields: [{ key: job, type: text, label: Job }]']) {
      const { status, text } = await after(fields);
      expect([status, text]).toEqual([409, expect.stringContaining('no longer fits')]);
      expect(text).not.toMatch(/Role|role !=/);
      expect(await (await owner.visit(linksOf('changing'))).text()).toContain('It shows nothing');
    }
  });

  test('refuses a network that keeps asking, and no other', async () => {
    for (let count = 0; count < 120; count++) await read('/studio/shared/unknown', '127.3.0.1');
    const address = await makeLink();
    const { status, headers } = await read(address, '127.3.0.1');
    expect([status, headers.has('retry-after')]).toEqual([429, true]);
    expect((await read(address)).status).toBe(200);
  });
});
