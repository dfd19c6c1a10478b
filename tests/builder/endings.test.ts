import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { applyEdits, readDocument, type Edit } from '../../src/editing/document/index.ts';
import * as edits from '../../src/studio/builder/logic/ending-edits.ts';

const FORM = 'name: A\nlocales: [en, de]\nfields: [{ key: yes_no, type: boolean, label: Well? }]\n';

describe.each([
  ['', 0],
  ['thanks: Bye\n', 0],
  ['thanks: { en: Bye, de: Tschüss }\n', 0],
  ['thanks: { redirect: /next }\n', 0],
  ['thanks: { when: yes_no, text: Good }\n', 1],
  ['thanks:\n  - { when: yes_no, text: Good }\n  - Bye\n', 1],
])('with %j', (thanks, conditional) => {
  const text = FORM + thanks;
  const form = readDocument({ file: 'a.yaml', text }).value!;
  const { last } = edits.endingsOf(form.thanks);
  const endingsIn = (source: string) => readDefinition(source, 'a.yaml').definition!.thanks ?? [];
  const after = (changes: Edit[]) => endingsIn(applyEdits({ file: 'a.yaml', text }, changes));

  test('a new ending is off, and comes before the one for everyone else', () => {
    const endings = after(edits.addEnding(form));
    expect(endings[conditional]!.when!.tree).toBe(false);
    expect(endings.toSpliced(conditional, 1)).toEqual(endingsIn(text));
  });

  test('the last ending can be reworded, or become a redirect', () => {
    expect(JSON.stringify(after(edits.writeWords(form, last, '/new'))[conditional])).toContain('/new');
    const other = last?.action === 'redirect' ? 'text' : 'redirect';
    expect(after(edits.changeAction(form, last, other, '/on')).slice(conditional)).toEqual([
      { [other]: '/on' },
    ]);
  });
});
