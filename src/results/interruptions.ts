import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/db.ts';
import { movesOf } from '../store/forms.ts';
import type { FormId } from '../store/forms/id.ts';

interface Watch {
  /** Throws once nobody waits for the scan. */
  step(): void;
  /** Throws if the scan may have missed rows. Or an export would end early, and pass for whole. */
  end(): Promise<void>;
}

/** A refusal, so that it is not logged as a failure. */
export function cancelled(): Refusal {
  return new Refusal(400, 'The request was cancelled.');
}

export function stopIfCancelled(signal?: AbortSignal): void {
  if (signal?.aborted) throw cancelled();
}

export async function watchScan(db: Db, form: FormId, signal?: AbortSignal): Promise<Watch> {
  const moves = await movesOf(db, form);
  return {
    step: () => stopIfCancelled(signal),
    async end() {
      if ((await movesOf(db, form)) === moves) return;
      throw new Refusal(
        409,
        'The form’s submissions were moved to or from another workspace meanwhile. Try again.',
      );
    },
  };
}
