/** Back and Forward. A browser refills a form with answers that may be out of date, and its radios by position. */
import type { Input } from '../engine/input.ts';
import { findAll, readControls } from './controls.ts';
import { fillVisible } from './fill.ts';
import type { LiveForm } from './live-form.ts';

/** How this page was loaded, and from which address. */
export function navigationEntry(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
}

/** Whether Back or Forward is loading this page. A client-side router brings its forms after the load. */
export function isRevisit(): boolean {
  return navigationEntry()?.type === 'back_forward' && document.readyState !== 'complete';
}

/** Firefox and Safari refill the controls before any script runs. Chromium does it between `load` and `pageshow`. */
export function undoRefill(live: LiveForm): void {
  const { root, data, signal } = live;
  if (!isRevisit()) return;
  // A page that answers a post came with answers of its own.
  if (!data.address) fillVisible(live, data.opening);
  let loaded: Input | undefined;
  live.onWindow('load', () => {
    loaded = readControls(root);
  });
  addEventListener('pageshow', () => loaded && fillVisible(live, loaded), { signal, once: true });
}

/** Tells the features when the person leaves the page, and when the back-forward cache brings it back. */
export function watchVisits(live: LiveForm): void {
  let wasSent = false;
  /** Safari empties a form or a control with `autocomplete` off when its page comes back from the cache. */
  let unoffered: HTMLElement[] = [];
  live.onWindow('pagehide', ({ persisted }) => {
    wasSent = live.sent !== undefined;
    live.emit('askwell:hide');
    // Leaves nothing for the browser to remember, as Firefox refills on a reload too.
    if (wasSent || !persisted) fillVisible(live, live.data.opening);
    unoffered = persisted ? findAll(live.root, '[autocomplete=off]') : [];
    for (const each of unoffered) each.removeAttribute('autocomplete');
  });
  live.onWindow('pageshow', ({ persisted }) => {
    if (!persisted) return;
    for (const each of unoffered) each.setAttribute('autocomplete', 'off');
    if (wasSent) live.reset();
    live.emit('askwell:return');
  });
}
