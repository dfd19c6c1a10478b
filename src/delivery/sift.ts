/**
 * The intake queues a submission for every destination, and reads no condition. Before a destination with one is
 * sent anything, this takes out what it does not want.
 */
import { isTurnedAway } from '../engine/submission.ts';
import { calls, termOf } from '../results/where/source.ts';
import { listUnsifted, settleSifting, wasTold, type Unsifted } from '../store/deliveries/sifting.ts';
import type { Destination } from '../store/deliveries/tables.ts';
import { handleIn } from '../store/forms.ts';
import { conditionReader } from './condition.ts';
import { revisionOf, statesBefore } from './revision.ts';
import type { DeliveryServices } from './services.ts';

/** Other destinations wait meanwhile. */
const AT_ONCE = 200;

/** Mail and Slack are spared the people whom a study turned away, unless the condition asks about that. */
function takesTurnedAway({ kind, condition }: Destination): boolean {
  const term = termOf(condition!);
  return kind === 'webhook' || (!!term && calls(term, 'outcome'));
}

/** Tells whether more is waiting. */
export async function sift({ store, log }: DeliveryServices, destination: Destination): Promise<boolean> {
  const { db } = store;
  const waiting = await listUnsifted(db, destination, AT_ONCE);
  if (waiting.length === 0) return false;
  const whereOf = await conditionReader(db, destination.form, destination.condition!);
  const isSpared = !takesTurnedAway(destination);
  let unfit = 0;

  async function isWanted({ submissionId: id, revision: number }: Unsifted): Promise<boolean> {
    const { submission } = (await revisionOf(store, id, number)) ?? {};
    if (!submission || (isSpared && number === 0 && isTurnedAway(submission.outcome))) return false;
    const where = await whereOf(submission.version);
    // An alert too many does less harm than one that never comes.
    if (!where) unfit++;
    if (!where || where.test(submission)) return true;
    if (number === 0) return false;
    // Whoever heard of a submission hears of its changes. The log knows that for a while, and the timeline for good.
    if (await wasTold(db, destination, id, number)) return true;
    for (const earlier of await statesBefore(store, submission, number))
      if ((await whereOf(earlier.version))?.test(earlier)) return true;
    return false;
  }

  const wanted = new Set<Unsifted>();
  for (const delivery of waiting) if (await isWanted(delivery)) wanted.add(delivery);
  await settleSifting(
    db,
    destination,
    [...wanted],
    waiting.filter((each) => !wanted.has(each)),
  );
  if (unfit > 0) {
    const facts = { form: handleIn(destination.form), destination: destination.id };
    log.warn(facts, 'A destination’s condition no longer fits its form, so it is sent everything');
  }
  return waiting.length === AT_ONCE;
}
