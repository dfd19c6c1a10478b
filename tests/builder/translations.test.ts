import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { applyEdits, readDocument, type Edit } from '../../src/editing/document/index.ts';
import { localise } from '../../src/i18n/localise.ts';
import { localesOf } from '../../src/studio/builder/settings/words.ts';
import {
  addLanguage,
  moveLanguage,
  removeLanguage,
  renameLanguage,
} from '../../src/studio/builder/translations/language-edits.ts';
import { directionOf, findLanguage } from '../../src/studio/builder/translations/language-names.ts';
import {
  isMissing,
  messagesOf,
  sourceOf,
  textsOf,
  translate,
} from '../../src/studio/builder/translations/texts.ts';

const format = describeFormat();

const DINNER = `# Ask before June.
name: Dinner
description: Tell us **soon**.
pages:
  - title: You
    fields:
      - { key: age, type: number, label: Your age, hint: In years, messages: { required: We need it } }
      - key: dish
        type: select
        label: Dish
        options: [Fish, { value: veg, label: Vegetables }, { value: Soup, pinned: true }, '12']
        other: Something else
      - { key: marks, type: matrix, label: Marks, rows: [Food], columns: [Poor, Good] }
      - { key: mood, type: scale, label: Mood, minLabel: Low, maxLabel: High }
      - { type: note, text: Nearly done }
      - key: guests
        type: repeat
        label: Guests
        itemLabel: Guest
        fields: [{ key: years, type: number, label: Years }]
        checks: [{ assert: years < 120, message: Too old }]
checks: [{ assert: age > 0, message: Too young }]
messages: { submit: Book }
thanks:
  - { when: age > 90, redirect: /seniors }
  - See you, {{ age }}
`;

function draft(text: string, file = 'dinner.yaml') {
  const self = {
    text,
    form: () => readDocument({ file, text: self.text }).value!,
    edit: (edits: Edit[]) => void (self.text = applyEdits({ file, text: self.text }, edits)),
    read: () => readDefinition(self.text, file),
    texts: () => textsOf(self.form(), format),
    missing: (locale: string) =>
      self.texts().filter((each) => isMissing(each, locale, localesOf(self.form()), format)),
    source: (each: Parameters<typeof sourceOf>[0]) => sourceOf(each, 'en', localesOf(self.form()), format),
    type(source: string, locale: string, typed: string) {
      const found = self.texts().find((each) => self.source(each) === source)!;
      self.edit(translate(found, locale, typed, self.form()));
    },
    translateAll(locale: string) {
      for (const source of self.missing(locale).map(self.source))
        self.type(source, locale, `${source} em ${locale}`);
    },
  };
  return self;
}

function withPortuguese(text = DINNER, file?: string) {
  const dinner = draft(text, file);
  dinner.edit(addLanguage(dinner.form(), 'pt'));
  return dinner;
}

