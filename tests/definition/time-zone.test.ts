import { expect, test } from 'vitest';
import { NO_TIME_ZONE } from '../../src/definition/expression/time-zone.ts';
import { Ledger } from '../../src/importers/imported.ts';
import { writeDefinition } from '../../src/importers/write.ts';
import { warnings } from './support.ts';

const formWith = (line: string) => `name: T\nfields: [{ key: seen, type: date, label: Seen }]\n${line}\n`;

test.each([
  'checks: [{ assert: seen <= today(), message: No }, { assert: age(seen) < 99, message: No }]',
  'screenOut: [{ when: age(seen) < 18, text: No }]',
  'thanks: [{ when: seen == today(), text: Quick }, { text: Thanks }]',
])('`%s` warns once, unless the form has a zone', (line) => {
  expect(warnings(formWith(line))).toEqual([expect.stringMatching(/^3:\d+ the form has no `timezone`/)]);
  expect(warnings(formWith(`${line}\ntimezone: UTC`))).toEqual([]);
});

test('an age at a given date needs no zone', () => {
  expect(warnings(formWith(`checks: [{ assert: "age(seen, '2030-01-01') > 1", message: No }]`))).toEqual([]);
});

test('an import says so in its report and in the file', () => {
  const ledger = new Ledger();
  const form = { name: 'T', fields: [{ key: 'day', type: 'calculated', value: 'today()' }] };
  const { text } = writeDefinition({ form, ledger, source: { questions: 1, conditions: 0 } });
  expect(ledger.losses).toMatchObject([{ effect: 'behaviour', cause: NO_TIME_ZONE }]);
  expect(text).toContain('no `timezone`');
});
