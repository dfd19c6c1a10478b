import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../../src/definition/read.ts';
import { clean, formWith } from '../support.ts';
import { FIELDS, said, withWhen } from './support.ts';

const get = (...path: unknown[]) => ['get', ...path];
const text = (key: string, more = '') => `{ key: ${key}, type: text, label: L, ${more} }`;
const one = (pattern: RegExp) => [expect.stringMatching(pattern)];

test.each<[string, unknown]>([
  ['size == 01', ['eq', get('size'), '01']],
  ["size in [02, '10']", ['among', get('size'), ['list', '02', '10']]],
  ['size > 1', ['gt', ['add', get('size'), 0], 1]],
  ['size == age', ['eq', ['add', get('size'), 0], get('age')]],
  ["'5' == age", ['eq', 5, get('age')]],
  ["score in ['9', 10]", ['among', get('score'), ['list', 9, 10]]],
  ["member != 'No'", ['ne', get('member'), false]],
  ['ref == 007', ['eq', get('ref'), '007']],
  ['ref >= 7', ['ge', ['add', get('ref'), 0], 7]],
  ['sum(rating, ref, member) > 2', ['gt', ['sum', get('rating'), ['add', get('ref'), 0], get('member')], 2]],
  ["born < '2000/1/2'", ['lt', get('born'), '2000-01-02']],
  ["start >= '9:30'", ['ge', get('start'), '09:30']],
  ["slot < '2027-3-1 9:30'", ['lt', get('slot'), '2027-03-01T09:30']],
  ['slot >= today()', ['ge', get('slot'), ['today']]],
  ["rating['the venue'] == 3", ['eq', get('rating', 'the venue'), '3']],
  ["ranks[0] == 'a'", ['eq', get('ranks', 0), 'a']],
  ["'5' in guests.years", ['among', 5, get('guests', 'years')]],
  ["['vegan', 'halal'] in diet", ['among', ['list', 'vegan', 'halal'], get('diet')]],
  ['if(member, size, 0) > 1', ['gt', ['choose', get('member'), ['add', get('size'), 0], 0], 1]],
])('converts %s', (source, tree) => {
  expect(clean(withWhen(source)).pages[0]!.fields.at(-1)!.when).toEqual({ source, tree });
});

