import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { revisionOf } from '../../src/editing/text.ts';
import { createToken } from '../../src/store/accounts/tokens.ts';
import { findDraft, listDrafts } from '../../src/store/drafts.ts';
import { startStudio, STUDIO_SURVEYS } from '../studio/support.ts';
import { connectWithToken } from './official-client.ts';

const LIVE = STUDIO_SURVEYS['content/surveys/note.yaml'];
const FIELDS = 'fields: [{ key: dish, type: text, label: Dish, required: true }]\n';

const studio = await startStudio();
const { db } = studio.store;
const owner = await studio.signIn('owner');

const connect = async (drafts: boolean, workspace = 'default') =>
  connectWithToken(`${studio.url}/mcp`, await createToken(db, workspace, 'Writer', { drafts }));
const agent = await connect(true);
const save = (form: string, source: string, revision?: string) =>
  agent.call('save_draft', { form, source, revision });
const named = (name: string) => `name: ${name}\n${FIELDS}`;

test('only a token for drafts lists or runs the two tools', async () => {
  const reader = await connect(false);
  const reads = await reader.tools();
  expect(await agent.tools()).toEqual([...reads, 'check_form', 'save_draft']);
  for (const name of ['check_form', 'save_draft'])
    await expect(reader.call(name, { form: 'lunch', source: named('Lunch') })).rejects.toThrow('not found');
  expect(await listDrafts(db)).toEqual([]);
});

test('check_form places every fault in the text as it was sent, and runs the tests', async () => {
  const faulty =
    '\uFEFF\r\n\r\nname: Lunch\r\nfields:\r\n  - { key: a, type: txet, label: A }\r\n  - { key: b, type: text, label: B, requird: true }\r\n';
  expect(await agent.call('check_form', { source: faulty })).toMatchObject({
    valid: false,
    faults: [
      { severity: 'error', line: 5, column: 21, fix: expect.stringContaining('text') },
      { severity: 'error', line: 6, column: 37, fix: expect.stringContaining('required') },
    ],
  });
  const tested = (answers: string) => ({ source: `${named('Lunch')}tests:\n  - { answers: ${answers} }\n` });
  expect(await agent.call('check_form', tested('{ dish: Soup }'))).toEqual({
    success: true,
    valid: true,
    faults: [],
    tests: { total: 1, passed: true },
  });
  expect(await agent.call('check_form', tested('{}'))).toMatchObject({
    valid: false,
    faults: [{ line: 4, message: expect.stringContaining('the test 1 fails') }],
  });
  expect(await save('lunch', faulty)).toMatchObject({ success: false, faults: [{ line: 5 }, { line: 6 }] });
  expect(await listDrafts(db)).toEqual([]);
});

test.each([
  ['lunch.yaml', `---\n# A comment\n${named('Lunch')}`],
  ['dinner.json', '{ "name": "Dinner", "fields": [{ "key": "dish", "type": "text", "label": "Dish" }] }\n'],
  ['süß.md', `---\n${named('Sweets')}---\n\nChoose one.\n`],
])('a new form is saved as the draft %s, where a person reviews it', async (file, source) => {
  const form = file.split('.')[0]!;
  const saved = await save(form, source);
  expect(saved).toMatchObject({ success: true, draft: true, file });
  expect(await findDraft(db, 'default', form)).toMatchObject({
    file,
    text: source,
    savedBy: 'Writer',
    viaAgent: true,
  });
  expect((await owner.fetch(saved.review_url)).status).toBe(200);
  expect((await fetch(`${studio.url}/f/${form}`)).status).toBe(404);
});

test('it replaces its own draft freely, and another’s only by its revision', async () => {
  const saved = await save('note', named('First'));
  expect((await owner.fetch(saved.review_url)).status).toBe(200);
  expect(await save('note', named('Second'))).toMatchObject({ success: true });
  expect(await agent.call('get_form', { form: 'note' })).toMatchObject({ name: 'Note' });
  const namesake = await connect(true);
  expect(await namesake.call('save_draft', { form: 'note', source: named('Rival') })).toMatchObject({
    success: false,
  });

  const edit = { source: named('By hand'), revision: revisionOf(named('Second')) };
  expect((await owner.post('/studio/w/default/forms/note/edit', edit)).status).toBe(303);
  expect(await save('note', named('By hand'))).toMatchObject({ success: true });
  for (const source of [named('Third'), LIVE])
    expect((await save('note', source)).error).toContain('draft that “Owner of default” saved');
  expect((await save('note', named('Third'), saved.revision)).error).toContain('has changed since');

  const { source, revision } = await agent.call('get_form', { form: 'note', source: true });
  expect(source).toBe(named('By hand'));
  expect(await save('note', `${source}# More\n`, revision)).toMatchObject({ draft: true });
  expect(await save('note', LIVE)).toMatchObject({ success: true, draft: false });
  expect(await findDraft(db, 'default', 'note')).toBeUndefined();
});

test.each([
  ['private', named('Taken'), 'already taken'],
  ['NOTE', named('Taken'), 'already taken'],
  ['../note', named('Path'), 'cannot be a handle'],
  ['moved', `workspace: other\n${named('Moved')}`, 'workspace: default'],
  ['note', `---\n${named('Note')}---\nText\n`, 'write it as YAML'],
  ['blank', ' ', '“source” is required'],
])('nothing is saved as %s from %j', async (form, source, cause) => {
  const before = await listDrafts(db);
  expect(await save(form, source)).toMatchObject({ success: false, error: expect.stringContaining(cause) });
  expect(await listDrafts(db)).toEqual(before);
});

test('it takes the largest definition, and no larger body', async () => {
  const padded = (lines: number) => named('Large') + `# ${'"'.repeat(1021)}\n`.repeat(lines);
  expect(await save('large', padded(2047))).toMatchObject({ draft: true });
  expect((await findDraft(db, 'default', 'large'))!.text === padded(2047)).toBe(true);
  expect((await save('large', padded(2048))).error).toContain('keep to the limit');
  for (const source of [padded(4200), Array(60_000).fill(0)])
    await expect(agent.call('check_form', { source })).rejects.toThrow('over the limit');
});

test('a draft goes live once an owner publishes it, and the next is a draft again', async () => {
  const { review_url } = await save('supper', named('Supper'));
  const $ = load(await (await owner.fetch(review_url)).text());
  const fields = $('form[action$="/publish"]').serializeArray();
  const published = await owner.post(
    review_url,
    Object.fromEntries(fields.map(({ name, value }) => [name, value])),
  );
  expect(published.status).toBe(303);
  const page = async () => (await fetch(`${studio.url}/f/supper`)).text();
  expect(await page()).toContain('Supper');

  const next = await save('supper', named('Banquet'));
  expect((await owner.fetch(next.review_url)).status).toBe(200);
  expect(await page()).not.toContain('Banquet');
});
