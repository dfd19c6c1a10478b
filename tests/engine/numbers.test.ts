import { expect, test } from 'vitest';
import { outcome } from './helper.ts';

test.each([
  ['en', '42', 42],
  ['en', ' +42 ', 42],
  ['en', '0', 0],
  ['en', '007', 7],
  ['en', '-3', -3],
  ['en', '−3', -3],
  ['en', '.5', 0.5],
  ['en', '5.', 5],
  ['en', '1e3', 1000],
  ['en', '1.234', 1.234],
  ['en', '1,234', 1234],
  ['en', '1,234,567.5', 1234567.5],
  ['en', '12,34,567', 1234567],
  ['en', '1 234', 1234],
  ['en', '１２３．５', 123.5],
  ['de', '2,5', 2.5],
  ['de', '2.5', 2.5],
  ['de', '0.500', 0.5],
  ['de', '1.234', 1234],
  ['de', '1,234', 1.234],
  ['de', '1.234,5', 1234.5],
  ['de-CH', '1’234.5', 1234.5],
  ['fr', '1\u202f234,5', 1234.5],
  ['fr', '1\u00a0234', 1234],
  ['ar', '٤٢', 42],
  ['ar', '\u061c-١٬٢٣٤٫٥', -1234.5],
  ['fa', '۴۲', 42],
  ['hi', '४२', 42],
  ['bn', '৪২', 42],
  ['th', '๔๒', 42],
])('in %s, %j is %d', (locale, typed, expected) => {
  expect(outcome('number', typed, locale)).toBe(expected);
});

test.each([
  ...['1,23', '2,5', '0,500', '1,2345', '1.234,5', '1 234,567', '1 2', '1.2.3'].map((typed) => ['en', typed]),
  ...['10²', '1½', '5 kg', '$5', '0x10', '-', 'Infinity', 'NaN', '1e999'].map((typed) => ['en', typed]),
  ...['1,234.5', '1,2,3', '1 234.567'].map((typed) => ['de', typed]),
])('in %s, %j is refused rather than guessed at', (locale, typed) => {
  expect(outcome('number', typed, locale)).toEqual({ fault: 'invalid' });
});

test.each([
  ['step: 0.1', 0.3],
  ['step: 0.1', 0.1 + 0.2],
  ['step: 0.01', 19.99],
  ['step: 0.01', 1234567890.11],
  ['step: 0.01', 9876543210.13],
  ['step: 0.01, min: -1000000', 0.07],
  ['step: 2, min: 1', 5],
  ['step: 5', -15],
  ['min: 0, max: 0', 0],
])('with %s, %d is taken', (keys, value) => {
  expect(outcome(`number, ${keys}`, value)).toBe(value);
});

test.each([
  ['number, step: 2, min: 1', 4, 'step'],
  ['number, step: 1', 1.0000001, 'step'],
  ['number, step: 1000000', 1000001, 'step'],
  ['number, min: 0', '-1', 'min'],
  ['number, max: 0', 0.1, 'max'],
  ['number', true, 'invalid'],
  ['number', [1], 'invalid'],
  ['scale, min: 1, max: 7', 8, 'max'],
  ['scale', 2.5, 'invalid'],
  ['satisfaction', 0, 'min'],
  ['satisfaction', '6', 'max'],
  ['nps', 11, 'max'],
  ['nps', 'eleven', 'invalid'],
])('%s refuses %j as %s', (keys, raw, fault) => {
  expect(outcome(keys, raw)).toEqual({ fault });
});
