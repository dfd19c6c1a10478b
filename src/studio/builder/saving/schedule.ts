/** When the builder saves, and when it looks for other people's saves. */
import type { Saver } from './saver.ts';

/** A save waits for a pause in the typing, but not for ever. */
const PAUSE_MS = 600;
const LONGEST_WAIT_MS = 4000;
const LOOK_MS = 3000;
const LONGEST_RETRY_MS = 15_000;

/** Gives the function to call after each change to the text. */
export function keepSaving(saver: Saver): () => void {
  let timer: number | undefined;
  let dueSince: number | undefined;
  let failures = 0;

  function after(delay: number): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => void sync(), delay);
  }

  async function sync(): Promise<void> {
    clearTimeout(timer);
    dueSince = undefined;
    // Now, because an earlier request may take long to fail.
    saver.shelve();
    try {
      await saver.sync();
    } finally {
      failures = saver.failure ? failures + 1 : 0;
      if (saver.isDue) after(PAUSE_MS);
      else if (failures > 0 && saver.isUnsaved) after(Math.min(500 * 2 ** failures, LONGEST_RETRY_MS));
      else if (!document.hidden) after(failures > 0 ? LONGEST_RETRY_MS : LOOK_MS);
    }
  }

  addEventListener('online', () => after(0));
  addEventListener('focus', () => after(0));
  addEventListener('pageshow', ({ persisted }) => persisted && after(0));
  document.addEventListener('visibilitychange', () => {
    // A phone may end a hidden tab with no further event.
    if (document.hidden) saver.saveAtOnce();
    else after(0);
  });
  addEventListener('pagehide', () => saver.shelve());
  addEventListener('beforeunload', (event) => {
    saver.saveAtOnce();
    if (saver.isGone || (saver.isUnsaved && !(saver.isShelved && saver.isDue))) event.preventDefault();
  });
  // The next page of the Studio may show the draft, so a link waits a moment for the save.
  addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a');
    const isPlain = !(
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.shiftKey ||
      event.altKey
    );
    if (!link?.href || link.target || link.hash || link.download || !isPlain || !saver.isDue) return;
    event.preventDefault();
    const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    void Promise.race([saver.flush(), patience]).then(() => location.assign(link.href));
  });
  after(saver.isUnsaved ? 0 : LOOK_MS);

  return () => {
    dueSince ??= Date.now();
    after(Math.min(PAUSE_MS, dueSince + LONGEST_WAIT_MS - Date.now()));
  };
}
