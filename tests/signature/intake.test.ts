import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { runTests } from '../../src/check/run-tests.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { answerTypes } from '../../src/definition/typescript-types.ts';
import { define, startApp } from '../parity/app.ts';
import { JPEG, PDF } from '../uploads/fixture.ts';

const SIGN = '{ key: sign, type: signature, label: Sign, required: true }';
const DRAWING = '100,300 200,100 300,300;150,220 260,220';

async function start(yaml = `editable: true\nfields: [{ key: age, type: number, label: Age }, ${SIGN}]`) {
  const app = await startApp([define('deal', yaml)]);
  const folder = join(app.dir, 'uploads');
  const textOf = async (id: string) => new Response(await app.services.files.open(id)).text();
  return {
    ...app,
    async sign(answers: object, headers?: object) {
      const response = await app.postJson('deal', answers, headers);
      const reply: any = await response.json();
      return { status: response.status, ...reply, answers: reply.id && (await app.answersOf(reply.id)) };
    },
    upload: (name: string, body: Buffer | string) =>
      app.send(`/api/v1/f/deal/upload?field=sign&name=${name}`, { method: 'POST', body: body as BodyInit }),
    /** Read by a strict XML parser, as a viewer reads it. */
    pictureOf: async ({ id }: { id: string }) =>
      new JSDOM(await textOf(id), { contentType: 'image/svg+xml' }).window.document,
    files: () => (existsSync(folder) ? readdirSync(folder).filter((name) => name !== 'unfinished') : []),
  };
}

test.each(['Zoë O’Brien', '山田 太郎', 'محمد بن علي', 'अनिल', 'A & B <b>"c"</b> ]]> &amp;', 'X'])(
  'the typed name %s is the only text of its picture',
  async (name) => {
    const app = await start();
    const { answers } = await app.sign({ sign: ` ${name} ` });
    expect(answers.sign).toMatchObject({ type: 'image/svg+xml', name: `${name.replace('/', '-')}.svg` });
    const picture = await app.pictureOf(answers.sign);
    expect([...picture.querySelectorAll('*')].map(({ tagName }) => tagName)).toEqual(['svg', 'rect', 'text']);
    expect(picture.documentElement.textContent).toBe(name);
  },
);

test('characters that XML cannot hold do not spoil the picture', async () => {
  const app = await start();
  const { answers } = await app.sign({ sign: 'Ann\u0000\nLee\uffff\ud800' });
  expect((await app.pictureOf(answers.sign)).documentElement.textContent).toBe('Ann Lee \ufffd');
});

test('a drawing and a name make one picture, dark on white', async () => {
  const app = await start();
  const { answers } = await app.sign({ sign: { drawing: DRAWING, name: 'Ann' } });
  const picture = await app.pictureOf(answers.sign);
  expect(picture.querySelector('rect')!.getAttribute('fill')).toBe('#fff');
  expect(picture.querySelector('path')!.getAttribute('d')).toMatch(/^M100,300.*M150,220L260,220$/);
  expect(picture.querySelector('text')!.textContent).toBe('Ann');
});

test.each<[unknown, string]>([
  [' ', 'required'],
  [{ drawing: '500,200' }, 'required'],
  [{ drawing: '100,200 104,203;800,300' }, 'required'],
  ['.', 'invalid'],
  ['\u200b', 'invalid'],
  [true, 'invalid'],
  [['Ann', 'Bo'], 'invalid'],
  ['data:image/png;base64,AAAA', 'invalid'],
  [{ drawing: '1,1 900,1"/><g' }, 'invalid'],
  [{ drawing: '1,1 5000,1' }, 'invalid'],
  [{ drawing: '1,1 900,1 '.repeat(5000).trim() }, 'invalid'],
  [{ name: 'a.svg', type: 'image/svg+xml', size: 1 }, 'invalid'],
  [{ id: 'none', name: 'Ann' }, 'invalid'],
  ['00000000-0000-4000-8000-000000000000', 'invalid'],
  ['n'.repeat(121), 'maxLength'],
])('refusal %# leaves no file', async (sign, code) => {
  const app = await start();
  expect(await app.sign({ sign })).toMatchObject({ status: 400, errors: [{ field: 'sign', code }] });
  expect(app.files()).toEqual([]);
});

