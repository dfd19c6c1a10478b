import type { ComponentChild, VNode } from 'preact';

const MARKS = /\*\*(.{1,300}?)\*\*|\*(\S.{0,300}?)\*|\[([^\]\n]{1,300})\]\([^)\n]{0,2000}\)/g;

/** Enough for a card to read well: bold, italic and a link's words. The preview has the real thing. */
export function Markdown({ text }: { text: string }): VNode {
  const parts: ComponentChild[] = [];
  let end = 0;
  for (const { 0: whole, 1: bold, 2: italic, 3: link, index } of text.matchAll(MARKS)) {
    const Tag = bold ? 'strong' : italic ? 'em' : 'u';
    parts.push(text.slice(end, index), <Tag>{bold ?? italic ?? link}</Tag>);
    end = index + whole.length;
  }
  return <>{[...parts, text.slice(end)]}</>;
}
