import { actionFor } from '../engine/action.ts';
import { withParameter } from './action-query.ts';
import type { LiveForm } from './live-form.ts';

/** Where a page turn or a count goes. `step` is the page that the person has reached. */
export function studyUrl(
  { data }: LiveForm,
  operation: 'turn' | 'count',
  step?: number,
  channel = 'page',
): string {
  const page = step === undefined ? '' : (data.form.pages[step]?.key ?? '_review');
  const address = withParameter(actionFor(data.action, operation), 'page', encodeURIComponent(page));
  return address.replace(/page$/, channel);
}
