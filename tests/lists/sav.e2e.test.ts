import { expect, test } from 'vitest';
import { exportSav } from '../../src/results/export/sav/sav.ts';
import { storeOf } from '../figures/support.ts';
import { sqliteUrl } from '../store/fixtures.ts';
import { inPspp } from '../support/outside-readers.ts';
import { defined } from './support.ts';

test('PSPP reads the labels of a list’s values, short and long', async () => {
  const question = (key: string) =>
    `{ key: ${key}, type: select, label: Town, optionsFrom: { file: t.csv, value: ${key}, label: name } }`;
  const longest = 'x'.repeat(280);
  const { definition, contents } = defined(`fields: [${['short', 'long', 'longest'].map(question).join()}]`, {
    't.csv': `short,long,longest,name\n01,CH-ZÜ-000001,${longest},Zürich\n2,CH-2,y,Genève\n3,CH-3,z,Unchosen`,
  });
  const { store, form, add } = await storeOf(sqliteUrl(), definition);
  await store.saveVersions([definition], contents);
  const answers = [
    { short: '01', long: 'CH-ZÜ-000001', longest },
    { short: '2', long: 'CH-2', longest: 'y' },
  ];
  await add([...answers, {}]);
  const chunks = await Array.fromAsync(exportSav({ store, form: form.id, filter: {} } as never));
  const { values, labels, output } = await inPspp(Buffer.concat(chunks as Uint8Array[]));
  expect(values!.slice(0, 2)).toMatchObject(answers);
  expect(labels!.slice(0, 2)).toMatchObject(
    ['Zürich', 'Genève'].map((name) => ({ short: name, long: name, longest: name })),
  );
  expect(output).not.toMatch(/Unchosen|warning/);
});
