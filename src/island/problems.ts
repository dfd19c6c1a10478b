import type { Fault } from '../engine/faults.ts';
import { ANSWER_PARTS, MEMBERS, STEPS } from '../engine/uses.ts';
import { boxesOf, controlsOf, find, findAll, focusInside } from './controls.ts';
import { element } from './element.ts';
import type { LiveForm } from './live-form.ts';

/** Shows a field's error beside it, or with no message takes it away. */
export function showError(box: HTMLElement, message = ''): void {
  const error = box.querySelector(':scope>.aw-error');
  if (!error || error.textContent === message) return;
  error.textContent = message;
  // A repeat's controls have errors of their own.
  if (MEMBERS && box.querySelector('template')) return;
  for (const control of controlsOf(box)) {
    if (message && control.type !== 'radio') control.setAttribute('aria-invalid', 'true');
    else control.removeAttribute('aria-invalid');
  }
}

/** A matrix's first row with no answer. */
function openRowOf(box: HTMLElement): HTMLElement | undefined {
  const rows = findAll(box, 'fieldset:has(>.aw-choices):not(:has(:checked))');
  return rows.find((row) => row.closest('[data-field]') === box);
}

function summaryItem({ message }: Fault, box?: HTMLElement): HTMLElement {
  const link = element('a', {}, message);
  const error = box?.querySelector('.aw-error');
  if (error) link.href = `#${error.id.replace(/-error$/, '')}`;
  // Following the link would add to the history, and its target may be a hidden option.
  link.onclick = (event) => {
    event.preventDefault();
    if (box) focusInside(ANSWER_PARTS ? (openRowOf(box) ?? box) : box);
  };
  return element('li', {}, link);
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
  const faults = STEPS && steps && all.length > 0 ? steps.turnToFaults(all) : all;
  const summary = find(root, '.aw-summary');
  const boxes = boxesOf(root);
  for (const [path, box] of boxes) showError(box, faults.find(({ field }) => field === path)?.message);
  find(summary, 'p').textContent = noticeHtml ? '' : notice;
  find(summary, '.aw-notice').innerHTML = noticeHtml;
  find(summary, ':scope>ul').replaceChildren(
    ...faults.map((fault) => summaryItem(fault, boxes.get(fault.field))),
  );
  const prefix = `${data.messages.errorTitle} `;
  summary.hidden = faults.length === 0 && !notice;
  // The title is shared with any other form on the page.
  const title = document.title.replace(prefix, '');
  document.title = document.querySelector('.aw-summary:not([hidden])') ? prefix + title : title;
  summary.focus();
}
