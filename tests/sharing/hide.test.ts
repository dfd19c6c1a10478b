import { expect, test } from 'vitest';
import { computeShared } from '../../src/results/sharing/compute.ts';
import { poll, storeOf, times } from '../figures/support.ts';
import { sqliteUrl } from '../store/fixtures.ts';

async function pollOf(...versions: ReturnType<typeof poll>[]) {
  const { store, form, add } = await storeOf(sqliteUrl(), ...versions);
  async function shared(choices = {}): Promise<any[]> {
    const view = { filter: {}, show: [], omit: [], version: form.definition.version, ...choices };
    return (await computeShared(store, form, view)).summary!.questions;
  }
  return { add, shared, keys: async (choices = {}) => (await shared(choices)).map(({ key }) => key) };
}

const PETS = poll(
  'key: guests, type: repeat, label: Guests, fields: [{ key: pets, type: repeat, label: Pets, fields: [{ key: bites, type: boolean, label: Bites }] }]',
);
const withPets = (pets: number) => ({ guests: [{ pets: times(pets, { bites: true }) }] });

test('a repeat within a repeat that one person filled is not shown', async () => {
  const { add, keys } = await pollOf(PETS);
  await add([withPets(6), ...times(5, { guests: [{}] })]);
  expect(await keys()).toEqual(['guests']);
  await add(times(4, withPets(1)));
  expect(await keys()).toEqual(['guests', 'guests.pets', 'guests.pets.bites']);
});

test('a repeat within a repeat takes its questions with it', async () => {
  const { add, keys } = await pollOf(PETS);
  await add(times(5, withPets(1)));
  expect(await keys({ omit: ['guests.pets'] })).toEqual(['guests']);
});

test('an option that few were offered has no bar, in the whole or in a group', async () => {
  const menu = (options: string) =>
    poll(
      'key: lead, type: boolean, label: Lead',
      `key: menu, type: select, label: Menu, options: [${options}]`,
    );
  const old = menu('fish, beef');
  const { add, shared } = await pollOf(old, menu('fish, beef, vegan'));
  const eating = (dish: string, lead: boolean, people: number) => times(people, { menu: dish, lead });
  await add([...eating('fish', true, 6), ...eating('beef', false, 6)], { version: old.version });
  await add(eating('vegan', true, 2));
  expect((await shared())[1]).toMatchObject({ bars: [{ value: 'fish' }, { value: 'beef' }], omitted: 1 });
  await add(eating('vegan', false, 5));
  const [, question] = await shared({ by: 'lead' });
  expect(question.bars[2]).toMatchObject({ value: 'vegan', offered: 7, percent: 100 });
  expect(question.groups).toBeUndefined();
});