test('only a stored response leaves a file, and its retry leaves no second one', async () => {
  const app = await start();
  expect((await app.sign({ sign: 'Ann', age: 'old' })).status).toBe(400);
  expect(app.files()).toEqual([]);
  const key = { 'Idempotency-Key': 'one-response-only' };
  const first = await app.sign({ sign: 'Ann' }, key);
  expect(await app.sign({ sign: 'Ann' }, key)).toMatchObject({ status: 200, id: first.id });
  expect((await app.sign({ sign: 'Bo' }, key)).status).toBe(422);
  expect(app.files()).toEqual([first.answers.sign.id]);
});

test('the API takes an uploaded picture, by its id or in the post, and nothing else', async () => {
  const app = await start();
  const { file }: any = await (await app.upload('mine.jpg', JPEG)).json();
  expect((await app.sign({ sign: file.id })).answers.sign).toEqual(file);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"/>';
  for (const [name, content] of [
    ['a.pdf', PDF],
    ['a.png', PDF],
    ['a.svg', svg],
    ['a.png', svg],
  ] as const)
    expect((await app.upload(name, content)).status).toBe(400);

  const post = async (picture: File) => {
    const body = new FormData();
    body.append('sign', picture);
    return (await app.send('/api/v1/f/deal/page', { method: 'POST', body })).json() as any;
  };
  const { id } = await post(new File([JPEG], 'mine.jpg'));
  expect(await app.answersOf(id)).toMatchObject({ sign: { name: 'mine.jpg', type: 'image/jpeg' } });
  expect(await post(new File([PDF], 'a.pdf'))).toMatchObject({ errors: [{ code: 'accept' }] });
});

test('each instance of a repeat has its own, and a hidden one makes no file', async () => {
  const app = await start(`fields:
  - { key: minor, type: boolean, label: Minor }
  - { key: parent, type: signature, label: Parent, when: minor }
  - { key: people, type: repeat, label: People, max: 3, fields: [{ key: sign, type: signature, label: Sign }] }`);
  const { answers } = await app.sign({
    parent: 'Cy',
    people: [{}, { sign: 'Ann' }, { sign: { drawing: DRAWING } }],
  });
  expect(answers).toMatchObject({
    people: [{ sign: { name: 'Ann.svg' } }, { sign: { name: 'signature.svg' } }],
  });
  expect(app.files()).toHaveLength(2);
});

test('a definition cannot sign', () => {
  for (const key of ['default: Ann', 'locked: true', 'autocomplete: name'])
    expect(() => define('deal', `fields: [{ key: sign, type: signature, label: Sign, ${key} }]`)).toThrow(
      'the type `signature` has no key',
    );
});

test('saving for later makes no file', async () => {
  const app = await start(`resume: true\nfields: [${SIGN}]`);
  const init = { method: 'POST', body: new URLSearchParams({ sign: 'Ann' }) };
  expect((await app.send('/api/v1/f/deal/later', init)).status).toBe(201);
  expect(app.files()).toEqual([]);
});

test('a definition’s tests sign with a name, and the published schemas take one', async () => {
  const yaml = `fields: [${SIGN}, { key: place, type: location, label: Place }]
tests:
  - { answers: { sign: Ann, place: '1.5, 2' }, errors: {} }
  - { answers: { place: { lat: 91, lng: 0 } }, errors: { sign: required, place: max } }`;
  expect(runTests(readDefinition(`name: Deal\n${yaml}`, 'deal.yaml'))).toEqual([]);
  const { components }: any = await (await (await start(yaml)).send('/api/v1/openapi.json')).json();
  expect(components.schemas['Answers.deal'].properties).toMatchObject({
    sign: { type: 'string' },
    place: { required: ['lat', 'lng'] },
  });
  expect(answerTypes([define('deal', yaml)])).toMatch(/"name"\?: string.*"lat": number/s);
});
