import { isTurnedAway } from '../../engine/submission.ts';
import { find } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Offering a new response would invite someone who was turned away to try other answers. A preview has no start, and keeps it. */
export const earlyEnding: Feature = (live) => {
  const again = find(live.root, '.aw-thanks>[value=restart]');
  live.on('askwell:sent', () => (again.hidden = !!live.start && isTurnedAway(live.sent!.outcome)));
};
