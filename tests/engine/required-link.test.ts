import { expect, test } from 'vitest';
import { readList } from '../../src/accounts/invitations/list.ts';
import { judge } from '../../src/engine/judge.ts';
import { needingNoLink, requiredLinkKeys } from '../../src/engine/required-link.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { define, startApp } from '../parity/app.ts';

const { types } = SERVER_ENGINE;
const FIELDS = `fields: [{ key: who, type: text, label: Name }, { key: order, type: hidden, required: true }]`;
const FORM = define('order', FIELDS);

test('only a value that every response needs is asked of the link', () => {
  const form = define(
    't',
    `fields:
  - { key: a, type: text, label: A }
  - { key: grouped, type: group, label: G, fields: [{ key: always, type: hidden, required: true }] }
  - { key: sometimes, type: hidden, required: true, when: "a != 'x'" }
  - { key: filled, type: hidden, required: true, default: x }`,
  );
  expect(requiredLinkKeys(types, form)).toEqual(['always']);
});

test('the API names the field', async () => {
  const app = await startApp([FORM]);
  const refused = await app.postJson('order', { who: 'Ann' });
  expect([refused.status, await refused.json()]).toMatchObject([
    400,
    { errors: [{ field: 'order', code: 'required' }] },
  ]);
  expect((await app.postJson('order', { who: 'Ann', order: '7' })).ok).toBe(true);
});

test('a preview or an edit needs no link', () => {
  expect(judge(SERVER_ENGINE, localise(FORM), {}).faults).toHaveLength(1);
  expect(judge(SERVER_ENGINE, needingNoLink(types, localise(FORM)), {}).faults).toEqual([]);
});

test('an invitation list names a row, or a column, that lacks the value', async () => {
  const read = (content: string) => readList({ content }, define('order', `access: invite\n${FIELDS}`));
  expect(
    await read('email,order\nａｎｎ－ｌｅｅ＠example.org\uFE0D,7\nzoe@example.org,\nbo@-.-,8\n'),
  ).toMatchObject({
    people: [{ email: 'ann-lee@example.org' }],
    bad: [
      { row: 3, cause: '“order” is empty, and the form requires it' },
      { row: 4, cause: '“bo@-.-” is not an email address' },
    ],
  });
  expect((await read('email\nann@example.org\n')).remarks.join()).toContain('The form requires “order”');
});
