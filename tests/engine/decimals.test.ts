import DecimalJs from 'decimal.js';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bareScope } from '../../src/engine/bare-scope.ts';
import * as operators from '../../src/engine/operators.ts';
import { judgeOlderRow } from '../../src/engine/recall.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { form, localisedForm } from './helper.ts';

const Exact = DecimalJs.clone({ precision: 2000, rounding: DecimalJs.ROUND_HALF_UP });
const RUNS = { seed: 16, numRuns: 3000 };

function expected(result: DecimalJs): number | undefined {
  const number = result.toSignificantDigits(15).toNumber();
  return Number.isFinite(number) ? number + 0 : undefined;
}

const run = (name: keyof typeof operators, ...args: unknown[]) => operators[name](args, bareScope({}));

const typed = fc
  .tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.nat(6))
  .map(([digits, decimals]) => Number(`${digits}e-${decimals}`));
const small = fc.integer({ min: -400, max: 400 }).map((eighths) => eighths / 8);
const number = fc.oneof(typed, typed, small, fc.double({ noNaN: true, noDefaultInfinity: true }));

test.each([
  ['add', 'plus'],
  ['subtract', 'minus'],
  ['multiply', 'times'],
  ['divide', 'dividedBy'],
  ['mod', 'modulo'],
] as const)('%s equals a decimal library', (ours, theirs) => {
  const property = fc.property(number, number, (a, b) => {
    expect(run(ours, a, b)).toBe(expected(new Exact(a)[theirs](b)));
  });
  fc.assert(property, { ...RUNS, numRuns: theirs === 'dividedBy' ? 1000 : RUNS.numRuns });
});

test('rounding and comparison equal a decimal library', () => {
  const property = fc.property(number, number, fc.integer({ min: -4, max: 8 }), (a, b, decimals) => {
    const exact = new Exact(a);
    expect(run('round', a, decimals)).toBe(expected(exact.toNearest(`1e${-decimals}`)));
    expect(run('floor', a)).toBe(expected(exact.floor()));
    expect(run('ceil', a)).toBe(expected(exact.ceil()));
    expect(run('abs', a)).toBe(expected(exact.abs()));
    expect([run('lt', a, b), run('eq', a, b)]).toEqual([exact.lt(b), exact.eq(b)]);
  });
  fc.assert(property, RUNS);
});

test('totals, means and whole powers equal a decimal library', () => {
  const lists = fc.array(typed, { minLength: 1, maxLength: 30 });
  const property = fc.property(lists, fc.integer({ min: -20, max: 40 }), (numbers, power) => {
    const total = Exact.sum(...numbers);
    expect(run('sum', numbers)).toBe(expected(total));
    expect(run('mean', numbers)).toBe(expected(total.dividedBy(numbers.length)));
    expect(run('pow', numbers[0], power)).toBe(expected(new Exact(numbers[0]!).pow(power)));
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});

const MONEY = '{ key: paid, type: number, label: Paid }, { key: price, type: number, label: Price }';

test('a check of the change takes each of 100 right answers, in the page and on the server', () => {
  const { onServer, onIsland } = form(
    `[${MONEY}, { key: change, type: number, label: Change }]\nchecks: [{ assert: change == paid - price, message: No }]`,
  );
  for (let cents = 1; cents <= 100; cents++) {
    const input = { paid: '20', price: ((2000 - cents) / 100).toFixed(2), change: (cents / 100).toFixed(2) };
    expect([onServer(input).faults, onIsland(input).faults]).toEqual([[], []]);
  }
  expect(onServer({ paid: 20, price: 19.99, change: 0.02 }).faults).toHaveLength(1);
});

test('a row with no record is read by the arithmetic that its person met', () => {
  const fields = `[${MONEY}, { key: why, type: text, label: Why, when: paid - price == 0.01 }]`;
  const row = { answers: { paid: 20, price: 19.99 }, submittedAt: '2026-01-01T00:00:00Z' };
  expect(judgeOlderRow(SERVER_ENGINE, localisedForm(fields), row)).toBe('why');
  expect(form(fields).onServer({ ...row.answers, why: 'x' }).answers.why).toBe('x');
});
