import { AstroError } from 'astro/errors';
import { matchLocale } from '../../../src/i18n/match.ts';
import { embeddedForm } from '../../../src/render/embed.ts';
import { requireDefinition, requireServed } from '../site.ts';

export interface SurveyProps {
  /** The name of the form's file in `content/surveys/`, without its extension. */
  id: string;
  /** One of the form's `locales`. By default the page's own locale if the form has it, or else its first. */
  locale?: string;
  /** The level of the form's title, to fit the outline of your page. */
  headingLevel?: 1 | 2 | 3 | 4 | 5 | 6;
}

/** For each page being rendered, how often it has used each form. */
const uses = new WeakMap<object, Map<string, number>>();

export function renderSurvey(
  { id, locale, headingLevel }: SurveyProps,
  page: object,
  pageLocale?: string,
): string {
  const served = requireServed();
  const form = requireDefinition(served, id);
  if (locale !== undefined && !matchLocale(form.locales, locale)) {
    throw new AstroError(`The form "${id}" has no locale "${locale}". It has: ${form.locales.join(', ')}.`);
  }
  if (headingLevel !== undefined && ![1, 2, 3, 4, 5, 6].includes(headingLevel)) {
    throw new AstroError(`<Survey id="${id}"> needs a headingLevel from 1 to 6, as in headingLevel={2}.`);
  }
  const counts = uses.get(page) ?? new Map<string, number>();
  const instance = counts.get(id) ?? 0;
  uses.set(page, counts.set(id, instance + 1));
  return embeddedForm(served, form, { locale: locale ?? pageLocale, instance, headingLevel });
}
