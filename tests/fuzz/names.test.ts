/** A key that is also a property of some object must behave just as any other key does. */
import { beforeAll, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import type { FieldType } from '../../src/engine/form.ts';
import { diceOf } from '../parity/generate.ts';
import { answersFor, KINDS } from './forms.ts';
import { asJson, intakeOf, openStage, type Stage } from './stage.ts';

const KEYS = ['constructor', 'toString', 'hasOwnProperty', 'length', 'toJSON', 'then', 'builtIn'];
const READINGS = ['', '/summary', '/export/csv?labels=1&missing=1', '/export/jsonl', '/export/codebook'];
/** Makes an ordinary name of any other, and is easy to take out again. */
const MARK = 'Qz';
const VARYING = /[\da-f]{8}-[\da-f-]{27}|\b[\da-f]{12}\b|\b[\da-f]{64}\b|\d\d:\d\d(:[\d.]+)?|One of: [^"]*/g;

let stage: Stage;
beforeAll(async () => {
  stage = await openStage();
});

/** All that visitors and the owner get from a form whose fields are of one type. */
async function repliesFor(type: FieldType, mark: string) {
  const { keys, test: rule } = KINDS[type];
  const own = {
    ...keys?.(diceOf(type)),
    ...(type === 'repeat' && { fields: [{ key: `valueOf${mark}`, type: 'text', label: 'In' }] }),
  };
  const fields = KEYS.map((key) => ({ key: key + mark, type, label: 'Question', ...own }));
  const [first] = fields;
  const last = {
    key: 'last',
    type: 'text',
    label: `After {{ ${first!.key} }}`,
    when: rule!.replace('$', first!.key),
  };
  const rows = { key: 'rows', type: 'repeat', label: 'Rows', min: 1, fields };
  const source = JSON.stringify({ name: 'Names', fields: [...fields, last, rows] });
  const { definition, diagnostics } = readDefinition(source, `${type}${mark}.json`);
  expect(diagnostics).toEqual([]);
  const form = definition!;
  await stage.deploy(form);

  const replies = [];
  for (const answers of [{}, { rows: [{}] }, answersFor(diceOf(type), form)])
    replies.push(await stage.send(intakeOf(form), asJson(answers)));
  expect(replies.at(-1)!.status).toBe(201);
  const body = new URLSearchParams({ _intent: 'add:rows', _attempt: 'one', _seed: 'one', 'rows[0]._': '' });
  replies.push(await stage.send(intakeOf(form), { method: 'POST', body, headers: { Accept: 'text/html' } }));
  replies.push(await stage.send('/api/v1/form', { headers: { Authorization: `Bearer ${form.handle}` } }));
  const ids = replies.slice(0, 3).flatMap(({ text }) => JSON.parse(text).id ?? []);
  for (const path of [...READINGS, ...ids.map((id) => `/submissions/${id}`)])
    replies.push(await stage.asOwner(`/forms/${form.handle}${path}`));
  return replies.map(
    ({ status, text }) =>
      `${status} ${text.replaceAll(MARK, '').replace(VARYING, '').replaceAll('><', '>\n<')}`,
  );
}

const TYPES: FieldType[] = [
  'text',
  'hidden',
  'number',
  'boolean',
  'select',
  'multiselect',
  'matrix',
  'ranking',
  'file',
  'calculated',
  'repeat',
];

test.for(TYPES)(
  'a %s field with an inherited name is asked, stored and reported as any other',
  async (type) => {
    expect(await repliesFor(type, '')).toEqual(await repliesFor(type, MARK));
  },
);
