/** Back and Forward. What a browser remembers of a form is out of date, and it refills radios by their position. */
import type { Input } from '../engine/input.ts';
import { find, leavesPage, readControls } from './controls.ts';
import { element } from './element.ts';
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
  addEventListener('load', () => (loaded = readControls(root)), { signal });
  addEventListener('pageshow', () => loaded && fillVisible(live, loaded), { signal, once: true });
}

/** Tells the features when the person leaves the page, and when the back-forward cache brings it back. */
export function watchVisits(live: LiveForm): void {
  const { root, data, signal } = live;
  /** A change of language is posting the answers to the page that will replace this one. */
  let isHandingOver = false;
  let isFinished = false;
  const link = { type: 'hidden', name: '_link', value: location.search.slice(1) };

  live.on('submit', (event) => {
    if (!leavesPage(event) || event.defaultPrevented) return;
    isHandingOver = true;
    // The next page must know whose link this is, and a browser may withhold the referrer.
    if (!root.querySelector('[name=_link]')) find(root, '.aw-actions').after(element('input', link));
  });
  // On a slow line the person may carry on here, and that page would then bring older answers.
  for (const type of ['askwell:update', 'askwell:step', 'askwell:send'] as const) {
    live.on(type, () => {
      if (isHandingOver) stop();
      isHandingOver = false;
    });
  }

  addEventListener(
    'pagehide',
    ({ persisted }) => {
      isFinished = isHandingOver || !!live.sent;
      isHandingOver = false;
      live.emit('askwell:hide');
      // Leaves nothing for the browser to remember, as Firefox refills on a reload too.
      if (live.sent ?? !persisted) fillVisible(live, data.opening);
    },
    { signal },
  );
  addEventListener(
    'pageshow',
    ({ persisted }) => {
      if (!persisted) return;
      if (isFinished) live.reset();
      live.emit('askwell:return');
    },
    { signal },
  );
}
