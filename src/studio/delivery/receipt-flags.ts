import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Submission } from '../../engine/submission.ts';
import { unsentReceipts } from '../../store/deliveries/unsent.ts';
import type { FormVisit } from '../route.ts';

/** By id, a badge for each person who has not been told how their response stands. */
export async function receiptFlags(
  { db, form }: FormVisit,
  rows: Submission[],
): Promise<Map<string, Element>> {
  const ids = form.definition.receipt
    ? rows.filter(({ status }) => status !== 'spam').map(({ id }) => id)
    : [];
  const unsent = await unsentReceipts(db, ids);
  return new Map(
    [...unsent].map(([id, state]) => [id, h('span.badge', { dataKind: 'failed' }, `receipt ${state}`)]),
  );
}
