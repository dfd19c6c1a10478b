import type { Element, ElementContent } from 'hast';
import { toText } from 'hast-util-to-text';
import { h } from 'hastscript';
import type { Link, LinkedLetter } from './layout.ts';

function text(value: string): ElementContent {
  return { type: 'text', value };
}

/** Writes out what plain text would lose: the address of a link, the words of a picture and the marks of a list. */
function spelled(node: ElementContent, mark = '-'): ElementContent {
  if (node.type !== 'element') return node;
  const { tagName, properties } = node;
  if (tagName === 'img') return text(properties.alt ?? '');
  let number = Number(properties.start ?? 1);
  const children = node.children.map((child) =>
    spelled(child, tagName === 'ol' && child.type === 'element' ? `${number++}.` : undefined),
  );
  if (tagName === 'li') {
    const first = children.find(
      (child): child is Element => child.type === 'element' && child.tagName === 'p',
    );
    (first?.children ?? children).unshift(text(`${mark} `));
  }
  const { href } = properties;
  if (typeof href === 'string' && href.replace(/^(mailto|tel):/, '') !== toText(node))
    children.push(text(` <${href}>`));
  return { ...node, tagName: /^(h\d|ul|ol)$/.test(tagName) ? 'p' : tagName, children };
}

/** An address has a line to itself, so that no mail program takes its neighbours into the link. */
function linkLines(link?: Link): string | undefined {
  return link && `${link.label}\n${link.url}`;
}

/** Answers are indented, so that none can pass for a label or for our own words. */
export function letterText(letter: LinkedLetter): string {
  const { sender, heading, body, answers = [], action, note, unsubscribe } = letter;
  const parts = [
    heading ? `${sender}\n${heading}` : sender,
    toText(spelled(h('div', body))),
    ...answers.map((answer) => `${answer.label}\n${answer.text.replace(/^/gm, '  ')}`),
    linkLines(action),
    note,
    linkLines(unsubscribe),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
