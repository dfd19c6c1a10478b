import { isTurnedAway } from '../../engine/submission.ts';
import { find } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Offering a new response would invite someone who was turned away to try other answers. */
export const earlyEnding: Feature = (live) => {
  const again = find(live.root, '.aw-thanks>:last-child');
  if (again.hidden) return;
  // A preview, which has no start, keeps its button.
  live.on('askwell:sent', () => (again.hidden = !!live.start && isTurnedAway(live.sent!.outcome)));
};
