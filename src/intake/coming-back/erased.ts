import type { Input } from '../../engine/input.ts';
import { topKey } from '../../engine/paths.ts';
import { own, type Submission } from '../../engine/submission.ts';
import { storeDown } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import { erasuresOf } from '../../store/erasure/log.ts';

/** A page that was open before an erasure still has what was erased. It gets the stored answers to those questions. */
export async function withoutErased(
  { store, log }: Services,
  { id, answers }: Submission,
  typed: Input,
): Promise<Input> {
  const erasures = await erasuresOf(store.db, id).catch(storeDown(log));
  const keys = erasures.flatMap(({ kind, part }) => (kind === 'note' ? [] : topKey(part!)));
  return { ...typed, ...Object.fromEntries(keys.map((key) => [key, own(answers, key)])) };
}