test.each([
  ["rol == 'staff'", /^@rol: unknown key `rol`; did you mean `role`/],
  ['role == staff', /^@staff: .*`'staff'`/],
  ["role in ['staff', student]", /^@student: .*`'student'`/],
  ['member == yes', /^@yes: .*`'yes'`/],
  ['name == null', /^@null: .*not answered/],
  ['answered(last)', /^@last: `last` refers to itself/],
  ['years > 3', /^@years: .*inside the repeat `guests`.*`guests.years`/],
  ['guests[0].year > 3', /^@year: .*did you mean `years`/],
  ['guests.length > 3', /^@length: .*count/],
  ['answered(intro)', /^@intro: `intro` is a note/],
  ["role == 'Staff'", /^@'Staff: .*did you mean `'staff'`/],
  ["role == 'Member of staff'", /^@'Member: .*label.*`'staff'`/],
  ['size == 1', /^@1: .*did you mean `'01'`/],
  ["'fish' in diet", /^@'fish: .*`'vegan'`, `'halal'` or `'none'`/],
  ["role not in ['staff', 'boss']", /^@'boss: `boss` is not a value of `role`/],
  ['score == 11', /^@11: .*from 0 to 10/],
  ['score > 11', /^@11: .*from 0 to 10/],
  ['score < 11', /^warning @11: .*every answer passes/],
  ['agree == false', /^warning @false: .*`not agree`/],
  ["born < '2027-02-30'", /^@'2027: .*not a date/],
  ["start == '25:00'", /^@'25: .*not a time/],
  ['slot <= today()', /^@slot: .*`>=` or `<`/],
  ['born + 1 > 2', /^@born: .*`age/],
  ["diet == 'vegan'", /^@diet: .*`'vegan' in diet`/],
  ["'staff' in role", /^@role: .*`==`/],
  ['rating.fod == 1', /^@fod: .*did you mean `'food'`/],
  ['name', /^@name: .*`answered\(name\)`/],
  ["role == 'staff' or 'student'", /^@'student: .*whole comparison/],
  ["name != ''", /^@': .*`answered\(name\)`/],
  ['role > 1', /^@role: .*number as its value/],
  ['sum(diet) > 1', /^@diet: .*number is needed/],
  ['name == age', /^@name: `name` is text, but `age` is a number/],
  ['age(age) > 1', /^@age: .*needs a date/],
  ["answered('name')", /^@'name: .*without quotes/],
])('reports %s', (source, pattern) => {
  expect(said(withWhen(source))).toEqual(one(pattern));
});

describe('order', () => {
  test('tells a later key from a cycle', () => {
    const first = text('a', 'when: answered(c)');
    expect(said(formWith(first, text('c')))).toEqual(one(/^@c: `c` is asked later/));
    const ring = formWith(first, text('b', 'required: answered(a)'), text('c', 'when: answered(b)'));
    expect(said(ring)).toEqual(one(/`a` → `c` → `b` → `a`/));
  });

  test('a page or a group cannot depend on what it holds', () => {
    const group = `{ key: g, type: group, label: G, when: answered(a), fields: [${text('a')}] }`;
    const page = `name: T\npages: [{ key: p, when: answered(a), fields: [${text('a')}] }]`;
    for (const source of [formWith(group), page]) expect(said(source)).toEqual(one(/^@a: `a` is inside/));
  });

  test('a bare key is the nearest earlier field, from the instance outward', () => {
    const members = `${text('x', 'when: a')}, { key: a, type: number, label: A }, ${text('y', 'when: a > 1')}`;
    const form = (inside: string) =>
      formWith(
        '{ key: a, type: boolean, label: A }',
        `{ key: r, type: repeat, label: R, fields: [${inside}] }`,
      );
    clean(form(members));
    expect(said(form(text('x', 'when: count(r) > 1')))).toEqual(one(/^@r: .*repeat around this/));
    expect(said(form(text('a', 'hint: "{{ a }}"')))).toEqual(one(/^@a: .*inside and outside/));
  });
});

test('a calculated field has the type of its value', () => {
  const form = (value: string, when: string) =>
    `${FIELDS}  - { key: band, type: calculated, value: "${value}" }\n  - ${text('z', `when: "${when}"`)}`;
  expect(said(form("if(age > 9, 'high', 'low')", "band == 'hihg'"))).toEqual(one(/^@'hihg: .*`'high'`/));
  expect(said(form('diet', 'band > 1'))).toEqual(one(/^@diet: `diet` is a list, but a calculated/));
});

describe('checks', () => {
  const form = (check: string) =>
    `${FIELDS}  - { key: twice, type: calculated, value: age * 2 }\nchecks: [{ message: M, ${check} }]`;

  test.each([
    ['assert: score < age + ref', 'score'],
    ['assert: twice < 9', 'age'],
    ['assert: sum(guests.years) < 9', 'guests'],
    ['assert: score < age, field: name', 'name'],
  ])('%s shows on %s', (check, field) => {
    expect(clean(form(check)).checks![0]!.field).toBe(field);
  });

  test.each([
    ['assert: ref > 1', /add `field`/],
    ['assert: nope > 1', /^@nope: unknown key/],
    ['assert: age > 1, field: intro', /^@intro: .*no answer/],
    ['assert: age > 1, field: years', /^@years: .*`checks` of that repeat/],
  ])('%s is refused', (check, pattern) => {
    expect(said(form(check))).toEqual(one(pattern));
  });

  test("a repeat's check stays among its members", () => {
    const repeat = (more: string) =>
      `${FIELDS}  - { key: r, type: repeat, label: R, fields: [${text('x')}], checks: [{ assert: x != name, message: "{{ x }}", ${more} }] }`;
    expect(clean(repeat('')).pages[0]!.fields.at(-1)!.checks![0]!.field).toBe('x');
    expect(said(repeat('field: name'))).toEqual(one(/^@name: .*outside this repeat/));
  });
});

describe('pipes', () => {
  const hinted = (hint: string) => `${FIELDS}  - ${text('z', `hint: "${hint}"`)}\n`;

  test('may name earlier answers and rows, and anything in the thanks', () => {
    clean(`${hinted('{{name}}, {{ rating.the venue }}')}thanks: Bye {{ z }}`);
  });

  test.each([
    [hinted('Hi {{ nmae }}'), /^@nmae: .*did you mean `name`/],
    [hinted('{{ z }}'), /^@z: .*itself/],
    [hinted('{{ age + 1 }}'), /^@{: .*`calculated`/],
    [hinted('{{ count(guests) }}'), /^@{: .*`calculated`/],
    [hinted('{{ guests.years }}'), /^@guests: .*`calculated`/],
    [hinted('{{ rating.fod }}'), /^@fod: .*`'food'`/],
    [`${FIELDS}thanks: Bye {{ nope }}`, /^@nope: /],
    [`${FIELDS}thanks: [{ when: member, text: "Bye {{ nope }}" }]`, /^@nope: /],
    [`${FIELDS}description: For {{ name }}`, /^@{: .*cannot show an answer/],
    [
      `${FIELDS}  - { key: z, type: repeat, label: Z, itemLabel: "Of {{ name }}", fields: [${text('y')}] }`,
      /^@{: .*cannot show an answer/,
    ],
    [
      `${FIELDS}  - ${text('z', 'messages: { required: "Go on, {{ name }}" }')}`,
      /^@{: .*cannot show an answer/,
    ],
    [
      `${FIELDS}  - { key: z, type: select, label: Z, options: [{ value: a, label: "{{ nope }}" }] }`,
      /^@nope: /,
    ],
    [
      'name: { en: T, pt: T }\nlocales: [en, pt]\nfields: [{ key: a, type: text, label: { en: A, pt: "A {{ nome }}" } }]',
      /^@nome: /,
    ],
  ])('reports fault %#', (source, pattern) => {
    expect(said(source)).toEqual(one(pattern));
  });
});

test.each([
  '{ key: a, type: zzz, label: A }',
  '{ key: a, type: select, label: A }',
  '{ key: a, type: select, label: A, options: [y, { valeu: x }] }',
  '{ key: a!, type: text, label: A }',
  '{ key: a, type: calculated, value: 1 + }',
  '{ key: a, type: calculated, value: sum(1, 2) }',
  "{ key: a, type: text, label: A, when: 'x' in b }",
])('a fault in %s causes no other', (field) => {
  const errors = (...fields: string[]) => readDefinition(formWith(...fields), 'test.yaml').diagnostics;
  expect(errors(field)).toHaveLength(1);
  expect(errors(field, text('b', `when: "a == 'x'", hint: "{{ a }}"`))).toEqual(errors(field));
});

test.each(['and', 'or', 'not', 'in', 'true', 'false'])(
  '`%s` is a key until an expression names it',
  (key) => {
    clean(formWith(text(key), text('b', `hint: "{{ ${key} }}"`)));
    for (const when of [key, `${key} == 'x'`, `answered(${key})`]) {
      expect(said(formWith(text(key), text('b', `when: "${when}"`))), when).toEqual(
        one(new RegExp(`^@${key}: .*word of the expression language.*rename it`)),
      );
    }
  },
);
