import type { Element } from 'hast';
import { h } from 'hastscript';
import { withUnseen } from './widgets.ts';

/**
 * A secret, link or command with a Copy button. `what` names it for a screen reader: "the link".
 * The script shows the button. Without it, one click selects the whole text.
 */
export function copyable(text: string, what: string): Element {
  // A long list scrolls, so the keyboard must reach it.
  const isLong = text.split('\n', 9).length > 8;
  const scrolling = { className: ['long'], tabIndex: 0, role: 'group', ariaLabel: what };
  return h(
    'div.copyable',
    h('code', { translate: 'no', ...(isLong ? scrolling : {}) }, text),
    h('button', { type: 'button', hidden: true }, withUnseen('Copy', ` ${what}`)),
    h('span.unseen', { ariaLive: 'polite' }),
  );
}
