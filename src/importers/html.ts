import { fromHtml } from 'hast-util-from-html';
import { toMdast, type Handle, type Options } from 'hast-util-to-mdast';
import { toText } from 'hast-util-to-text';
import { Parser } from 'htmlparser2';
import { toMarkdown } from 'mdast-util-to-markdown';
import { BRACES } from '../engine/pipe.ts';

/** Stands in for a `{{ pipe }}` during the conversion, which would escape the `_` in its key. */
const STAND_IN = /\uE000(\d+)\uE001/g;

const MAX_DEPTH = 200;

const unwrap: Handle = (state, node) => state.all(node);

/** A definition's Markdown has no tables and no strike-through, so only their text is kept. */
const CONVERSION: Options = {
  document: true,
  nodeHandlers: { comment: () => undefined },
  handlers: {
    del: unwrap,
    s: unwrap,
    strike: unwrap,
    u: unwrap,
    table: (state, node) => state.toFlow(state.all(node)),
    tr: (_state, node) => {
      const cells = node.children.flatMap((cell) => (cell.type === 'element' ? toText(cell) : []));
      return { type: 'paragraph', children: [{ type: 'text', value: cells.join(' | ') }] };
    },
  },
};

/** The converters recurse, so the depth is measured first by a parser that does not. */
function checkDepth(html: string): void {
  let depth = 0;
  const onopentagname = (): void => {
    if (++depth <= MAX_DEPTH) return;
    const start = JSON.stringify(html.slice(0, 60));
    throw new Error(
      `The text that starts ${start} nests HTML deeper than ${MAX_DEPTH} levels. Close its tags.`,
    );
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }).end(html);
}

export function htmlToMarkdown(html: string): string {
  checkDepth(html);
  const pipes: string[] = [];
  const guarded = html.replace(BRACES, (pipe) => `\uE000${pipes.push(pipe) - 1}\uE001`);
  const markdown = toMarkdown(toMdast(fromHtml(guarded, { fragment: true }), CONVERSION), { bullet: '-' });
  return markdown.replace(STAND_IN, (typed, index: string) => pipes[Number(index)] ?? typed).trim();
}

/** One line, for a label. */
export function htmlToText(html: string): string {
  checkDepth(html);
  return toText(fromHtml(html, { fragment: true }))
    .replace(/\s+/g, ' ')
    .trim();
}
