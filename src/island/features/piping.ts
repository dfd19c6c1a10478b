import { NO_ANSWER, pipe, pipedKeys } from '../../engine/pipe.ts';
import { findAll, slotAround } from '../controls.ts';
import type { Feature } from '../live-form.ts';

export const piping: Feature = (live) => {
  /** The elements that quote each key. */
  const quoting = new Map<string, HTMLElement[]>();

  function paint(element: HTMLElement): void {
    const text = pipe(element.dataset.pipe!, slotAround(live, element)?.scope ?? live.verdict);
    // An <output> is announced whenever it is written.
    if (element.textContent !== text) element.textContent = text;
    element.toggleAttribute('data-empty', text === NO_ANSWER);
  }

  live.onUpdate((changed) => {
    if (changed) {
      const keys = new Set([...changed.keys()].map((path) => live.verdict.slots.get(path)!.field.key));
      for (const key of keys) quoting.get(key)?.forEach(paint);
      return;
    }
    quoting.clear();
    for (const element of findAll(live.root, 'form [data-pipe]')) {
      paint(element);
      for (const key of pipedKeys(element.dataset.pipe!)) {
        if (!quoting.has(key)) quoting.set(key, []);
        quoting.get(key)!.push(element);
      }
    }
  });
};
