import { hasContent } from '../engine/input.ts';
import { find } from './controls.ts';
import { element } from './element.ts';
import type { LiveForm } from './live-form.ts';

/** Gives a function that shows why the form is closed or, with no reason, that it is open again. */
export function closedNotice(live: LiveForm): (html?: string) => void {
  const { root, data } = live;
  const notice = element('div', { className: 'aw-note aw-closed', role: 'alert' });
  let shown: string | undefined;
  live.on('askwell:sent', () => notice.remove());
  return (html) => {
    if (!html && !shown) return;
    // The server made this from the author's Markdown.
    if (html !== shown) notice.innerHTML = html ?? '';
    shown = html;
    const isInSummary = notice.textContent === find(root, '.aw-summary .aw-notice').textContent;
    if (!html || isInSummary) notice.remove();
    else if (!notice.isConnected) find(root, '.aw-title').after(notice);
    // What the person has typed stays on the screen.
    const { input } = live.verdict;
    const isTyped = (key: string): boolean =>
      hasContent(input[key]) && JSON.stringify(input[key]) !== JSON.stringify(data.opening[key]);
    find(root, 'form').hidden = !!html && !isInSummary && !Object.keys(input).some(isTyped);
  };
}
