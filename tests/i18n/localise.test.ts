import { expect, test } from 'vitest';
import { fieldsOf } from '../../src/engine/form.ts';
import { localise } from '../../src/i18n/localise.ts';
import { definition } from '../store/fixtures.ts';

const form = (locales, more = {}, fields = []) => ({ ...definition('v1', fields), locales, ...more });

test.each([
  ['PT', 'pt'],
  ['pt-BR', 'pt'],
  ['pt_pt', 'pt-PT'],
  ['fr', 'fr-CA'],
  ['zh-TW', 'zh-Hant'],
  ['zh', 'zh-Hans'],
  ['nl', 'en'],
  ['not a locale', 'en'],
  ['', 'en'],
  [undefined, 'en'],
])('asking for %j gives %s', (wanted, locale) => {
  expect(localise(form(['en', 'pt-PT', 'pt', 'fr-CA', 'zh-Hans', 'zh-Hant']), wanted).locale).toBe(locale);
});

test.each(Object.entries({ en: 'ltr', ja: 'ltr', ar: 'rtl', he: 'rtl', az: 'ltr', 'az-Arab': 'rtl' }))(
  '%s runs %s',
  (locale, dir) => expect(localise(form([locale])).dir).toBe(dir),
);

test("messages are English, then the language's, then the form's, and built-in texts use them", () => {
  const wording = { 'pt-BR': { other: 'Outra' }, nl: { submit: 'Versturen' } };
  const both = form(['pt-BR', 'nl'], { wording }, [{ label: { builtIn: 'other' } }]);
  const [portuguese, dutch] = [localise(both), localise(both, 'nl')];
  expect(portuguese.messages).toMatchObject({ submit: 'Enviar', other: 'Outra' });
  expect(dutch.messages).toMatchObject({ submit: 'Versturen', other: 'Other' });
  expect(fieldsOf(portuguese.form)[0].label).toBe('Outra');
  expect(portuguese.form).not.toHaveProperty('wording');
});

test('a missing translation comes from the same language, then from the default locale', () => {
  const name = { translations: { fr: 'Thé', 'pt-PT': 'Chá', en: 'Tea' } };
  const tea = form(['en', 'fr', 'pt-PT', 'pt-BR', 'de'], { name });
  expect(['fr', 'pt-BR', 'de'].map((locale) => localise(tea, locale).form.name)).toEqual([
    'Thé',
    'Chá',
    'Tea',
  ]);
});

test('a default that looks like a text stays an answer', () => {
  const matrix = form(['de'], {}, [{ type: 'matrix', default: { builtIn: 'yes' } }]);
  expect(fieldsOf(localise(matrix).form)[0].default).toEqual({ builtIn: 'yes' });
});
