import type { Element } from 'hast';
import { h } from 'hastscript';
import { optionLabel } from '../../engine/display.ts';
import { everyField, type Form } from '../../engine/form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { pageTitle } from '../../results/summary/funnel.ts';
import { answerPair } from './answers.ts';

/** The name of what was shuffled, and of each of its parts. */
function named(form: Form, key: string, parts: string[]): [name: string, parts: string[]] {
  const field = everyField(form.pages).find((each) => each.shuffle && each.key === key.split('.').at(-1));
  if (key === 'pages' && form.pages.some((page) => page.shuffle))
    return ['Pages', parts.map((part) => pageTitle(form, part))];
  const labels = parts.map((part) =>
    field?.fields
      ? field.fields.find((member) => member.key === part)?.label || part
      : optionLabel(field?.rows ?? field?.options, part),
  );
  return [field?.label || key, labels];
}

export function shownOrder(form: Form, order: Record<string, string[]>): Element {
  const pairs = Object.entries(order).map(([key, parts]) => {
    const [name, labels] = named(form, key, parts);
    const items = labels.map((label) => h('li', label.replace(PIPE, '…')));
    return answerPair(name.replace(PIPE, '…'), h('dd', { dir: 'auto' }, h('ol', items)));
  });
  return h('section.card', h('h2', 'Order shown'), h('dl.answers', pairs));
}
