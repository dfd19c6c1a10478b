import { describe, expect, it } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { importSiteTypes } from '../../src/fields/custom/site-types.ts';
import { clean, faults, warnings } from './support.ts';

const PAGES = `name: Study
pages:
  - fields:
      - { key: age, type: number, label: Age, min: 0, max: 120, step: 1, required: true }
      - { key: role, type: select, label: Role, options: [a, b], required: true }
      - { key: agree, type: consent, label: I agree, required: true }
      - { key: born, type: date, label: Born }
  - fields:
      - { key: car, type: boolean, label: Car }
      - { key: email, type: email, label: Email }
      - { key: name, type: text, label: Name }
      - { key: party, type: number, label: Party, min: 12 }
      - { key: guests, type: repeat, label: Guests, max: 3, fields: [{ key: mail, type: email, label: Mail }] }
`;
const form = (keys: string) => `${keys}\n${PAGES}`;
const screening = (...rules: string[]) =>
  `screenOut:\n${rules.map((rule) => `  - when: "${rule}"`).join('\n')}`;
const quota = (rule: string) => `quotas: [{ key: q, when: "${rule}", limit: 5 }]`;
const ending = (rule: string) => `thanks: [{ when: "${rule}", text: Hi }]`;
const receipt = (text: string) => `receipt: { to: email, text: "${text}" }`;

describe('a rule that can never hold', () => {
  it.each([
    [screening("role == 'a' and role == 'b'"), '2:11 no answers can lead to this screen-out'],
    [screening('age < 18 and age > 65'), 'no answers can lead to this screen-out'],
    [screening('age > 17 and age < 18'), 'no answers can lead to this screen-out'],
    [screening('age > 120'), 'no answers can lead to this screen-out'],
    [screening('not agree and not answered(role)'), 'nobody gets past a required question'],
    [
      screening('not agree'),
      '2:11 no answers can lead to this screen-out; nobody gets past a required question',
    ],
    [quota('not agree'), 'no answers can lead to this quota'],
    [screening('agree'), 'this screens everybody out'],
    [screening('true'), 'this screens everybody out'],
    [screening("role in ['a', 'b']"), 'this screens everybody out'],
    [screening('age < 18', 'age >= 18'), '3:11 with those before it, this screens everybody out'],
    [screening('age < 18', 'age < 16'), '3:11 another screen-out always ends the form before this one'],
    [screening('age < 16 and car', 'age < 18'), '2:11 another screen-out always ends the form'],
    [screening('age(born) < 18', 'age(born) < 18'), 'another screen-out always ends the form'],
    [quota('age < 30 and age >= 30'), '1:26 no answers can lead to this quota'],
    [`${quota('age < 10')}\n${screening('age < 18')}`, 'everybody who matches this quota is screened out'],
    [ending("outcome() == 'waiting'"), 'is `waiting`, and this form has none; add `waitlist`'],
    [ending("outcome() in ['over_quota'] and car"), 'add `quotas`'],
    [ending("outcome() == 'cancelled'"), 'add `editable`'],
    [ending("outcome() == 'wating'"), "did you mean `'waiting'`?"],
    [
      ending("outcome() == 'quota_full'"),
      "`quota_full` is not a value of `outcome()`; use `'complete'`, `'screened'`, `'over_quota'`, `'waiting'` or `'cancelled'`",
    ],
    [ending("outcome == 'waiting'"), 'write `outcome()`'],
    [
      `receipt: { to: email, when: "outcome() == 'screened'" }`,
      'this receipt is for a response that is `screened`',
    ],
    ['receipt: [{ to: email }, { to: email, when: car }]', 'this receipt is never used'],
  ])('is an error: %s', (keys, fault) => {
    expect(faults(form(keys))).toEqual([expect.stringContaining(fault)]);
  });

  it.each([
    screening('age < 16', 'age < 18'),
    screening('age < 18 and car', 'age < 16 and answered(name)'),
    screening('age < 18 and car', 'age < 16'),
    screening('age * 2 > 50 and age < 30', 'party > 12 and party < 13', 'party > age and age == 70'),
    screening('not car', 'false', 'false and true'),
    `${quota('age < 30')}\n${screening('age < 18')}`,
    `limit: 5\nreceipt: { to: email, when: "outcome() == 'cancelled'" }`,
    `limit: 5\nwaitlist: true\nthanks: [{ when: car, text: A }, { when: "car and outcome() == 'waiting'", text: B }]`,
    `thanks: [{ when: "outcome() == 'complete'", text: A }, { text: B }]`,
  ])('is not seen in: %s', (keys) => {
    expect(clean(form(keys)).version).toHaveLength(12);
  });
});

