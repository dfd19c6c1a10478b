import type { Page, Text } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { rule } from '../syntax/expression/rule.ts';
import type { PartialField } from '../syntax/readers/field-keys.ts';
import { fieldsKey } from './field.ts';
import { mapOf, settingsOf, type Keys } from '../syntax/readers/keys.ts';
import type { Report } from '../syntax/report.ts';
import { claimKey } from './structure.ts';
import { editedAs, listOf, scalar } from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';
import { shuffleKey } from '../syntax/readers/options.ts';
import { words } from '../syntax/readers/author-text.ts';

export type PartialPage = Partial<Omit<Page<Text>, 'fields'> & { fields: PartialField[] }>;

/** No expression names a page, so its key may hold hyphens. */
const pageKey = scalar({ type: 'string', maxLength: LIMITS.keyLength }, (typed, refuse) => {
  if (typed.length <= LIMITS.keyLength && /^\p{L}[\p{L}\p{M}\p{Nd}_-]*$/u.test(typed))
    return typed.normalize();
  const fix = `use a letter, then letters, digits, \`-\` or \`_\`, up to ${LIMITS.keyLength} in all`;
  return refuse(`${code(typed)} cannot be a page's key`, fix);
});

const keys: Keys<PartialPage> = {
  key: {
    value: editedAs({ kind: 'text', isCode: true }, pageKey),
    description: 'Names the page; by default `page1`, `page2` and so on.',
    label: 'Internal name',
    hint: 'Names the page for agents and the API.',
    unset: 'By its number',
    isAdvanced: true,
  },
  title: { value: words, description: 'A heading, as plain text.', label: 'Page title', hint: '' },
  when: {
    value: rule,
    description: 'The page is skipped unless this holds.',
    label: 'Show this when',
    hint: 'Otherwise the page is skipped.',
    section: 'Logic',
  },
  shuffle: {
    ...shuffleKey,
    description: 'Whether it trades places at random with the pages beside it that have this too.',
    hint: 'It trades places with the pages beside it that are shuffled too.',
  },
  fields: fieldsKey,
};

export const pageSettings = settingsOf(keys);

const page = mapOf<PartialPage>(
  {
    noun: 'page',
    keys,
    synonyms: {
      id: 'key',
      name: 'key',
      label: 'title',
      if: 'when',
      visibleif: 'when',
      relevant: 'when',
      relevance: 'when',
      randomize: 'shuffle',
      randomise: 'shuffle',
      questions: 'fields',
      elements: 'fields',
    },
  },
  '{ title: About you, fields: […] }',
);

function settleKeys(all: PartialPage[], report: Report): void {
  const taken = new Map<string, PartialPage>();
  for (const each of all) claimKey(each, taken, 'page', report);
  all.forEach((each, index) => {
    if (each.key) return;
    each.key = `page${index + 1}`;
    while (taken.has(each.key)) each.key += '_';
  });
}

export const pages = editedAs(
  { kind: 'pages', noun: 'page', settings: pageSettings, max: LIMITS.pages },
  listOf(page, 'page', { min: 1, max: LIMITS.pages, settle: settleKeys }),
);
