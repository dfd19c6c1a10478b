/** What a plain post that stored nothing tells an agent. */
import type { Fault } from '../../engine/faults.ts';
import { LIMITS } from '../../engine/limits.ts';
import { stepsOf } from '../../engine/paging.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { isFileField } from '../../fields/file/accept.ts';
import { needsClick, offersTool, OWN_TOOL } from '../../render/declarative.ts';
import type { NotStored } from '../../render/linked-data.ts';
import type { Refusal } from '../../errors/refusal.ts';
import type { Site } from '../../config/site.ts';

const CLOSED = new Set<unknown>(['notOpen', 'closed', 'full', 'gone']);

export function refusalOutcome({ message: error, details }: Refusal): NotStored {
  if (details.faults) return { success: false, code: 'invalid', error, errors: details.faults };
  const retryAfter = Number(details.headers?.['Retry-After']) || undefined;
  return { success: false, code: CLOSED.has(details.notice) ? 'closed' : 'refused', error, retryAfter };
}

function unfinishedOutcome(faults: Fault[]): NotStored {
  return faults[0]
    ? {
        success: false,
        code: 'invalid',
        error: 'Some answers are missing or wrong.',
        errors: faults.slice(0, LIMITS.namedFields),
      }
    : { success: false, code: 'incomplete', error: 'Nothing is stored yet: the form goes on from `next`.' };
}

/** For a page that shows the form again, at `step`. */
export function formOutcome(site: Site, verdict: Verdict, step: number, cause: Refusal | Fault[]): NotStored {
  const outcome = Array.isArray(cause) ? unfinishedOutcome(cause) : refusalOutcome(cause);
  if (outcome.code === 'closed') return outcome;
  const { form } = verdict.localised;
  const steps = stepsOf(verdict);
  const lacksFile = outcome.errors?.some(({ field }) => {
    const slot = verdict.slots.get(field);
    return !!slot && isFileField(slot.field);
  });
  const next = {
    tool: offersTool(site, form) ? OWN_TOOL : undefined,
    page: steps.filter((other) => other <= step).length || 1,
    pages: steps.length,
    needsPerson: needsClick(site, form) || !!lacksFile,
  };
  return { ...outcome, next };
}
