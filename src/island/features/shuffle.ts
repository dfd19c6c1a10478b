import { findAll } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** For a static page, which is in the author's order. Each list is shuffled once, as it arrives. */
export const shuffle: Feature = (live) => {
  // By value, so that the dropdowns of one ranking agree.
  const ranks = new Map<unknown, number>();
  const rank = (item: Element): number => {
    const name = item.closest<HTMLElement>('[data-field]')!.dataset.field! + item.textContent;
    if (!ranks.has(name)) ranks.set(name, Math.random());
    return ranks.get(name)!;
  };
  live.onUpdate((changed) => {
    if (changed) return;
    for (const list of findAll<HTMLSelectElement>(live.root, '[data-shuffle]')) {
      const { value, children } = list;
      const focused = list.querySelector<HTMLElement>(':focus');
      const isPinned = (item: Element): boolean => item.hasAttribute('data-pinned');
      const free = [...children].filter((item) => !isPinned(item)).sort((a, b) => rank(a) - rank(b));
      list.append(...[...children].map((item) => (isPinned(item) ? item : free.pop()!)));
      // Moving things loses a dropdown's choice, and the focus.
      list.value = value;
      focused?.focus();
      list.removeAttribute('data-shuffle');
    }
  });
};
