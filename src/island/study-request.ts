import type { LiveForm } from './live-form.ts';

/** The address of the form's post with another operation, so that it names the same start, version, language and key. */
export function studyUrl(
  { data }: LiveForm,
  operation: 'turn' | 'count',
  step?: number,
  channel = 'page',
): string {
  const key = step === undefined ? '' : (data.form.pages[step]?.key ?? '_review');
  const page = key && `page=${encodeURIComponent(key)}&`;
  return data.action.replace(/page(\/?\?)/, `${operation}$1${page}`).replace(/page$/, channel);
}
