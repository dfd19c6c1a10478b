import { expect, test } from 'vitest';
import { judge } from '../../src/engine/judge.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { define } from '../parity/app.ts';

const form = define(
  'dotted',
  'locales: [en, de]\nfields: [{ key: day, type: date, label: Day }, { key: at, type: datetime, label: At }]',
);

test.each([
  ['de', '10.07.2027', '2027-07-10'],
  ['de', ' 1. 7. 2027 ', '2027-07-01'],
  ['de', '2027. 7. 10.', '2027-07-10'],
  ['en', '27.03.2030', '2030-03-27'],
  ['en', '07.07.2027', '2027-07-07'],
  ['en', '10.07.2027', undefined],
  ['de', '10/07/2027', undefined],
  ['de', '10.07.27', undefined],
  ['de', '30.02.2027', undefined],
  ['de', '07.27.2027', undefined],
])('in %s the server reads %s as %s', (locale, typed, day) => {
  const { answers, faults } = judge(SERVER_ENGINE, localise(form, locale), {
    day: typed,
    at: `${typed.trim()} 9:05`,
  });
  expect([answers.day, answers.at, faults.length]).toEqual(
    day ? [day, `${day}T09:05`, 0] : [undefined, undefined, 2],
  );
});
