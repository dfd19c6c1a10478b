/** Erasing by id, in any form. */
import type { Actor } from '../../store/accounts/person.ts';
import { inBatches } from '../../store/batches.ts';
import { recordingEach } from '../../store/erasure/log.ts';
import { eraseInvitation, erasePartials, type Located } from '../../store/erasure/wholes.ts';
import { deleteSubmissions } from '../deletion.ts';
import type { DeletionServices } from './finish.ts';

/** Gives how many went. Call `finishErasures` next. */
export async function eraseWholes(
  services: DeletionServices,
  found: Located[],
  actor: Actor,
): Promise<number> {
  const { db } = services.store;
  let count = 0;
  const present = found.filter(({ erasedAt }) => !erasedAt);
  for (const [form, ofForm] of Map.groupBy(present, (each) => each.form)) {
    const idsOf = (kind: Located['kind']): string[] =>
      ofForm.flatMap((each) => (each.kind === kind ? each.id : []));
    // First, because a submission's deletion ends its invitation too.
    for (const id of idsOf('invitation')) if (await eraseInvitation(db, form, id, actor)) count += 1;
    for (const some of inBatches(idsOf('partial'), 200))
      count += (await erasePartials(db, form, some, actor)).length;
    const record = recordingEach(form, actor, 'submission');
    count += await deleteSubmissions(services, form, idsOf('submission'), undefined, record);
  }
  return count;
}
