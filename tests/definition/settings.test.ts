import { expect, test } from 'vitest';
import { clean, faults, settings } from './support.ts';

// prettier-ignore
test.each([
  ['opens: 2027-03-01\ncloses: 2027-03-01', { opens: '2027-03-01T00:00:00.000Z', closes: '2027-03-02T00:00:00.000Z' }],
  ['closes: 2027-03-01\ntimezone: pacific/auckland', { closes: '2027-03-01T11:00:00.000Z', timezone: 'Pacific/Auckland' }],
  ['closes: 2027-03-14\ntimezone: America/New York', { closes: '2027-03-15T04:00:00.000Z' }],
  ['opens: 2027/7/1 9:00\ntimezone: Europe/Lisbon', { opens: '2027-07-01T08:00:00.000Z' }],
  ['opens: 2027-07-01T09:00:30+05:30\ntimezone: Europe/Lisbon', { opens: '2027-07-01T03:30:30.000Z' }],
  ['closes: 2027-07-01t09:00:00.000z', { closes: '2027-07-01T09:00:00.000Z' }],
  ['limit: 30\nreview: yes\ndrafts: off', { limit: 30, review: true, drafts: false }],
  ['thanks: { redirect: /done }', { thanks: [{ redirect: '/done' }] }],
  [`thanks:\n- { when: answered(a), redirect: "https://example.com/?a={{ a }}" }\n- Bye`, { thanks: [{ when: { source: 'answered(a)' }, redirect: 'https://example.com/?a={{ a }}' }, { text: 'Bye' }] }],
])('reads %j', (keys, expected) => {
  expect(clean(settings(keys))).toMatchObject(expected);
});

test('settings at their default leave no trace', () => {
  expect(clean(settings('review: false\ndrafts: true\nchecks: []\nlocales: [EN]'))).toStrictEqual(
    clean(settings('')),
  );
});

// prettier-ignore
test.each([
  ['opens: 2027-03-02\ncloses: 2027-03-01', '2:9 `closes` is not after `opens`'],
  ['closes: 01/03/2027', '1:9 `closes` must be a date, not `01/03/2027`'],
  ['closes: 2027-03-01 25:00', '1:9 `closes` cannot have the time `25:00`'],
  ['closes: 2027-03-01 5pm', '1:9 `closes` cannot have the time `5pm`'],
  ['timezone: Auckland', '1:11 unknown time zone `Auckland`; did you mean `Pacific/Auckland`?'],
  ['timezone: Europe/Lisbn', 'did you mean `Europe/Lisbon`?'],
  ['timezone: IST', 'use an IANA name'],
  ['limit: 0', '1:8 `limit` cannot be `0`'],
  ['drafts: never', '1:9 `drafts` cannot be `never`'],
  ['thanks: [Bye, { when: answered(a), text: Hi }]', '1:15 this ending is never used'],
  ['thanks: [{ when: answered(a) }]', '1:10 this ending is empty'],
  ['thanks: [{ text: Hi, redirect: /a }]', '1:10 this ending has both `text` and `redirect`'],
])('refuses %j', (keys, fault) => {
  expect(faults(settings(keys))).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ['javascript:alert(1)', 'is not an address'],
  ['//example.com', 'is not an address'],
  ['example.com/done', 'is not an address'],
  ['https:///example.com', 'is not an address'],
  ['https://', 'is not an address'],
  ['/\\example.com', 'cannot hold a space'],
  ['{{ a }}', 'could change the site'],
  ['https://{{ a }}.example.com/', 'could change the site'],
  ['https://example.com{{ a }}', 'could change the site'],
])('refuses the redirect %s', (address, fault) => {
  expect(faults(settings(`thanks: [{ redirect: '${address}' }]`))).toEqual([expect.stringContaining(fault)]);
});
