import { hasContent } from '../../engine/input.ts';
import { find } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** A static page does not know that its form has closed or filled up since the build, so it asks. */
export const schedule: Feature = (live) => {
  fetch(live.data.action.replace(/page(\/?\?)/, 'status$1'))
    .then((response) => response.json())
    .then(({ closed }: { closed?: string }) => {
      if (!closed) return;
      const form = find(live.root, 'form');
      const notice = Object.assign(document.createElement('p'), { className: 'aw-note', role: 'alert' });
      notice.append(closed);
      find(live.root, '.aw-title').after(notice);
      // What the person has typed stays on the screen.
      const { input } = live.verdict;
      form.hidden = !Object.keys(input).some(
        (key) => hasContent(input[key]) && !Object.hasOwn(live.data.opening, key),
      );
    })
    // The server decides at submission anyway.
    .catch(() => undefined);
};
