/** The integration's `messages` option: wording for every form of a site. */
import { inspect } from 'node:util';
import { canonicalLocale } from '../../src/syntax/readers/locales.ts';
import { guess } from '../../src/syntax/phrases.ts';
import type { SiteMessages } from '../../src/config/site.ts';
import { isRecord } from '../../src/engine/input.ts';
import { own } from '../../src/engine/submission.ts';
import { en } from '../../src/i18n/en.ts';
import { pluralFault, slotsIn } from '../../src/i18n/slots.ts';

/** Adds what is wrong with the option to `faults`. */
export function readSiteMessages(option: unknown, faults: string[]): SiteMessages {
  if (!isRecord(option)) {
    faults.push(
      `messages: expected an object such as { en: { submit: 'Send' } }, but received ${inspect(option)}`,
    );
    return {};
  }
  const byLocale: SiteMessages = {};
  for (const [tag, messages] of Object.entries(option)) {
    const locale = canonicalLocale(tag);
    if (!locale) faults.push(`messages.${tag}: expected a locale as the key, such as 'en' or 'pt-BR'`);
    else if (!isRecord(messages)) {
      faults.push(`messages.${tag}: expected an object of texts by name, but received ${inspect(messages)}`);
    } else {
      for (const [name, text] of Object.entries(messages)) {
        const fault = messageFault(name, text);
        if (fault) faults.push(`messages.${tag}.${name}: ${fault}`);
        else (byLocale[locale] ??= {})[name] = text as string;
      }
    }
  }
  return byLocale;
}

function messageFault(name: string, text: unknown): string | undefined {
  const original = own<string>(en, name);
  if (original === undefined) {
    const likely = guess(name, Object.keys(en));
    return `unknown message; ${likely ? `did you mean ${likely}?` : 'docs/languages.md lists the names'}`;
  }
  if (typeof text !== 'string' || !text.trim()) return `expected some text, but received ${inspect(text)}`;
  const slots = slotsIn(original);
  const fault = pluralFault(name, text, slots);
  if (fault) return fault.join('; ');
  const unknown = slotsIn(text).find((slot) => !slots.includes(slot));
  return unknown && `unknown slot ${unknown}; this message has ${slots.join(', ') || 'none'}`;
}
