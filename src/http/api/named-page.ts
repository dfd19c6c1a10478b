import { Refusal } from '../../errors/refusal.ts';
import { stepOfPage } from '../../intake/turns/funnel.ts';
import type { AppContext } from '../context.ts';

/** The step of the page whose key is in the query, if one is. */
export function stepNamedIn(context: AppContext): number | undefined {
  const key = context.req.query('page');
  const step = key === undefined ? undefined : stepOfPage(context.get('post'), key);
  if (key === undefined || step !== undefined) return step;
  throw new Refusal(400, 'The query’s “page” must be the key of one of the form’s pages.');
}
