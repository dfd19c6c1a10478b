import type { Page, Text } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { rule } from '../syntax/expression/rule.ts';
import type { FieldDraft } from '../syntax/readers/field-keys.ts';
import { fieldsKey } from './field.ts';
import { mapOf } from '../syntax/readers/keys.ts';
import type { Report } from '../syntax/report.ts';
import { claimKey } from './structure.ts';
import { listOf, scalar, type ValueReader } from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';
import { words } from '../syntax/readers/author-text.ts';

export type PageDraft = Partial<Omit<Page<Text>, 'fields'> & { fields: FieldDraft[] }>;

/** No expression names a page, so its key may hold hyphens. */
const pageKey: ValueReader<string> = scalar(
  { type: 'string', maxLength: LIMITS.keyLength },
  (typed, refuse) =>
    typed.length <= LIMITS.keyLength && /^\p{L}[\p{L}\p{M}\p{Nd}_-]*$/u.test(typed)
      ? typed.normalize()
      : refuse(
          `${code(typed)} cannot be a page's key`,
          `use a letter, then letters, digits, \`-\` or \`_\`, up to ${LIMITS.keyLength} in all`,
        ),
);

const page = mapOf<PageDraft>(
  {
    noun: 'page',
    keys: {
      key: { value: pageKey, description: 'Names the page; by default `page1`, `page2` and so on.' },
      title: { value: words, description: 'A heading, as plain text.' },
      when: { value: rule, description: 'The page is skipped unless this holds.' },
      fields: fieldsKey,
    },
    synonyms: { id: 'key', name: 'key', label: 'title', if: 'when', questions: 'fields', elements: 'fields' },
  },
  '{ title: About you, fields: […] }',
);

const list = listOf(page, 'page', { min: 1, max: LIMITS.pages });

function settleKeys(all: PageDraft[], report: Report): void {
  const taken = new Map<string, PageDraft>();
  for (const each of all) claimKey(each, taken, 'page', report);
  all.forEach((each, index) => {
    if (each.key) return;
    each.key = `page${index + 1}`;
    while (taken.has(each.key)) each.key += '_';
  });
}

export const pages: ValueReader<PageDraft[]> = {
  schema: list.schema,
  read(node, report, name) {
    const all = list.read(node, report, name);
    if (all) settleKeys(all, report);
    return all;
  },
};
