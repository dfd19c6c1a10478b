import { expect, test } from 'vitest';
import { agent } from '../support/agent.ts';
import {
  ANSWERS,
  INTAKE,
  REQUIRED_ANSWERS,
  choice,
  confirmed,
  expectEverythingShown,
  fillRequired,
  loseNextResponse,
  press,
  storedFor,
  summary,
  thanked,
} from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage({ webmcp: 'flag' });

async function visit() {
  const page = await stage.visit('/f/every');
  return { page, assistant: await agent(page) };
}

test('offers two tools, with hints and the API’s schema less its consent', async () => {
  const { assistant } = await visit();
  const submit = await assistant.tool('submit_form');
  expect(await assistant.names()).toEqual(['describe_form', 'submit_form']);
  expect(submit.annotations).toMatchObject({ consequential: true, readOnly: false });
  expect((await assistant.tool('describe_form')).annotations).toMatchObject({ readOnly: true });
  expect(submit.inputSchema).toMatchObject({
    required: ['who', 'email', 'score'],
    properties: {
      email: { type: 'string', format: 'email', description: 'Your email' },
      score: { type: 'number', minimum: 1, maximum: 7 },
      diet: { type: 'array', items: { enum: ['Vegan', 'Halal', '01'] } },
    },
  });
  const response = await fetch(`${stage.server.url}/api/v1/form`, { headers: { 'X-Forma-Key': 'every' } });
  const { name, kind, fields, schema } = await response.json();
  delete schema.properties.terms;
  expect(submit.inputSchema).toEqual({ ...schema, required: ['who', 'email', 'score'] });
  expect(await assistant.call('describe_form')).toMatchObject({ success: true, name, kind, fields });
});

test('fills the visible controls, shows errors on the page, and takes a correction', async () => {
  const { page, assistant } = await visit();
  await page.getByLabel('I accept the terms').check();
  expect(await assistant.call('submit_form', { ...ANSWERS, who: 'Agent', email: 'zoe@' })).toMatchObject({
    success: false,
    errors: [{ field: 'email', code: 'invalid' }],
  });
  await expectEverythingShown(page, { 'Your name': 'Agent', 'Your email': 'zoe@', Guests: '1234' });
  expect(await summary(page).innerText()).toContain('Enter an email address');

  const { id } = await confirmed(page, assistant.call('submit_form', { email: ANSWERS.email }));
  await thanked(page);
  expect(await storedFor(stage.server, 'Agent')).toMatchObject([{ id, channel: 'agent', answers: ANSWERS }]);
});

test('lays its arguments over what the person typed, and null clears', async () => {
  const { page, assistant } = await visit();
  await fillRequired(page, 'Together');
  await choice(page, 'Your job', 'Student').check();
  await confirmed(page, assistant.call('submit_form', { guests: 2, job: null }));
  const [stored] = await storedFor(stage.server, 'Together');
  expect(stored!.answers).toEqual({ ...REQUIRED_ANSWERS, who: 'Together', guests: 2 });
});

test('does not trust its input, and a bad value does not erase the person’s choice', async () => {
  const { page, assistant } = await visit();
  await fillRequired(page, 'Careless');
  const { success, errors } = await assistant.call('submit_form', {
    score: 'eleven',
    typo: 1,
    job: ['boss'],
  });
  expect(success).toBe(false);
  expect(errors).toMatchObject([
    { field: 'score', code: 'invalid' },
    { field: 'job', options: ['Student', 'staff'] },
    { field: 'typo', code: 'unknown' },
  ]);
  expect(await summary(page).getByRole('listitem').count()).toBe(3);
  expect(await choice(page, 'The talks', '6').isChecked()).toBe(true);
  expect(await storedFor(stage.server, 'Careless')).toEqual([]);
});

test('overlapping calls and a retry after a lost response store one', async () => {
  const { page, assistant } = await visit();
  const input = { ...REQUIRED_ANSWERS, who: 'Eager' };
  await loseNextResponse(page);
  expect(await confirmed(page, assistant.call('submit_form', input))).toMatchObject({ success: false });
  const results = await confirmed(page, Promise.all([1, 2].map(() => assistant.call('submit_form', input))));
  const stored = await storedFor(stage.server, 'Eager');
  expect(stored).toHaveLength(1);
  expect(results).toEqual([1, 2].map(() => ({ success: true, id: stored[0]!.id, outcome: 'complete' })));
  for (const change of [{ guests: 1 }, { guests: 'many' }, { typo: 1 }]) {
    expect((await assistant.call('submit_form', change)).error).toContain('already submitted');
  }
});

test('a call during the person’s own submit does not claim that its answers were stored', async () => {
  const { page, assistant } = await visit();
  const held = Promise.withResolvers<undefined>();
  await page.route(INTAKE, (route) => held.promise.then(() => route.continue()));
  await fillRequired(page, 'Racing');
  await press(page);
  const call = await assistant.start('submit_form', { guests: 9 });
  await page.getByRole('button', { name: 'Sending' }).waitFor();
  held.resolve(undefined);
  expect((await call.response).output).toMatchObject({ success: false });
  expect(await storedFor(stage.server, 'Racing')).toHaveLength(1);
});

test('cancellation reaches the fetch, and the form stays usable', async () => {
  const { page, assistant } = await visit();
  const posted = Promise.withResolvers<undefined>();
  await page.route(INTAKE, () => posted.resolve(undefined));
  const call = await assistant.start('submit_form', { ...REQUIRED_ANSWERS, who: 'Cancelled' });
  await confirmed(page, posted.promise);
  const [request] = await Promise.all([page.waitForEvent('requestfailed'), call.cancel()]);
  expect(request.failure()!.errorText).toBe('net::ERR_ABORTED');
  expect((await call.response).status).toBe('Canceled');

  await page.unrouteAll();
  await press(page, 'Try again');
  await thanked(page);
  expect(await storedFor(stage.server, 'Cancelled')).toHaveLength(1);
});
