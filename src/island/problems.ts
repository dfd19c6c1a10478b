import type { Fault } from '../engine/faults.ts';
import { ANSWER_PARTS, MEMBERS, STEPS } from '../engine/uses.ts';
import { boxesOf, controlsOf, find, findAll, focusInside } from './controls.ts';
import { element } from './element.ts';
import type { LiveForm } from './live-form.ts';

/** Shows a field's error beside it, or with no message takes it away. */
export function showError(box: HTMLElement, message = ''): void {
  const error = box.querySelector(':scope>.aw-error');
  if (!error || error.innerHTML === message) return;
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

/** An empty block holds the error's room until the next press of a button, so no control moves under the pointer. */
function clearInPlace(box: HTMLElement): void {
  const error = box.querySelector(':scope>.aw-error');
  if (!error?.textContent) return;
  const room = element('div', {});
  room.style.height = getComputedStyle(error).height;
  showError(box);
  error.append(room);
}

/** The title is shared with any other form on the page. */
function markTitle({ data }: LiveForm): void {
  const prefix = `${data.messages.errorTitle} `;
  const title = document.title.replace(prefix, '');
  document.title = document.querySelector('.aw-summary:not([hidden],[inert])') ? prefix + title : title;
}

/**
 * Shows these faults and this notice in place of any earlier ones. With neither, it only clears.
 * `noticeHtml` is the server's rendering of a notice that is Markdown.
 */
export function showProblems(live: LiveForm, all: Fault[], notice = '', noticeHtml = ''): void {
  const { root, steps } = live;
  const faults = STEPS && steps && all.length > 0 ? steps.turnToFaults(all) : all;
  const summary = find(root, '.aw-summary');
  const boxes = boxesOf(root);
  for (const [path, box] of boxes) showError(box, faults.find(({ field }) => field === path)?.message);
  find(summary, 'p').textContent = noticeHtml ? '' : notice;
  find(summary, '.aw-notice').innerHTML = noticeHtml;
  const items = faults.map((fault) => summaryItem(fault, boxes.get(fault.field)));
  find(summary, ':scope>ul').replaceChildren(...items);
  summary.hidden = faults.length === 0 && !notice;
  summary.inert = false;
  markTitle(live);
  summary.focus();

  const isFound = ({ field }: Fault): boolean => live.verdict.faults.some((fault) => fault.field === field);
  const wasFound = faults.map(isFound);
  root.oninput = ({ target }) =>
    faults.forEach((fault, index) => {
      const box = boxes.get(fault.field);
      // What only the server can find, such as a value that is taken, stays until its own answer changes.
      if (box && (wasFound[index] || box.contains(target as Node)) && !isFound(fault)) {
        clearInPlace(box);
        // The style hides what is inert, and keeps its room.
        items[index]!.inert = true;
        summary.inert = items.every((item) => item.inert);
        markTitle(live);
      }
    });
}
