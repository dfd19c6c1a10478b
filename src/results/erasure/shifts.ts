import { parseInstance } from '../../engine/paths.ts';
import type { Erasure } from '../../store/erasure/log.ts';
import type { Selection } from './plan.ts';

function hasShifted({ kind, part }: Erasure, { answer, note }: Selection): boolean {
  if (kind === 'note') return note.some((number) => Number(number) >= Number(part));
  if (kind !== 'instance') return false;
  const [repeat, index] = parseInstance(part!);
  return answer.some(
    (path) => path.startsWith(`${repeat}[`) && parseInt(path.slice(repeat.length + 1)) >= index,
  );
}

/** The latest erasure that gave one of these numbers to another instance or note. With no revision, they may mean either. */
export function lastShift(log: Erasure[], selection: Selection): Erasure | undefined {
  return log.findLast((entry) => hasShifted(entry, selection));
}
