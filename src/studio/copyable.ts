import type { Element } from 'hast';
import { h } from 'hastscript';

function copyButton(what: string): Element[] {
  return [
    h('button', { type: 'button', hidden: true }, h('span', 'Copy', h('span.unseen', ` ${what}`))),
    h('span.unseen', { ariaLive: 'polite' }),
  ];
}

/**
 * A secret, link or command with a Copy button. `what` names it for a screen reader: "the link".
 * The script shows the button. Without it, one click selects the whole text.
 */
export function copyable(text: string, what: string, selector = 'code'): Element {
  // A long list scrolls, so the keyboard must reach it.
  const isLong = text.split('\n', 4).length > 3;
  const scrolling = { className: ['long'], tabIndex: 0, role: 'group', ariaLabel: what };
  return h(
    'div.copyable',
    h(selector, { translate: 'no', ...(isLong ? scrolling : {}) }, text),
    copyButton(what),
  );
}

/** The same, inside a sentence. */
export function inlineCommand(command: string): Element {
  return h('span.copyable', h('code', { translate: 'no' }, command), copyButton('the command'));
}
