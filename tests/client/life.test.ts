import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { issueKeys } from '../../src/accounts/form-keys.ts';
import { createClient } from '../../src/client/index.ts';
import { answerTypes } from '../../src/definition/typescript-types.ts';
import { llmsText } from '../../src/discovery/llms.ts';
import { define, startApp } from '../parity/app.ts';

const SIGN_UP = `waitlist: true
editable: true
resume: true
fields:
  - { key: name, type: text, label: Name, required: true }
  - { key: slot, type: select, label: When, options: [{ value: am, capacity: 1 }, pm] }`;

const PAGES = `pages:
  - key: one
    fields: [{ key: age, type: number, label: Age, required: true }, { key: arm, type: assign, options: [a, b] }]
  - { key: two, fields: [{ key: tea, type: select, label: Tea, required: true, options: [x, y], shuffle: true }] }`;

const study = define(
  'study',
  `screenOut: [{ when: age < 4242, text: Too young }]\nquotas: [{ key: elders, when: age > 9191, limit: 7373 }]\n${PAGES}`,
);
const keyed = define('keyed', `access: key\n${SIGN_UP}`);
const app = await startApp([define('café', SIGN_UP), keyed, study, define('twin', PAGES)]);

const documentText = await (await app.send('/api/v1/openapi.json')).text();
const validator = new Validator();
const validity = await validator.validate(JSON.parse(documentText));
const { paths } = validator.resolveRefs() as any;
const ajv = new Ajv2020({ validateFormats: false });

/** Each call, with its query and its reply, must be one that the OpenAPI document describes. */
async function documented(address: string, init: RequestInit) {
  const { pathname, search, searchParams } = new URL(address);
  const response = await app.send(pathname + search, init);
  const path = pathname.replace(/(?<=responses\/).*/, '{edit}');
  const { parameters = [], responses } = paths[path][(init.method ?? 'get').toLowerCase()];
  expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining([...searchParams.keys()]));
  const { schema } = responses[response.status].content[response.headers.get('content-type')!];
  expect(ajv.validate(schema, await response.clone().json()), ajv.errorsText()).toBe(true);
  return response;
}

const clientOf = (key: string, fetch: any = documented) =>
  createClient({ url: 'http://localhost', key, fetch, retries: 0 });

test('signs up, waits, reads, changes and cancels', async () => {
  const client = clientOf('café');
  const first = await client.submit({ name: 'A', slot: 'am' });
  const second = await client.submit({ name: 'B', slot: 'am' });
  expect([first, second]).toMatchObject([{ outcome: 'complete' }, { outcome: 'waiting', position: 1 }]);
  expect(await client.status()).toMatchObject({ open: true, places: { options: [{ left: 0, waiting: 1 }] } });

  const { answers, revision } = await client.read(second.edit!);
  expect(await client.change(second.edit!, { ...answers, name: 'C' }, { revision })).toMatchObject({
    id: second.id,
  });
  await expect(client.change(second.edit!, { name: 'D' }, { revision })).rejects.toMatchObject({
    status: 412,
  });
  await expect(client.change(second.edit!, {})).rejects.toMatchObject({ errors: [{ field: 'name' }] });
  expect(await client.cancel(first.edit!)).toMatchObject({ outcome: 'cancelled' });
  expect(await client.read(second.edit!)).toMatchObject({ outcome: 'complete', answers: { name: 'C' } });
  await expect(client.read('../form')).rejects.toMatchObject({ status: 404 });
});

test('saves answers for later, until they are sent', async () => {
  const client = clientOf('café');
  const { resume } = await client.save({ slot: 'pm' });
  const { answers } = await client.restore(resume);
  const { id } = await client.submit({ ...answers, name: 'E' }, { resume });
  expect(await app.answersOf(id)).toEqual({ name: 'E', slot: 'pm' });
  await expect(client.restore(resume)).rejects.toMatchObject({ status: 410 });
});

test('an issued key gets the places that its form’s handle does not', async () => {
  const [{ secret }] = await issueKeys(app.services.store.db, 'keyed', 'key', ['App']);
  const direct = (address: string, init: RequestInit) =>
    app.send(address.replace('http://localhost', ''), init);
  expect(await clientOf(secret, direct).status()).toMatchObject({
    open: true,
    places: { options: [{ left: 1 }] },
  });
  expect(await clientOf('keyed', direct).status()).toEqual({ open: false, closed: expect.any(String) });
});

test('starts a study, turns its pages and keeps what was assigned', async () => {
  const client = clientOf('study');
  const { start, seed, order, answers: assigned } = await client.start();
  expect(await client.start({ start })).toMatchObject({ start, answers: assigned });
  expect(await client.turn({ age: 5000 }, { start, page: 'two' })).toBeUndefined();
  const receipt = await client.submit({ age: 5000, tea: 'x' }, { start, seed });
  expect(receipt).toMatchObject({ outcome: 'complete', assigned });
  expect(await app.services.store.getSubmission(receipt.id)).toMatchObject({
    order,
    duration: expect.any(Number),
  });

  const young = await client.start();
  expect(await client.turn({ age: 1 }, { start: young.start, page: 'two' })).toMatchObject({
    outcome: 'screened',
  });
  expect(answerTypes([study])).toContain('interface FormAssigned {\n  "study": {\n    "arm": "a" | "b";');
});

test('nothing that is published tells a form with a screener and a quota from one without', async () => {
  expect(validity).toEqual({ valid: true });
  const client = clientOf('study');
  const llms = llmsText(app.services)!;
  const published = [
    documentText,
    llms,
    answerTypes([study]),
    JSON.stringify([await client.form(), await client.status()]),
  ];
  expect(published.join().replaceAll(study.version, '')).not.toMatch(/\b(4242|9191|7373)\b|elders|Too young/);
  const about = (handle: string) =>
    JSON.stringify([
      Object.entries(paths).filter(([path]) => path.includes(`/${handle}/`)),
      llms.split('\n').filter((line) => line.includes(`/${handle})`)),
    ]).replaceAll(handle, '');
  expect(about('study')).toContain('/turn');
  expect(about('study')).toBe(about('twin'));
  expect(llms).toMatch(/Places are limited: \[what is left\]\(\S+status\)\. It has a waiting list/);
});