describe('the keys of a response’s life', () => {
  it.each([
    [screening("outcome() == 'complete'"), '2:12 `outcome()` is not known until the response is stored'],
    [quota("outcome() == 'complete'"), '`outcome()` is not known'],
    [`checks: [{ assert: car, message: "{{ outcome() }}" }]`, '`outcome()` is not known'],
    ['waitlist: true', '1:11 `waitlist` has no effect'],
    ['seats: 2', '1:8 `seats` has no effect'],
    ['limit: 9\nseats: name', '`name` is text, but a number is needed'],
    ['limit: 9\nseats: 0', '`seats` is always under 1'],
    ['limit: 9\nseats: count(guests) - 3', '`seats` is always under 1'],
    ['limit: 9\nseats: 10', '`seats` is always above `limit` (9)'],
    ['limit: 9\nseats: party + count(guests)', '`seats` is always above `limit` (9)'],
    [
      'quotas: [{ key: q, when: car, limit: 1 }, { key: q, when: not car, limit: 1 }]',
      'give each quota a key of its own',
    ],
    ['screenOut: [{ when: car, text: No, redirect: /no }]', 'has both `text` and `redirect`'],
    ['replyTo: name', '1:10 `name` is not an `email` field; use `email`'],
    ['replyTo: emial', 'did you mean `email`?'],
    ['receipt: { to: mail }', '1:16 `mail` is inside the repeat `guests`'],
    ['receipt: { to: email, subject: "Hi {{ name }}" }', "1:36 a mail's subject cannot show an answer"],
    [receipt('[Go](https://example.com/?n={{ name }})'), 'an answer cannot be part of a link'],
    [receipt('[Go]({{name}})'), 'an answer cannot be part of a link'],
    [
      receipt('See https://example.com/{{ outcome() }}/{{ name }} now'),
      'take `{{ name }}` out of the address',
    ],
    [receipt('[Go][1]\\n\\n[1]: /a/{{ name }}'), 'an answer cannot be part of a link'],
  ])('refuses %s', (keys, fault) => {
    expect(faults(form(keys))).toEqual([expect.stringContaining(fault)]);
  });

  it('refuses `assign` inside a repeat', () => {
    const source =
      'name: A\nfields: [{ key: r, type: repeat, label: R, fields: [{ key: a, type: assign, options: [x, y] }] }]';
    expect(faults(source)).toEqual([expect.stringContaining('a response is assigned once')]);
  });

  it('refuses `unique` where it means nothing', () => {
    const source = 'name: A\nfields: [{ key: a, type: boolean, label: A, unique: true }]';
    expect(faults(source)).toEqual([expect.stringContaining('the type `boolean` has no key `unique`')]);
  });

  it.each([
    ['anonymous: false', '1:12 only invitations tie a response to a name'],
    ['kind: feedback\nresume: true', '`resume` needs a page'],
    [`${quota('car')}\nthanks: { redirect: "https://panel.example/done" }`, 'no way back to their panel'],
    [
      `screenOut: [{ when: car, text: No }]\n${ending("outcome() == 'screened'")}`,
      'each `screenOut` has an ending',
    ],
  ])('warns of %s', (keys, warning) => {
    expect(warnings(form(keys))).toEqual([expect.stringContaining(warning)]);
  });

  it.each([
    'limit: 9\nseats: 1 + count(guests)',
    'limit: 9\nseats: if(car, 1, 0)',
    'limit: 9\nseats: sum(1, party)',
    'access: invite\nanonymous: false',
    receipt('[Hi {{ name }}](https://example.com/{{ outcome() }}) {{ name }}'),
    'screenOut: [{ when: car, redirect: "https://panel.example/?s={{ outcome() }}" }]',
    `${quota('car')}\nthanks: { redirect: "https://panel.example/?s={{ outcome() }}" }`,
    `${quota('car')}\nthanks: [{ when: "outcome() == 'complete'", redirect: "https://a.example/" }, { redirect: /full }]`,
  ])('takes %s', (keys) => {
    expect(clean(form(keys)).version).toHaveLength(12);
  });
});

describe('a shuffle', () => {
  const A = '{ key: a, type: select, label: A, options: [x], other: true }';
  const b = (keys = '') => `{ key: b, type: text, label: B, ${keys} }`;
  const group = (...fields: string[]) =>
    `name: T\nfields: [{ type: group, shuffle: true, fields: [${fields.join()}] }]\n`;
  const pages = (...all: string[]) =>
    `name: T\npages: [${all.map((keys) => `{ shuffle: true, ${keys} }`).join()}]\n`;
  const unseen = '{ key: c, type: calculated, value: answered(a) }';

  it.each([
    [group(A, b('when: answered(a)')), '`a` is in the same shuffled group'],
    [group(A, b('hint: "{{ a_other }}"')), '`a_other` is in the same shuffled group'],
    [group(A, unseen, b('required: c')), '`c` depends on `a`, which is in the same shuffled group'],
    [pages(`fields: [${A}]`, `when: answered(a), fields: [${b()}]`), '`a` is on another shuffled page'],
    [
      pages(`fields: [${A}, { key: h, type: hidden }]`, `fields: [${b('when: answered(h)')}]`),
      '`h` is on another shuffled page',
    ],
    [pages(`fields: [${A}]`, `title: "{{ a }}", fields: [${b()}]`), '`a` is on another shuffled page'],
    [
      pages(`fields: [${A}]`, `fields: [${b()}]`) +
        'checks: [{ assert: answered(a) or answered(b), message: M }]',
      '3:20 `a` is on another shuffled page',
    ],
  ])('cannot come between a field and what it names: %s', (source, fault) => {
    expect(faults(source)).toEqual([expect.stringContaining(fault)]);
  });

  it.each([
    group(A, b()) + 'checks: [{ assert: answered(a) or answered(b), message: M }]',
    group(`{ type: group, fields: [${A}, ${b('when: answered(a)')}] }`, '{ key: z, type: text, label: Z }'),
    group(A, '{ type: note, text: More }', b('when: answered(a)')),
    group('{ key: h, type: hidden }', A, b('when: answered(h)')),
    pages(`fields: [${A}, ${b('when: answered(a)')}]`, 'fields: [{ key: z, type: text, label: Z }]') +
      'screenOut: [{ when: answered(a) and answered(z) }]',
  ])('leaves alone what it cannot part: %s', (source) => {
    expect(clean(source).version).toHaveLength(12);
  });

  it('needs two things to shuffle', () => {
    expect(warnings(pages(`fields: [${A}]`))).toEqual([
      expect.stringContaining('no page beside this one is shuffled'),
    ]);
    expect(warnings(group(A))).toEqual([expect.stringContaining('only one field to shuffle')]);
  });
});

