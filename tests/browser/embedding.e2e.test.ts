import { expect, test } from 'vitest';
import { agent } from '../support/agent.ts';
import {
  REQUIRED_ANSWERS,
  confirmed,
  fillRequired,
  hasFocus,
  press,
  storedFor,
  summary,
  thanked,
} from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage({ webmcp: 'flag' });

const words = async (handle: string) =>
  (await stage.server.submissions(handle)).map(({ answers }) => answers.word);

test('forms on one page keep apart, the same one twice too', async () => {
  const page = await stage.visit('/several');
  const [first, second] = [page.getByTestId('0'), page.getByTestId('2')];
  await press(second);
  expect(await summary(page).count()).toBe(1);
  await summary(second).getByRole('link').click();
  expect(await hasFocus(second.getByLabel('Tea word'))).toBe(true);

  await first.getByLabel('Tea word').fill('first');
  await press(first);
  await thanked(first);
  expect(await page.title()).toBe('Error: Several');

  await second.getByLabel('Tea word').fill('second');
  await press(second);
  await thanked(second);
  expect(await page.title()).toBe('Several');
  expect(await words('tea')).toEqual(expect.arrayContaining(['first', 'second']));
});

test('an embedded form works with scripts off', async () => {
  const page = await stage.visit('/several', { scripts: false });
  await press(page.getByTestId('1'));
  await summary(page).waitFor();
  await fillRequired(page, 'Embedded');
  await press(page);
  await thanked(page);
  expect(await storedFor(stage.server, 'Embedded')).toHaveLength(1);
});

test('with several forms, tools take a form_id', async () => {
  const page = await stage.visit('/several');
  const assistant = await agent(page);
  const ids = async () => (await assistant.call('list_forms')).forms.map((form: any) => form.form_id);
  await expect.poll(ids).toEqual(['tea', 'every', 'tea-2']);
  expect((await assistant.tool('submit_form')).inputSchema.required).toEqual(['form_id']);
  for (const input of [{}, { form_id: 'coffee' }]) {
    const { error } = await assistant.call('submit_form', { word: 'lost', ...input });
    expect(error).toContain('one of: tea, every, tea-2');
  }
  expect(await assistant.call('describe_form', { form_id: 'every' })).toMatchObject({ name: 'Every type' });
  await assistant.call('submit_form', { form_id: 'tea-2', word: 'routed' });
  await thanked(page.getByTestId('2'));
  expect(await page.getByTestId('0').getByLabel('Tea word').inputValue()).toBe('');
  expect(await words('tea')).toContain('routed');
  expect(await words('tea')).not.toContain('lost');
});

test('under the client router, only the current page has tools', async () => {
  const page = await stage.visit('/a');
  const assistant = await agent(page);
  await page.evaluate('window.samePage = true');
  async function go(link: string, keys: string[]) {
    await page.getByRole('link', { name: link }).click();
    const offered = async () =>
      (await assistant.tools()).flatMap(({ inputSchema }) => inputSchema.required ?? []);
    await expect.poll(offered).toEqual(keys);
  }
  await assistant.tool('submit_form');

  await go('To B', ['word']);
  expect(await assistant.call('submit_form', { word: 'crème' })).toMatchObject({ success: true });
  await go('To A', ['who', 'email', 'score']);
  expect(await assistant.names()).toEqual(['describe_form', 'submit_form']);
  await confirmed(page, assistant.call('submit_form', { ...REQUIRED_ANSWERS, who: 'Routed' }));
  await go('To none', []);
  expect(await assistant.names()).toEqual([]);
  await go('To B', ['word']);
  await page.getByLabel('Café word').fill('noir');
  await press(page);
  await thanked(page);

  expect(await page.evaluate('window.samePage')).toBe(true);
  expect(await words('café')).toEqual(['crème', 'noir']);
  expect(await storedFor(stage.server, 'Routed')).toHaveLength(1);
});
