import { reviewRows } from '../../engine/review.ts';
import { find } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature, LiveForm } from '../live-form.ts';

function answerRows({ verdict, data: { messages } }: LiveForm): HTMLElement[] {
  return reviewRows(verdict).map(({ path, label, text, changeable }) => {
    const row = element('div', {}, element('dt', {}, label), element('dd', {}, text));
    if (changeable) {
      const button = { type: 'button', className: 'aw-quiet', value: `change:${path}` } as const;
      const about = element('span', { className: 'aw-unseen' }, `: ${label}`);
      row.append(element('dd', {}, element('button', button, messages.change!, about)));
    }
    return row;
  });
}

export const review: Feature = (live) => {
  const list = find(live.root, '.aw-review');
  const refresh = (): void => {
    if (!list.parentElement!.hidden) list.replaceChildren(...answerRows(live));
  };
  live.on('askwell:step', refresh);
  live.onUpdate(refresh);
};