describe('older names', () => {
  it('stay free for fields', () => {
    const fields = ['outcome', 'duration', 'seats'].map((key) => `{ key: ${key}, type: number, label: A }`);
    const keys = 'limit: 5\nseats: seats\nthanks: [{ when: outcome > duration, text: "{{ outcome }}" }]';
    const { thanks, seats } = clean(`name: T\nfields: [${fields.join()}]\n${keys}`);
    expect(thanks[0]!.when!.tree).toEqual(['gt', ['get', 'outcome'], ['get', 'duration']]);
    expect(seats!.tree).toEqual(['get', 'seats']);
  });

  it('stay with a site’s own type and its settings', async () => {
    const types = await importSiteTypes(
      "export default { assign: { extends: 'text', description: 'Who.', settings: { unique: 'A.', capacity: 'B.' } } }",
    );
    const source = 'name: T\nfields: [{ key: a, type: assign, label: A, unique: team, capacity: 3 }]';
    const field = readDefinition(source, 'test.yaml', types).definition!.pages[0]!.fields[0]!;
    expect(field).toMatchObject({
      type: 'text',
      custom: 'assign',
      settings: { unique: 'team', capacity: '3' },
    });
    expect(field).not.toHaveProperty('unique');
    expect(describeFormat(types).types.filter(({ type }) => type === 'assign')).toMatchObject([
      { base: 'text' },
    ]);
  });

  it('leave the version of a form that uses nothing new', () => {
    expect(clean(form('limit: 5\nthanks: Bye')).version).toBe('dcca8dad6d33');
    expect(clean(form('limit: 5\nthanks: Bye\nquotas: []\nwaitlist: false')).version).toBe('dcca8dad6d33');
  });
});

it.each(['type: consent', 'type: boolean, required: true', 'type: consent, required: true, when: age > 1'])(
  'a screen-out can hold on a refusal of { %s }',
  (keys) => {
    const text = form(screening('not agree')).replace(
      'type: consent, label: I agree, required: true',
      `label: A, ${keys}`,
    );
    expect(clean(text).screenOut).toHaveLength(1);
  },
);

describe('the habits of other tools', () => {
  it.each([
    ['screenOut:\n  - when: car\n    redirect: /out?id={name}', '3:23 `{name}`', 'write `{{ name }}`'],
    ['thanks: { redirect: "/done?a={{ age }}&id={NAME}" }', '`{NAME}`', 'write `{{ name }}`'],
    ['thanks: Bye, ${name}', '`${name}`', 'write `{{ name }}`'],
    ['thanks: It is { outcome() }', '`{ outcome() }`', 'write `{{ outcome() }}`'],
    [receipt('As {role.shown}'), '`{role.shown}`', 'write `{{ role }}`'],
    ['description: For {name}', '`{name}`', 'remove it, as this text cannot show an answer'],
  ])('single braces get a warning in %s', (keys, found, fix) => {
    expect(warnings(form(keys))).toEqual([
      expect.stringContaining(`${found} stays as it is written, and no answer takes its place; ${fix}`),
    ]);
  });

  it('single braces get one in a label, and none where they name no field or are a placeholder', () => {
    expect(warnings(PAGES.replace('label: Car', 'label: "At {age}?"'))).toHaveLength(1);
    clean(form('thanks: "A set {a, b}, {nothing} and {{name}}"'));
    clean(
      'name: N\nfields: [{ key: max, type: number, label: M, max: 3, messages: { max: "Up to {max}" } }]',
    );
  });

  it('keys get their names here', () => {
    const field = '{ key: a, type: text, label: A, mandatory: true, relevance: true }';
    const found = faults(`name: N\npages: [{ randomize: true, relevance: true, fields: [${field}] }]`);
    expect(found.map((each) => each.split('; ')[1])).toEqual(
      ['shuffle', 'when', 'required', 'when'].map((key) => `did you mean \`${key}\`?`),
    );
  });
});
