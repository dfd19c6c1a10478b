import { find, leavesPage } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature } from '../live-form.ts';

/** A change of language posts the answers to the page that will replace this one. */
export const languages: Feature = (live) => {
  const { root } = live;
  const link = element('input', { type: 'hidden', name: '_link', value: location.search.slice(1) });
  const snapshot = (): string => JSON.stringify([live.verdict.input, live.steps?.current]);
  let posted: string | undefined;
  let isPosting = false;
  let wasReplaced = false;

  live.on('submit', (event) => {
    if (!leavesPage(event) || event.defaultPrevented) return;
    isPosting = true;
    posted = snapshot();
    // The next page must know whose link this is, and a browser may withhold the referrer.
    if (!root.querySelector('[name=_link]')) find(root, '.aw-actions').after(link);
  });
  // On a slow line the person may carry on here, and the next page would then bring older answers.
  for (const type of ['askwell:update', 'askwell:step', 'askwell:send'] as const) {
    live.on(type, () => {
      // A reply from the server can update the form too, and change nothing that was posted.
      if (!isPosting || (type !== 'askwell:send' && snapshot() === posted)) return;
      window.stop();
      isPosting = false;
    });
  }
  live.on('askwell:hide', () => {
    wasReplaced = isPosting;
    isPosting = false;
  });
  // Back must not show the answers that went on in the other language.
  live.onWindow('pageshow', ({ persisted }) => persisted && wasReplaced && live.reset());
};
