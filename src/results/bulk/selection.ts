/** All the submissions that pass a filter, as a page counted them. */
import { createHash } from 'node:crypto';
import { Refusal } from '../../errors/refusal.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';
import { horizonOf, type Horizon } from '../../store/submissions/horizon.ts';
import { scanBlocks, type BlockScan } from '../blocks/scan.ts';
import type { Filter } from '../filter.ts';
import { SeqSet } from './seq-set.ts';

export interface Selection {
  filter: Filter;
  horizon: Horizon;
  seqs: SeqSet;
  total: number;
  /** It differs whenever the rows do, even if their number is the same. */
  digest: string;
}

export function writeHorizon({ seq, submittedAt }: Horizon): string {
  return `${seq}-${Date.parse(submittedAt)}`;
}

export function readHorizon(text: string): Horizon {
  const [, seq, ms] = /^(\d{1,15})-(\d{1,14})$/.exec(text) ?? [];
  if (!seq)
    throw new Refusal(400, 'Nothing was done. Open the inbox again, and select the submissions there.');
  return { seq: Number(seq), submittedAt: new Date(Number(ms)).toISOString() };
}

export async function selectMatching(
  store: Store,
  form: FormId,
  filter: Filter,
  horizon: Horizon,
  watch: Pick<BlockScan, 'signal' | 'onProgress'> = {},
): Promise<Selection> {
  const last = (await horizonOf(store.reports, form, horizon))?.seq ?? 0;
  const [seqs, hash] = [new SeqSet(), createHash('sha256')];
  let total = 0;
  for await (const { block, rows } of scanBlocks(store, form, filter, watch)) {
    const within = Float64Array.from(rows, (row) => block.seqOf(row)).filter((seq) => seq <= last);
    for (const seq of within) seqs.add(seq);
    hash.update(within);
    total += within.length;
  }
  return { filter, horizon, seqs, total, digest: hash.digest('hex').slice(0, 32) };
}
