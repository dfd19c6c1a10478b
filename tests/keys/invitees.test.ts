import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readInvitees } from '../../src/accounts/invitees.ts';

const ANN = 'Ann Lee <ann@example.org>';
const BO = 'Bo Kim <bo@example.org>';

test.each<[string, string[]]>([
  ['Ann, Bo, Cy', ['Ann', 'Bo', 'Cy']],
  ['Ann Lee, Bo Kim', ['Ann Lee', 'Bo Kim']],
  ['Ann Lee, Bo Kim, and Cy Wu', ['Ann Lee', 'Bo Kim', 'Cy Wu']],
  ['Ann; Bo;Cy;', ['Ann', 'Bo', 'Cy']],
  ['Ann\tBo\tCy', ['Ann', 'Bo', 'Cy']],
  ['\uFEFFAnn\r\n\r\n  Bo \u00A0Kim\rCy\u0000', ['Ann', 'Bo Kim', 'Cy']],
  ['Ann, Bo; Cy\tDi\nEd', ['Ann', 'Bo', 'Cy', 'Di', 'Ed']],
  ['Ann, Bo,\nCy, Di', ['Ann', 'Bo', 'Cy', 'Di']],
  ['- Ann\n2. Bo\n• Cy', ['Ann', 'Bo', 'Cy']],
  ['山田太郎、佐藤花子、鈴木一郎', ['山田太郎', '佐藤花子', '鈴木一郎']],
  ['山田太郎、佐藤花子', ['山田太郎', '佐藤花子']],
  ['Ann\nAnn', ['Ann', 'Ann']],

  ['Lee, Ann', ['Lee, Ann']],
  ['Lee, Ann\nvan der Berg, Bo M.\nCy Wu', ['Lee, Ann', 'van der Berg, Bo M.', 'Cy Wu']],
  ['Lee, Ann; Kim, Bo; Cy Wu', ['Lee, Ann', 'Kim, Bo', 'Cy Wu']],
  ['"Lee, Ann", “Kim, Bo”, Cy', ['Lee, Ann', 'Kim, Bo', 'Cy']],
  ['"Ann", "Bo"', ['Ann', 'Bo']],
  ['"Ann ""Red"" Lee"\nBo "B" Kim\nCy O\'Neil\n"Di', ['Ann "Red" Lee', 'Bo "B" Kim', "Cy O'Neil", '"Di']],
  ['Ann Lee, Jr., Bo Kim, Cy Wu', ['Ann Lee, Jr.', 'Bo Kim', 'Cy Wu']],

  [`${ANN}, ${BO}`, [ANN, BO]],
  [`${ANN} ${BO}`, [ANN, BO]],
  [`'Ann Lee' <ann@example.org>; <bo@example.org>`, [ANN, 'bo@example.org']],
  [`"Lee, Ann" <ann@example.org>, ${BO}`, ['Lee, Ann <ann@example.org>', BO]],
  [
    `Lee, Ann <ann@example.org>, Kim, Bo <bo@example.org>`,
    ['Lee, Ann <ann@example.org>', 'Kim, Bo <bo@example.org>'],
  ],
  [`Cy Wu, ${ANN}, di@example.org`, ['Cy Wu', ANN, 'di@example.org']],
  ['ann@example.org, bo@example.org', ['ann@example.org', 'bo@example.org']],
  ['ann@example.org mailto:bo@example.org', ['ann@example.org', 'bo@example.org']],
  [`${ANN}\nANN@example.org`, [ANN]],

  ['Ann Lee\tann@example.org', [ANN]],
  ['Name,Email\r\nAnn Lee,ann@example.org\r\n"Bo Kim",bo@example.org\r\n', [ANN, BO]],
  ['Ann\tLee\tann@example.org\nBo\tKim\tbo@example.org', [ANN, BO]],
  ['Lee, Ann\tann@example.org\nBo Kim\tbo@example.org', ['Lee, Ann <ann@example.org>', BO]],
  ['First name\tSurname\nAnn\tLee\nBo\tKim', ['Ann Lee', 'Bo Kim']],
  ['Name\nAnn Lee\nBo Kim', ['Ann Lee', 'Bo Kim']],
  [
    'Ann, Bo, cy@example.org\nDi, Ed, flo@example.org, Gus',
    ['Ann', 'Bo', 'cy@example.org', 'Di', 'Ed', 'flo@example.org', 'Gus'],
  ],
  [' ,;\n""', []],
])('%j', (text, labels) => expect(readInvitees(text).labels).toEqual(labels));

test('a guess and a dropped repeat are told', () => {
  expect(readInvitees('Lee, Ann').remarks).toEqual([
    expect.stringContaining('“Lee, Ann” was read as one person'),
  ]);
  expect(readInvitees(`${ANN}, ${ANN}`).remarks).toEqual(['Left out: 1 repeat of an address.']);
  expect(readInvitees('Ann, Bo, Cy').remarks).toEqual([]);
});

test('full names come back whole, whatever separates them', () => {
  const name = fc.stringMatching(/^[A-Z][a-z]{4,8} [A-Z][a-z]{4,8}$/);
  const separator = fc.constantFrom(', ', ',', '; ', '\t', '\n', '\r\n', ',\n');
  fc.assert(
    fc.property(fc.array(fc.tuple(name, separator), { maxLength: 30 }), (pairs) => {
      expect(readInvitees(pairs.flat().join('')).labels).toEqual(pairs.map(([each]) => each));
    }),
    { seed: 11, numRuns: 500 },
  );
});

test.each([',', '“', '<', 'a\n'])('4 MiB of %j is refused', (unit) => {
  expect(() => readInvitees(unit.repeat(4 * 1024 * 1024))).toThrow('at a time');
});
