import { Ajv } from 'ajv';
import { beforeAll, describe, expect, test } from 'vitest';
import { startServer, type TestServer } from '../support/server.ts';
import { apiSite, created, intake, MODES, postForm, postJson, problem, stored } from './fixture.ts';

const email = 'ada@example.org';

describe.each(MODES)('under the %s server', (mode) => {
  let server: TestServer;
  const submit = (answers: unknown, headers: Record<string, string>) =>
    postJson(`${server.url}/api/v1/submit`, answers, headers);
  beforeAll(async () => {
    server = await startServer(await apiSite(), { mode });
  });

  test('the key may be in either header or in the path', async () => {
    const response = await submit({ email, about: '', age: null }, { Authorization: 'Bearer signup' });
    expect(response.headers.get('content-type')).toBe('application/json');
    expect(response.headers.get('cache-control')).toBe('no-store');
    expect(await response.clone().json()).toEqual({ ok: true, id: expect.any(String), outcome: 'complete' });
    const ids = [
      await created(response),
      await created(submit({ email }, { 'X-Forma-Key': 'signup' })),
      await created(postJson(intake(server, 'signup', '?channel=agent'), { email })),
    ];
    expect(await stored(server, 'signup', ids)).toEqual(
      ['api', 'api', 'agent'].map((channel, index) => ({
        id: ids[index],
        form: 'signup',
        version: expect.stringMatching(/^[\da-f]{12}$/),
        submittedAt: expect.stringMatching(/^\d{4}-.+Z$/),
        channel,
        locale: 'en',
        status: 'new',
        outcome: 'complete',
        answers: { email },
      })),
    );
  });

  test('the headless route answers in JSON to a client that accepts HTML by default', async () => {
    await created(postForm(`${server.url}/api/v1/submit`, 'note=a', { 'X-Forma-Key': 'note' }));
  });

  test('a missing or unknown key is 401', async () => {
    const missing = await submit({}, {});
    expect(missing.headers.get('www-authenticate')).toBe('Bearer');
    expect((await problem(missing, 401)).error).toContain('missing');
    await problem(submit({}, { Authorization: 'Bearer constructor' }), 401);
    await problem(submit({}, { Authorization: 'Bearer %E0' }), 401);
    await problem(postJson(intake(server, 'nothing'), {}), 401);
    await problem(fetch(`${server.url}/api/v1/form`), 401);
  });

  test('bad answers are 400 with every fault, and nothing is stored', async () => {
    const before = await server.submissions('signup');
    const { error, errors } = await problem(
      postJson(intake(server, 'signup'), { score: 'eleven', typo: 1 }),
      400,
    );
    expect(error).toBe('Some answers are missing or wrong: email, score, typo.');
    expect(errors).toEqual([
      { field: 'email', code: 'required', message: 'Answer “Your email”' },
      { field: 'score', code: 'invalid', message: expect.stringContaining('Score') },
      { field: 'typo', code: 'unknown', message: expect.stringContaining('typo') },
    ]);
    expect(await server.submissions('signup')).toEqual(before);
  });

  test('a wrong method or channel says what is right', async () => {
    const response = await fetch(intake(server, 'note'));
    expect(response.headers.get('allow')).toBe('POST, OPTIONS');
    await problem(response, 405);
    const { error } = await problem(postJson(intake(server, 'note', '?channel=fax'), {}), 400);
    expect(error).toContain('page, agent, api');
  });

  test('the form is described with a schema that ajv can use', async () => {
    const response = await fetch(`${server.url}/api/v1/form`, {
      headers: { Authorization: 'Bearer signup' },
    });
    const form = await response.json();
    expect(form).toMatchObject({
      id: 'signup',
      name: 'Sign up',
      kind: 'survey',
      version: expect.any(String),
    });
    expect(form.fields[0]).toEqual({ key: 'email', type: 'email', label: 'Your email', required: true });
    expect(form.schema.required).toEqual(['email']);
    expect(form.schema.properties).toMatchObject({
      email: { type: 'string', format: 'email', description: 'Your email' },
      score: { type: 'number', minimum: 0, maximum: 10 },
      drinks: { type: 'array', items: { enum: ['Tea', 'Coffee', 'Water'] } },
    });
    const validate = new Ajv({ validateFormats: false }).compile(form.schema);
    expect([validate({ email, role: 'staff' }), validate({ email, role: 'Staff' })]).toEqual([true, false]);
  });

  test('/healthz is 200', async () => {
    expect(await (await fetch(`${server.url}/healthz`)).json()).toEqual({ ok: true });
  });

  test('an Idempotency-Key stores once, and refuses other answers', async () => {
    const key = { 'Idempotency-Key': 'once' };
    const id = await created(postJson(intake(server, 'signup'), { email, age: 3 }, key));
    const again = await postForm(intake(server, 'signup'), `age=3&email=${email}&about=`, {
      'Idempotency-Key': '"once"',
      Accept: '*/*',
    });
    expect([again.status, await again.json()]).toEqual([200, { ok: true, id, outcome: 'complete' }]);
    await problem(postJson(intake(server, 'signup'), { email, age: 4 }, key), 422);
    await created(postJson(intake(server, 'note'), { note: 'another form' }, key));
    await problem(postJson(intake(server, 'note'), {}, { 'Idempotency-Key': 'k'.repeat(256) }), 400);
  });

  test('a refused request does not use up its key', async () => {
    const key = { 'Idempotency-Key': 'mended' };
    await problem(postJson(intake(server, 'signup'), {}, key), 400);
    await created(postJson(intake(server, 'signup'), { email }, key));
  });

  test('racing requests with one key store one submission; without a key, each is stored', async () => {
    const race = (diet: string, headers = {}) =>
      Promise.all(Array.from({ length: 20 }, () => postJson(intake(server, 'meal'), { diet }, headers)));
    const responses = await race('keyed', { 'Idempotency-Key': 'race' });
    await race('plain');
    expect(responses.map(({ status }) => status).sort()).toEqual([...Array(19).fill(200), 201]);
    const [first, ...others] = await server.submissions('meal');
    for (const response of responses) expect((await response.json()).id).toBe(first?.id);
    expect(others.map(({ answers }) => answers.diet)).toEqual(Array(20).fill('plain'));
  });

  test('keys that shadow built-in names work', async () => {
    const { errors } = await problem(postJson(intake(server, 'shadow'), JSON.parse('{"__proto__":{}}')), 400);
    expect(errors.map(({ field }: { field: string }) => field)).toEqual(['constructor', '__proto__']);
    const answers = { constructor: 'a', action: 'b', submit: 'c', version: 'd' };
    await created(postJson(intake(server, 'shadow'), answers));
    await postForm(intake(server, 'shadow'), new URLSearchParams(answers).toString());
    expect((await server.submissions('shadow')).map((row) => row.answers)).toEqual([answers, answers]);
  });

  test('the handle café works in the path, composed or not, and in a header', async () => {
    await created(postJson(intake(server, 'café'), {}));
    await created(postJson(intake(server, 'cafe\u0301'), {}));
    await created(submit({}, { Authorization: 'Bearer caf%C3%A9' }));
    const thanks = (await postForm(intake(server, 'café'), 'note=a')).headers.get('location');
    expect(thanks).toBe('/f/caf%C3%A9/thanks');
    expect((await fetch(server.url + thanks)).status).toBe(200);
    expect(await server.submissions('café')).toHaveLength(4);
  });
});
