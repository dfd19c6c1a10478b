import { actionFor } from '../../engine/action.ts';
import { hasContent } from '../../engine/input.ts';
import { find } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature } from '../live-form.ts';

/** A static page does not know that its form has closed or filled up since the build, so it asks. */
export const schedule: Feature = (live) => {
  fetch(actionFor(live.data.action, 'status'))
    .then((response) => response.json())
    .then(({ closedHtml }: { closedHtml?: string }) => {
      if (!closedHtml) return;
      const form = find(live.root, 'form');
      // The server made this from the author's Markdown.
      const notice = element('div', { className: 'aw-note', role: 'alert', innerHTML: closedHtml });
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
