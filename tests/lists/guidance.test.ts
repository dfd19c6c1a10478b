import { expect, test } from 'vitest';
import { stringify } from '../../src/markup/stringify.ts';
import { comparisonsFor } from '../../src/results/where/comparisons.ts';
import { questionsOf } from '../../src/results/where/questions.ts';
import { mostChosen } from '../../src/studio/filters/answered.ts';
import { questionMenus } from '../../src/studio/filters/condition-menus.ts';
import { foldMenus } from '../../src/studio/filters/typed.ts';
import { storeOf } from '../figures/support.ts';
import { sqliteUrl } from '../store/fixtures.ts';
import { defined, REGION, serve, town } from './support.ts';

const FORM = `fields: [${REGION}, ${town()}]`;

function asked(csv?: string) {
  const { definition, contents } = defined(FORM, csv ? { 'towns.csv': csv } : undefined);
  const questions = questionsOf([definition]);
  return { definition, contents, questions, question: questions.get('town')! };
}

test('a filter compares a list by size only where its labels are numbers', () => {
  const names = (csv?: string) => comparisonsFor(asked(csv).question).map(({ name }) => name);
  expect(names()).toEqual(['is', 'not', 'answered', 'unanswered']);
  expect(names('code,name,region\n1990,1990,north\n1991,1991,south')).toContain('most');
});

test('a filter takes a label, and names the options near any other text', () => {
  const { questions } = asked();
  const typed = (text: string) =>
    foldMenus({ 'c.question': 'town', 'c.for': 'town', 'c.comparison': 'is', 'c.value': text }, questions);
  expect(typed('geneva').where).toBe("town == '0102'");
  expect(typed('Gen').unlisted).toContain('Did you mean “Geneva”?');
  expect(typed('Springfield').unlisted).toContain('“Springfield (0103)” or “Springfield (0201)”');
});

test('a short list is a dropdown, and a long one offers what people chose', async () => {
  const short = asked('code,name,region\n1,Aby,north\n2,Bex,south');
  expect(stringify(questionMenus({ question: short.question, values: [] }))).toMatch(
    /<option value="?2"?>Bex/,
  );
  const { definition, contents, question } = asked();
  const { store, form, add } = await storeOf(sqliteUrl(), definition);
  await store.saveVersions([definition], contents);
  await add([{ area: 'south', town: '0201' }]);
  const common = await mostChosen({ services: { store }, form, request: {} } as never, question);
  const html = stringify(questionMenus({ question, values: ['0102'] }, undefined, common));
  expect(html).toMatch(/value="?Geneva.*<datalist.*Springfield \(0201\)/);
});

test('a search and an error say when an earlier answer is the cause', async () => {
  const app = await serve(FORM);
  const notice = '“Geneva” belongs to another answer to “Region”';
  expect(await app.search('field=town&q=gen&match.region=')).toMatchObject({
    notice: 'Answer “Region” first',
  });
  expect(await app.search('field=town&q=geneva&match.region=south')).toMatchObject({ notice });
  expect(await app.search('field=town&q=oslo&match.region=south')).toMatchObject({ notice: 'No matches' });
  const [fault] = await app.submit({ area: 'south', town: '0102' });
  expect([fault.notice, fault.suggestions[0].label]).toEqual([notice, 'Springfield']);
});
