import { pipe } from '../../engine/pipe.ts';
import { findAll, slotAround } from '../controls.ts';
import type { Feature } from '../live-form.ts';

export const piping: Feature = (live) => {
  live.on('askwell:update', () => {
    for (const element of findAll(live.root, 'form [data-pipe]')) {
      const text = pipe(element.dataset.pipe!, slotAround(live, element)?.scope ?? live.verdict);
      // An <output> is announced whenever it is written.
      if (element.textContent !== text) element.textContent = text;
    }
  });
};
