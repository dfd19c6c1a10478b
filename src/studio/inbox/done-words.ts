import { counted } from '../../i18n/counted.ts';
import type { Deed } from '../../results/bulk/act.ts';

/** What was done to `changed` of the `chosen` submissions. */
export function doneWords(deed: Deed, changed: number, chosen: number): string {
  const [what, rest] = [counted(changed, 'submission'), chosen - changed];
  if (deed !== 'delete') {
    if (changed === 0) return 'Nothing needed changing.';
    return `Marked ${what} as ${deed}.${rest > 0 ? ` ${counted(rest, 'other')} needed no change.` : ''}`;
  }
  if (changed === 0) return chosen === 1 ? 'It was deleted already.' : 'They were deleted already.';
  return `Deleted ${what}.${rest > 0 ? ` ${counted(rest, 'other was', 'others were')} deleted already.` : ''}`;
}
