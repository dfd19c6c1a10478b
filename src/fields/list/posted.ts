/**
 * With scripts off, a list's question posts its text box as `town`, its ticks as `town.pick`, and the text that those
 * ticks were found by as `town.for`.
 */
import { isBlank, isRecord, listOf } from '../../engine/input.ts';

export const PICK = 'pick';
export const SEARCHED = 'for';

function isControls(item: unknown): item is Record<string, unknown> {
  const names = isRecord(item) ? Object.keys(item) : [];
  return names.length > 0 && names.every((name) => name === PICK || name === SEARCHED);
}

/** The answer that those controls hold. Anything else comes back as it is. */
export function fromControls(raw: unknown, isList: boolean): unknown {
  const items = listOf(raw);
  const controls = items.at(-1);
  if (!isControls(controls)) return raw;
  const picks = listOf(controls[PICK]).filter((pick) => !isBlank(pick));
  // Text that is still the search for these ticks has served its purpose.
  const typed = items.slice(0, -1).filter((text) => picks.length === 0 || text !== controls[SEARCHED]);
  return isList ? [...picks, ...typed] : (typed[0] ?? picks[0]);
}
