/** The integration's `messages` option: wording for every form of a site. */
import { inspect } from 'node:util';
import { canonicalLocale } from '../../src/syntax/readers/locales.ts';
import { versionOf } from '../../src/definition/version.ts';
import { guess } from '../../src/syntax/phrases.ts';
import type { Messages } from '../../src/engine/localised-form.ts';
import type { Definition } from '../../src/engine/form.ts';
import { isRecord } from '../../src/engine/input.ts';
import { own } from '../../src/engine/submission.ts';
import { en } from '../../src/i18n/en.ts';
import { relatedLocales } from '../../src/i18n/match.ts';
import { slotsIn } from '../../src/i18n/slots.ts';

/** By canonical locale. */
export type SiteMessages = Record<string, Messages>;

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
  const unknown = slotsIn(text).find((slot) => !slots.includes(slot));
  return unknown && `unknown slot ${unknown}; this message has ${slots.join(', ') || 'none'}`;
}

/** The entries that apply to a locale, the nearest first: its own, and the one for its whole language. */
export function entriesFor(messages: SiteMessages, locale: string): Messages[] {
  return relatedLocales(Object.keys(messages), locale)
    .filter((tag) => `${locale}-`.startsWith(`${tag}-`))
    .map((tag) => messages[tag]!);
}

/** Lays a form's own wording over the site's. Other wording is another version, as it is in the file. */
export function withSiteMessages(definition: Definition, messages: SiteMessages): Definition {
  const merged = definition.locales.flatMap((locale) => {
    const entries = entriesFor(messages, locale).reverse();
    if (entries.length === 0) return [];
    return [[locale, Object.assign({}, ...entries, definition.wording?.[locale]) as Messages] as const];
  });
  if (merged.length === 0) return definition;
  const { version: _version, ...content } = definition;
  content.wording = { ...content.wording, ...Object.fromEntries(merged) };
  return { ...content, version: versionOf(content) };
}
