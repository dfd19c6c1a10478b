import { expect, test } from 'vitest';
import { setRole } from '../../src/accounts/members.ts';
import { findDraft } from '../../src/store/drafts.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { timelineOf } from '../../src/store/submissions/timeline.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { startStudio } from './support.ts';

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';

const studio = await startStudio();
const { store } = studio;
const browser = await launchBrowser({ webmcp: 'flag' });
const owner = await studio.signIn('owner');
await setRole(store.db, 'other', owner.id, 'viewer');
const id = await studio.submit('everything', { name: MARKUP });
const page = await owner.page(browser, { viewport: PHONE });
const tab = await agent(page);
const dialog = page.getByRole('dialog');
const press = (name: string) => dialog.getByRole('button', { name }).click();
const lastEvent = async () => (await timelineOf(store.db, id)).at(-1);
const draftOf = async (handle: string) => (await findDraft(store.db, 'default', handle))?.text;

const WRITES = [
  {
    name: 'set_submission_status',
    input: { id, status: 'resolved' },
    shown: [id, 'resolved', MARKUP],
    result: { status: 'resolved', previous: 'new' },
    state: lastEvent,
    after: expect.objectContaining({ to: 'resolved', by: owner.name, viaAgent: true }),
  },
  {
    name: 'add_submission_note',
    input: { id, note: `Call back ${MARKUP}` },
    shown: [id, `Call back ${MARKUP}`],
    result: { id },
    state: lastEvent,
    after: expect.objectContaining({ text: `Call back ${MARKUP}`, by: owner.name, viaAgent: true }),
  },
  {
    name: 'create_form',
    input: {
      name: 'Team lunch',
      fields: [
        {
          key: 'dish',
          type: 'select',
          label: MARKUP,
          options: ['Soup', { value: 'pie', label: 'Leek pie' }],
        },
        { key: 'why', type: 'text', label: 'Why soup?', when: "dish == 'Soup'" },
      ],
    },
    shown: ['team-lunch', '2 added', MARKUP, 'Leek pie', "dish == 'Soup'", 'draft'],
    result: { form: 'team-lunch', live: false },
    state: () => draftOf('team-lunch'),
    after: expect.stringContaining('Leek pie'),
  },
  {
    name: 'update_form_fields',
    input: {
      form: 'everything',
      fields: [
        { key: 'name', type: 'text', label: 'Full name', required: true },
        { key: 'city', type: 'text', label: MARKUP },
      ],
    },
    shown: [
      'Everything',
      '1 added, 1 changed',
      'Was: Your name',
      'Now: Full name',
      'guests.vegan removed',
      MARKUP,
    ],
    result: { form: 'everything', live: false },
    state: () => draftOf('everything'),
    after: expect.stringMatching(/^# One field of each type[^]*city/),
  },
  {
    name: 'open_workspace',
    input: { workspace: 'other' },
    shown: ['Open the workspace “other”?'],
    result: { workspace: 'other', role: 'viewer' },
    state: async () => new URL(page.url()).pathname,
    after: '/studio/w/other',
  },
];

test.each(WRITES)('$name acts only on Confirm', async ({ name, input, shown, result, state, after }) => {
  await page.goto('/studio/w/default/forms/everything');
  const before = await state();
  for (const way of ['Decline', 'Escape', 'cancel']) {
    const call = await tab.start(name, input);
    await dialog.waitFor();
    await (way === 'cancel' ? call.cancel() : way === 'Escape' ? page.keyboard.press(way) : press(way));
    expect(await call.response).toMatchObject(
      way === 'cancel'
        ? { status: 'Canceled' }
        : { output: { success: false, error: expect.stringContaining('declined') } },
    );
    await page.locator('dialog').waitFor({ state: 'detached' });
    expect(await state()).toEqual(before);
  }

  const call = await tab.start(name, input);
  const text = await dialog.innerText();
  for (const words of shown) expect(text).toContain(words);
  expect(await dialog.locator('img, b').count()).toBe(0);
  expect(await dialog.evaluate((node) => node.scrollWidth <= node.clientWidth)).toBe(true);
  await expectAccessible(page);
  const loaded = name === 'create_form' ? undefined : page.waitForEvent('load');
  await press('Confirm');
  expect((await call.response).output).toMatchObject({ success: true, ...result });
  await loaded;
  await page.locator('[role=status] > .notice.done').waitFor();
  expect(await state()).toEqual(after);
});

test('the hints say what is untrusted and what has consequences', async () => {
  await page.goto('/studio/w/default');
  await tab.tool('update_form_fields');
  const tools = await tab.tools();
  const having = (hint: 'readOnly' | 'consequential' | 'untrustedContent') =>
    tools.flatMap(({ name, annotations }) => (annotations?.[hint] ? name : [])).sort();
  expect(having('consequential')).toEqual([...WRITES.map(({ name }) => name), 'publish_form'].sort());
  expect(having('untrustedContent')).toEqual([
    'find_submissions',
    'get_submission',
    'list_submissions',
    'summarize_form',
  ]);
  expect(having('readOnly')).toHaveLength(7);
});

test('a viewer has no tool that changes data, and no way round that', async () => {
  await page.goto('/studio/w/other');
  expect((await tab.call('list_workspaces')).workspaces).toEqual([
    { workspace: 'default', role: 'owner', open: false },
    { workspace: 'other', role: 'viewer', open: true },
  ]);
  expect((await tab.names()).filter((name) => !/^(list|get|find|summarize)_/.test(name))).toEqual([
    'open_workspace',
  ]);
  const body = JSON.stringify({ tool: 'create_form', input: WRITES[2]!.input });
  const post = (path: string) =>
    owner.fetch(`/studio/w/other/tools/${path}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body,
    });
  expect((await post('write')).status).toBe(403);
  expect(await (await post('read')).json()).toMatchObject({ success: false });
});

test('a write that cannot work is refused with no dialog', async () => {
  await page.goto('/studio/w/default');
  const foreign = await studio.submit('private', {});
  const fields = [{ key: 'a', type: 'text', label: 'A' }];
  const cases: [string, object, string][] = [
    ['set_submission_status', { id: foreign, status: 'spam' }, 'no submission'],
    ['add_submission_note', { id, note: ' ' }, '“note” is required'],
    ['update_form_fields', { form: 'private', fields }, 'no published form'],
    ['update_form_fields', { form: 'note', fields: [{ ...fields[0], type: 'txet' }] }, 'txet'],
    ['create_form', { name: 'Note', fields }, 'already taken'],
    ['create_form', { name: 'Up', handle: '../up', fields }, 'cannot be a handle'],
    ['open_workspace', { workspace: 'third' }, 'default, other'],
  ];
  for (const [name, input, words] of cases)
    expect(await tab.call(name, input)).toMatchObject({
      success: false,
      error: expect.stringContaining(words),
    });
});

test('overlapping calls take turns, and the page waits for the last result', async () => {
  await page.goto('/studio/w/default');
  const [first, cancelled, last] = [
    await tab.start('add_submission_note', { id, note: 'One' }),
    await tab.start('add_submission_note', { id, note: 'Two' }),
    await tab.start('add_submission_note', { id, note: 'Three' }),
  ];
  await cancelled.cancel();
  await press('Confirm');
  await dialog.getByText('Three').waitFor();
  expect(await page.locator('dialog').count()).toBe(1);
  const loaded = page.waitForEvent('load');
  await press('Confirm');
  for (const call of [first, last]) expect((await call.response).output).toEqual({ success: true, id });
  expect((await timelineOf(store.db, id)).slice(-2)).toMatchObject([{ text: 'One' }, { text: 'Three' }]);
  await loaded;
});

test('Confirm does nothing once the dialog is out of date', async () => {
  await page.goto('/studio/w/default');
  const call = await tab.start('set_submission_status', { id, status: 'archived' });
  await dialog.waitFor();
  await setStatus(store.db, 'everything', [id], 'reviewed', { id: owner.id, name: owner.name });
  await press('Confirm');
  expect((await call.response).output.error).toContain('changed while the dialog was open');
  await page.locator('.notice.problem').waitFor();
  expect((await store.getSubmission(id))?.status).toBe('reviewed');
});
