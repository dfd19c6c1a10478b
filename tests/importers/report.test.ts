import { expect, test } from 'vitest';
import { groupsIn } from '../../src/importers/comments.ts';
import { behaviour, content, cosmetic, Ledger, type YamlMap } from '../../src/importers/imported.ts';
import { carriedLine, groupByCause, reportLines, type Group } from '../../src/importers/report.ts';
import { writeDefinition } from '../../src/importers/write.ts';

/** Writes a form of text questions, after `each` has told the ledger of their losses. */
function written(length: number, each: (ledger: Ledger, field: YamlMap, index: number) => void) {
  const ledger = new Ledger();
  const fields: YamlMap[] = Array.from({ length }, (_, index) =>
    ledger.track({ key: `q${index}`, type: 'text', label: 'Q' }, `survey, row ${index + 2}`),
  );
  fields.forEach((field, index) => each(ledger, field, index));
  const form = { name: 'Trial', description: '# Behaviour: a heading | of a text\n\nMore', fields };
  const result = writeDefinition({ form, ledger, source: { questions: length, conditions: 0 } });
  return { ...result, groups: groupByCause(ledger.losses) };
}

const outline = (groups: Group[]) => groups.map(({ effect, cause, total }) => [effect, cause, total]);

test('two extra columns on every row are two causes and two comments, after what changes behaviour', () => {
  const { text, groups } = written(350, (ledger, field, index) => {
    for (const name of ['notes', 'owner']) ledger.lose(field, cosmetic(`the column ${name} was left out`));
    if (index === 9) ledger.lose(field, content('a picture was left out', 'a | b.png'));
    if (index % 100 === 0) ledger.lose(field, behaviour('a condition was left out', `rule ${index}`));
  });
  expect(reportLines(groups)).toEqual([
    'Changes what is shown, calculated, refused or stored:',
    '     4  A condition was left out',
    '        survey, row 2; survey, row 102; survey, row 202; …',
    'Changes a text, a picture or a name:',
    '     1  A picture was left out',
    '        survey, row 11: a | b.png',
    'Changes only the look, or was not in use:',
    '   350  The column notes was left out',
    '        survey, row 2; survey, row 3; survey, row 4; …',
    '   350  The column owner was left out',
    '        survey, row 2; survey, row 3; survey, row 4; …',
    'Pass --all for every place, with its details.',
  ]);
  expect(text.match(/the column/g)).toHaveLength(2);
  expect(text).toMatch(/survey, row 302 \| rule 300\n.*key: q300/);
  expect(outline(groupsIn(text))).toEqual(outline(groups));
  expect(groupsIn(text)[1]!.findings).toMatchObject([{ place: 'survey, row 11', detail: 'a | b.png' }]);
});

test('any number of causes fits a screen, and the whole list has each', () => {
  const { text, groups } = written(300, (ledger, field, index) => {
    const change = [behaviour, content, cosmetic][index % 3]!;
    ledger.lose(field, change(`cause ${index} | ${'long '.repeat(40)}`, `detail ${index}\n\u001b[2J`));
  });
  const brief = reportLines(groups);
  expect(brief.length).toBeLessThan(36);
  expect(Math.max(...brief.map((line) => line.length))).toBeLessThanOrEqual(120);
  expect(brief).toContain('    86  From 86 causes that are not listed here');
  expect(reportLines(groups, true).filter((line) => /: detail \d+ \[2J$/.test(line))).toHaveLength(300);
  expect(outline(groupsIn(text))).toEqual(outline(groups));
});

test('a rule that a repair takes away is not counted as carried over', () => {
  const { carried, source } = written(4, (ledger, field, index) => {
    if (index > 0) Object.assign(field, { type: 'calculated', value: index === 1 ? 'nope(1)' : '1 + 1' });
    ledger.countRule('calculations', index > 0 ? [[field, 'value']] : undefined);
  });
  expect(carriedLine(carried, source)).toBe(
    'Carried over 3 of 4 questions and 0 of 0 conditions, and 2 of 4 calculations.',
  );
});

test('the comments of a draft that an earlier version imported are still a report', () => {
  const text = '# pages[0].elements[1] (a: b): no equivalent for x\nname: A\n';
  expect(groupsIn(text)).toMatchObject([
    { cause: 'no equivalent for x', findings: [{ place: 'pages[0].elements[1] (a: b)' }] },
  ]);
});
