import type { Element } from 'hast';
import { h, type Child } from 'hastscript';

/** A row of `ul.entries`. */
export function entry(title: Child, detail: Child[], ...actions: Child[]): Element {
  return h('li', h('div', title, h('div.muted', ...detail)), h('div.row', ...actions));
}
