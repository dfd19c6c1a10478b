import { reviewRows } from '../../engine/review.ts';
import { find } from '../controls.ts';
import type { Feature, LiveForm } from '../live-form.ts';

export function element(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The rows of a `<dl>` of every answer. */
export function answerRows({ verdict, data: { messages } }: LiveForm, withChange: boolean): HTMLElement[] {
  return reviewRows(verdict).map(({ path, label, text, changeable }) => {
    const row = element('div', {}, element('dt', {}, label), element('dd', {}, text));
    if (withChange && changeable) {
      const button = { type: 'button', className: 'aw-quiet', value: `change:${path}` };
      const about = element('span', { className: 'aw-unseen' }, `: ${label}`);
      row.append(element('dd', {}, element('button', button, messages.change!, about)));
    }
    return row;
  });
}

export const review: Feature = (live) => {
  const list = find(live.root, '.aw-review');
  const refresh = (): void => {
    if (!list.parentElement!.hidden) list.replaceChildren(...answerRows(live, true));
  };
  live.on('askwell:step', refresh);
  live.on('askwell:update', refresh);
};
