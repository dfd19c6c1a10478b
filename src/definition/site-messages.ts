import type { SiteMessages } from '../config/site.ts';
import type { Definition } from '../engine/form.ts';
import type { Messages } from '../engine/localised-form.ts';
import { relatedLocales } from '../i18n/match.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { versionOf } from './version.ts';

/** The entries that apply to a locale, the nearest first: its own, and the one for its whole language. */
function entriesFor(messages: SiteMessages, locale: string): Messages[] {
  return relatedLocales(Object.keys(messages), locale)
    .filter((tag) => `${locale}-`.startsWith(`${tag}-`))
    .map((tag) => messages[tag]!);
}

/** Lays a form's own wording over the site's. Other wording is another version, as it is in the file. */
export function withSiteMessages(definition: Definition, messages: SiteMessages = {}): Definition {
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

/** The reader sees one file, so it warns of a language that the site's messages may supply. */
export function isSettledBy(messages: SiteMessages | undefined, { message }: Diagnostic): boolean {
  const locale = /^there are no built-in messages in `([^`]+)`/.exec(message)?.[1];
  return locale !== undefined && entriesFor(messages ?? {}, locale).length > 0;
}