describe('translating', () => {
  it('adds a language without touching any text', () => {
    expect(withPortuguese().text.replace(/^locales:.*\n(?: +- .*\n)*/m, '')).toBe(DINNER);
  });

  it('finds every text that the reader would miss, and keeps the values of options', () => {
    const dinner = withPortuguese();
    expect(dinner.missing('pt').map(dinner.source)).not.toContain('12');
    expect(dinner.missing('pt').map(dinner.source)).not.toContain('/seniors');
    dinner.translateAll('pt');
    const { definition, diagnostics } = dinner.read();
    expect(diagnostics).toEqual([]);
    expect(dinner.missing('pt')).toEqual([]);
    expect(localise(definition!, 'pt').form.pages[0]!.fields[1]!.options).toMatchObject([
      { value: 'Fish', label: 'Fish em pt' },
      { value: 'veg', label: 'Vegetables em pt' },
      { value: 'Soup', label: 'Soup em pt', pinned: true },
      { value: '12' },
      { value: 'other', label: 'Something else em pt' },
    ]);
  });

  it('leaves the form as it was once the language is removed', () => {
    const dinner = withPortuguese();
    dinner.translateAll('pt');
    dinner.edit(removeLanguage(dinner.form(), format, 'pt'));
    expect(dinner.form()).toEqual(draft(DINNER).form());
    expect(dinner.text).toContain('# Ask before June.');
  });

  it('makes a text plain again when its only translation is cleared', () => {
    const dinner = withPortuguese();
    const before = dinner.form();
    for (const source of ['Dinner', 'Fish', 'Soup']) {
      dinner.type(source, 'pt', 'Algo');
      dinner.type(source, 'pt', '');
    }
    expect(dinner.form()).toEqual(before);
  });

  it('keeps untranslated texts in their own language when another becomes the main one', () => {
    const dinner = withPortuguese();
    dinner.type('Dinner', 'pt', 'Jantar');
    const missing = dinner.missing('pt').length;
    dinner.edit(moveLanguage(dinner.form(), format, 'pt', 0));
    expect(dinner.read().definition!.locales).toEqual(['pt', 'en']);
    // Portuguese has its built-in word for Submit again.
    expect(dinner.missing('pt')).toHaveLength(missing - 1);
    expect(dinner.missing('en')).toEqual([]);

    dinner.edit(removeLanguage(dinner.form(), format, 'en'));
    expect(dinner.read().diagnostics).toEqual([]);
    expect(dinner.form()).toMatchObject({
      name: 'Jantar',
      description: 'Tell us **soon**.',
      locales: ['pt'],
    });
  });

  it('keeps “Other” on while its label reads like a switch', () => {
    const dinner = withPortuguese();
    dinner.type('Something else', 'en', 'No');
    expect(localise(dinner.read().definition!).form.pages[0]!.fields[1]!.options!.at(-1)).toMatchObject({
      value: 'other',
      label: 'No',
    });
  });

  it('writes to a locale as the author spelled it, and frees the tests of a removed one', () => {
    const tea = draft(`name: { en: Tea, pt_br: Chá }
locales: [en, pt_BR, ar]
fields: [{ key: a, type: text, label: A }]
tests: [{ answers: {}, locale: pt-br }]
`);
    tea.type('Tea', 'pt-BR', 'Chazinho');
    expect(tea.text).toContain('name: { en: Tea, pt_br: Chazinho }');
    tea.edit(removeLanguage(tea.form(), format, 'pt-BR'));
    expect(tea.form()).toMatchObject({ name: 'Tea', locales: ['en', 'ar'] });
    expect(tea.form().tests).toEqual([{ answers: {} }]);
  });

  it('translates the body of a Markdown file', () => {
    const tea = withPortuguese(
      '---\nname: Tea\nfields: [{ key: a, type: text, label: Sugar }]\n---\n\nWelcome\n',
      'tea.md',
    );
    tea.translateAll('pt');
    expect(tea.read().diagnostics).toEqual([]);
    expect(localise(tea.read().definition!, 'pt').form.description).toBe('Welcome em pt');
  });

  it('removes a language from options that an anchor shares', () => {
    const tea = draft(`name: Tea
locales: [en, pt, ar]
fields:
  - { key: a, type: select, label: A, options: &both [{ value: y, label: { en: Sure, pt: Sim, ar: نعم } }] }
  - { key: b, type: select, label: B, options: *both }
`);
    tea.edit(removeLanguage(tea.form(), format, 'pt'));
    expect(tea.text).not.toContain('Sim');
    expect(tea.read().definition!.locales).toEqual(['en', 'ar']);
  });

  it('rewords a built-in message in one language only, and misses them where there are none', () => {
    const tea = withPortuguese('name: Tea\nfields: [{ key: a, type: text, label: A }]\n');
    const next = () => messagesOf(tea.form(), format).find(({ caption }) => caption === 'next')!;
    expect(isMissing(next(), 'pt', ['en', 'pt'], format)).toBe(false);
    expect(isMissing(next(), 'nl', ['en', 'nl'], format)).toBe(true);
    tea.edit(translate(next(), 'en', 'Onward', tea.form()));
    expect(tea.read().definition!.wording).toEqual({ en: { next: 'Onward' } });
    tea.edit(translate(next(), 'en', '', tea.form()));
    expect(tea.form()).not.toHaveProperty('messages');
  });

  it('says which language a form is written in', () => {
    const tea = draft('name: { en: Tee }\nfields: [{ key: a, type: text, label: Zucker }]\n');
    tea.edit(renameLanguage(tea.form(), format, 'de'));
    expect(tea.read()).toMatchObject({ diagnostics: [], definition: { name: 'Tee', locales: ['de'] } });
  });

  it('finds nothing missing in the translated example', () => {
    const study = draft(readFileSync('content/surveys/study.yaml', 'utf8'));
    expect(study.texts().length).toBeGreaterThan(30);
    expect([...study.missing('pt'), ...study.missing('ar')]).toEqual([]);
  });
});

it.each([
  ['spanish', 'es'],
  [' Deutsch ', 'de'],
  ['Portuguese (Brazil)', 'pt-BR'],
  ['pt_br', 'pt-BR'],
  ['Hebrew', 'he'],
  ['Elvish', undefined],
  ['', undefined],
])('finds the language %j', (typed, locale) => {
  expect(findLanguage(typed)).toBe(locale);
});

it('knows which way a language is written', () => {
  expect(['ar', 'he', 'ur', 'ja', 'en', 'english'].map(directionOf).join()).toBe('rtl,rtl,rtl,ltr,ltr,auto');
});
