import type { FormLookup } from '../config/site.ts';
import { everyField, type Form } from '../engine/form.ts';
import { hasPlaces } from '../engine/vacancies.ts';
import { traitsOf } from '../fields/types.ts';
import { hasSteps } from './steps.ts';
import { showsPictures } from '../fields/choice/pictures/shown.ts';

export const FEATURE_STYLES = [
  'places',
  'partials',
  'coming-back',
  'placeholders',
  'pictures',
  'search',
  'one-at-a-time',
] as const;

/** Which of the theme's optional parts a form needs. */
export function featureStylesOf<T>(form: Form<T>): Record<(typeof FEATURE_STYLES)[number], boolean> {
  const search = everyField(form.pages).some(
    ({ optionsFrom, display }) => optionsFrom ?? display === 'search',
  );
  return {
    places: hasPlaces(form),
    partials: !!form.partials && hasSteps(form),
    'coming-back': !!(form.editable ?? form.resume),
    pictures: everyField(form.pages).some(showsPictures),
    search,
    'one-at-a-time': !!form.layout,
    placeholders: search || everyField(form.pages).some((field) => field.placeholder),
  };
}

function usesFeatureTheme(form: Form): boolean {
  return (
    Object.values(featureStylesOf(form)).includes(true) ||
    everyField(form.pages).some((field) => traitsOf(field).page?.(field).part)
  );
}

/** The stylesheet of the form's own look, if it has one. */
export function lookFiles(catalogue: FormLookup, { handle }: Form): string[] {
  const look = catalogue.assetsOf(handle)?.look;
  return look ? [look] : [];
}

/** The stylesheets of a form on a page that was not made for it alone, such as the site's own. */
export function themeFiles(catalogue: FormLookup, form: Form): string[] {
  const { theme, featureTheme } = catalogue;
  const features = featureTheme && usesFeatureTheme(form) ? [featureTheme] : [];
  return [theme, ...features, ...lookFiles(catalogue, form)];
}
