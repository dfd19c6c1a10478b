import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';

/** A checkbox or a radio inside its label, so that the whole line is its target. */
export function tickBox(control: Properties, label: Child): Element {
  return h('label.tick-box', h('input', { type: 'checkbox', ...control }), h('span', label));
}
