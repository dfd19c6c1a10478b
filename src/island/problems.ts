import type { Fault } from '../engine/faults.ts';
import { controlsOf, find, findAll } from './controls.ts';
import type { LiveForm } from './live-form.ts';

/** Shows these faults and this notice in place of any earlier ones. With neither, it only clears. */
export function showProblems({ root, data }: LiveForm, faults: Fault[], notice = ''): void {
  const summary = find(root, '.aw-summary');
  const anchors = new Map<string, string>();
  for (const box of findAll(root, '.aw-field')) {
    const error = find(box, '.aw-error');
    const fault = faults.find(({ field }) => field === box.dataset.field);
    error.textContent = fault?.message ?? '';
    for (const control of controlsOf(box)) {
      if (fault && control.type !== 'radio') control.setAttribute('aria-invalid', 'true');
      else control.removeAttribute('aria-invalid');
    }
    anchors.set(box.dataset.field!, error.id.replace(/-error$/, ''));
  }
  find(summary, 'p').textContent = notice;
  find(summary, 'ul').replaceChildren(
    ...faults.map(({ field, message }) => {
      const item = document.createElement('li');
      const link = document.createElement('a');
      if (anchors.has(field)) link.href = `#${anchors.get(field)}`;
      link.append(message);
      item.append(link);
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
