import { find } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** A tick would tell someone who must wait, or was turned away, that they are in. The styles give them another sign. */
export const outcomeSign: Feature = (live) => {
  live.on('askwell:sent', () => (find(live.root, '.aw-thanks').dataset.outcome = live.sent!.outcome));
};
