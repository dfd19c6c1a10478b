import { expect, test } from 'vitest';
import { resolveOptions } from '../../integrations/askwell/options.ts';
import { shared } from '../../integrations/askwell/registry.ts';
import { isSettledBy, withSiteMessages } from '../../src/definition/site-messages.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { localise } from '../../src/i18n/localise.ts';
import { survey } from './sites.ts';

const read = (more) => readDefinition(survey('Test', more), 'test.yaml');

test("the form's wording wins, then the site's for the locale, then the site's for the language", () => {
  const { messages } = resolveOptions({
    messages: {
      pt_br: { submit: 'region', next: 'region' },
      pt: { submit: 'language', next: 'language', back: 'language' },
      'pt-PT': { remove: 'elsewhere' },
    },
  });
  const { definition } = read('locales: [pt-BR]\nmessages: { submit: form }');
  const merged = withSiteMessages(definition, messages);
  expect(localise(merged).messages).toMatchObject({
    submit: 'form',
    next: 'region',
    back: 'language',
    remove: 'Remover',
  });
  expect(merged.version).not.toBe(definition.version);

  const english = read('').definition;
  expect(withSiteMessages(english, messages)).toBe(english);
});

test('a language that the site supplies settles the warning about it, and no other', () => {
  shared.messages = { nl: { submit: 'Versturen' } };
  const { diagnostics } = read('locales: [nl-BE, sv]');
  expect(
    diagnostics.filter((each) => isSettledBy(shared.messages, each)).map(({ message }) => message),
  ).toEqual([expect.stringContaining('`nl-BE`')]);
});

test.each([
  ['Send', "messages: expected an object such as { en: { submit: 'Send' } }, but received 'Send'"],
  [{ submit: 'Send' }, 'messages.submit: expected a locale as the key'],
  [{ en: ['Send'] }, 'messages.en: expected an object of texts by name'],
  [{ en: { sumbit: 'Send' } }, 'messages.en.sumbit: unknown message; did you mean submit?'],
  [{ en: { submit: ' ' } }, "messages.en.submit: expected some text, but received ' '"],
  [{ en: { required: 'Fill {name}' } }, 'unknown slot {name}; this message has {label}'],
])('the option messages: %j is refused', (messages, fault) => {
  expect(() => resolveOptions({ messages } as never)).toThrow(fault);
});
