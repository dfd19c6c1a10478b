import type { Element } from 'hast';
import { h } from 'hastscript';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import type { Site } from '../config/site.ts';
import { intentButton } from '../markup/question.ts';
import { formUrl } from '../config/urls.ts';

const ownNames = new Map<string, string>();

/** A language's name in that language, for a person who cannot read the page as it is. */
function ownName(locale: string): string {
  if (!ownNames.has(locale)) {
    const name = new Intl.DisplayNames(locale, { type: 'language' }).of(locale) ?? locale;
    ownNames.set(locale, name.charAt(0).toLocaleUpperCase(locale) + name.slice(1));
  }
  return ownNames.get(locale)!;
}

/** Buttons, not links: a post takes the answers along, with scripts or without. */
export function languageSwitcher({ form, locale, messages }: FullLocalisedForm): Element | undefined {
  if (form.locales.length < 2) return undefined;
  const items = form.locales.map((lang) =>
    lang === locale
      ? h('strong', { ariaCurrent: 'true' }, ownName(lang))
      : intentButton(`locale:${lang}`, { className: ['aw-quiet'], lang }, ownName(lang)),
  );
  return h('div.aw-languages', { role: 'group', ariaLabel: messages.language }, items);
}

export function alternateLinks(site: Site, { form }: FullLocalisedForm): Element[] {
  if (form.locales.length < 2) return [];
  const link = (hrefLang: string, locale: string): Element =>
    h('link', { rel: 'alternate', hrefLang, href: (site.origin ?? '') + formUrl(site, form, locale) });
  return [...form.locales.map((locale) => link(locale, locale)), link('x-default', form.locales[0]!)];
}
