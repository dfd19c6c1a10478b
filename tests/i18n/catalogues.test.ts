import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUILT_IN_MESSAGES } from '../../src/i18n/built-in-messages.ts';
import { en } from '../../src/i18n/en.ts';
import { slotsIn } from '../../src/i18n/slots.ts';

const slots = (messages) =>
  Object.fromEntries(Object.entries<string>(messages).map(([name, text]) => [name, slotsIn(text).sort()]));

test.each([
  ['pt', '“{label}”'],
  ['es', '«{label}»'],
  ['fr', '«\u00A0{label}\u00A0»'],
  ['de', '„{label}“'],
  ['ar', '«{label}»'],
  ['ja', '「{label}」'],
])('%s has the names and slots of English, and quotes as %s', (language, quoted) => {
  expect(slots(BUILT_IN_MESSAGES[language])).toEqual(slots(en));
  const labelled = Object.entries<string>(en)
    .filter(([, text]) => text.includes('“{label}”'))
    .map(([name]) => BUILT_IN_MESSAGES[language]![name]!);
  expect(labelled.filter((text) => !text.includes(quoted))).toEqual([]);
});

test('the manual names every message', () => {
  const manual = readFileSync(new URL('../../docs/languages.md', import.meta.url), 'utf8');
  expect(Object.keys(en).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
