import { expect, test } from 'vitest';
import { agent } from '../support/agent.ts';
import { problems, storedFor, thanked } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage({ webmcp: 'flag' });

const GUESTS = [
  { name: 'Ana', meal: 'Fish', sauce: 'Green', bags: [{ kilos: 7.5 }] },
  { name: 'Bo', meal: 'Beans' },
];

test('an agent learns what depends on what, and submits every page in one call', async () => {
  const page = await stage.visit('/f/trip?source=poster');
  const assistant = await agent(page);
  const { fields } = await assistant.call('describe_form');
  expect(fields.find(({ key }: { key: string }) => key === 'guests')).toMatchObject({
    page: 'page2',
    when: 'company',
    dependsOn: ['company'],
    fields: [{ key: 'name' }, { key: 'meal' }, { when: "meal == 'Fish'" }, { type: 'repeat' }],
  });
  expect((await assistant.tool('submit_form')).inputSchema.required).toEqual(['who', 'company', 'town']);

  const answers = { who: 'One call', company: true, guests: GUESTS, town: 'Porto' };
  const { id } = await assistant.call('submit_form', answers);
  await thanked(page);
  const [stored] = await storedFor(stage.server, 'One call', 'trip');
  expect(stored).toMatchObject({ id, channel: 'agent' });
  expect(stored!.answers).toEqual({ ...answers, source: 'poster', seats: 3 });
});

test('an agent hears of the faults on all pages, and the person sees the first page that has one', async () => {
  const page = await stage.visit('/f/trip');
  const assistant = await agent(page);
  const guests = [GUESTS[0], { meal: 'Beans', typo: 1 }];
  const { errors } = await assistant.call('submit_form', { who: 'Twice', company: true, guests });
  expect(errors.map(({ field }: { field: string }) => field)).toEqual([
    'guests[1].name',
    'town',
    'guests[1].typo',
  ]);
  expect(await problems(page)()).toContain('Guest 2: Answer “Name”');
  expect(await page.getByRole('textbox', { name: 'Kilos' }).inputValue()).toBe('7.5');

  await assistant.call('submit_form', { guests: [{}, { name: 'Bo' }], town: 'Faro' });
  expect((await storedFor(stage.server, 'Twice', 'trip'))[0]!.answers.guests).toEqual(GUESTS);
});
