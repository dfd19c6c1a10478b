import type { Field } from '../../../engine/form.ts';
import type { Report } from '../../../syntax/report.ts';

type WithOptions<T> = Partial<Pick<Field<T>, 'options'>> & { display?: string };

/** A dropdown, a scrolling list and a search have no room for them. */
export function showsPictures<T>({ options = [], display = 'radios' }: WithOptions<T>): boolean {
  return display === 'radios' && options.some(({ image }) => image);
}

export function checkPicturesShown<T>(field: WithOptions<T>, report: Report): void {
  if (showsPictures(field) || !field.options?.some(({ image }) => image)) return;
  const message = 'the options have pictures, which this `display` does not show';
  report.warn(report.placeOf(field, 'display'), message, 'remove it, or the pictures');
}
