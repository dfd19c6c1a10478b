import type { Fault } from '../engine/faults.ts';
import { boxesOf, controlsOf, find, focusInside } from './controls.ts';
import type { LiveForm } from './live-form.ts';

/** Shows a field's error beside it, or with no message takes it away. */
export function showError(box: HTMLElement, message = ''): void {
  const error = box.querySelector(':scope>.aw-error');
  if (!error || error.textContent === message) return;
  error.textContent = message;
  // A repeat's controls have errors of their own.
  for (const control of box.querySelector('template') ? [] : controlsOf(box)) {
    if (message && control.type !== 'radio') control.setAttribute('aria-invalid', 'true');
    else control.removeAttribute('aria-invalid');
  }
}

/**
 * Shows these faults and this notice in place of any earlier ones. With neither, it only clears.
 * `noticeHtml` is the server's rendering of a notice that is Markdown.
 */
export function showProblems(
  { root, data, steps }: LiveForm,
  all: Fault[],
  notice = '',
  noticeHtml = '',
): void {
  const faults = steps && all.length ? steps.turnToFaults(all) : all;
  const summary = find(root, '.aw-summary');
  const boxes = boxesOf(root);
  for (const [path, box] of boxes) showError(box, faults.find(({ field }) => field === path)?.message);
  find(summary, 'p').textContent = noticeHtml ? '' : notice;
  find(summary, '.aw-notice').innerHTML = noticeHtml;
  find(summary, ':scope>ul').replaceChildren(
    ...faults.map(({ field, message }) => {
      const item = document.createElement('li');
      const link = item.appendChild(document.createElement('a'));
      const box = boxes.get(field);
      const error = box?.querySelector('.aw-error');
      if (error) link.href = `#${error.id.replace(/-error$/, '')}`;
      // Following the link would add to the history, and its target may be a hidden option.
      link.onclick = (event) => {
        event.preventDefault();
        if (box) focusInside(box);
      };
      link.append(message);
      return item;
    }),
  );
  const prefix = `${data.messages.errorTitle} `;
  summary.hidden = !faults.length && !notice;
  // The title is shared with any other form on the page.
  document.title =
    (document.querySelector('.aw-summary:not([hidden])') ? prefix : '') + document.title.replace(prefix, '');
  summary.focus();
}
