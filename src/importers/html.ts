import { toText } from 'hast-util-to-text';
import { Parser } from 'htmlparser2';
import rehypeParse from 'rehype-parse';
import rehypeRemark, { type Options } from 'rehype-remark';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { BRACES } from '../engine/pipe.ts';

/** Characters for private use, which Markdown does not escape as it would the `_` in a key. */
const STAND_IN = /\uE000(\d+)\uE001/g;

const MAX_DEPTH = 200;

const unwrap: NonNullable<Options['handlers']>[string] = (state, node) => state.all(node);

const parser = unified().use(rehypeParse, { fragment: true });

/** A definition's Markdown has no tables and no strike-through, so only their text is kept. */
const converter = parser()
  .use(rehypeRemark, {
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
  })
  .use(remarkStringify, { bullet: '-' });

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

export function toMarkdown(html: string): string {
  checkDepth(html);
  const pipes: string[] = [];
  const guarded = html.replace(BRACES, (pipe) => `\uE000${pipes.push(pipe) - 1}\uE001`);
  const markdown = String(converter.processSync(guarded));
  return markdown.replace(STAND_IN, (typed, index: string) => pipes[Number(index)] ?? typed).trim();
}

/** One line, for a label. */
export function toPlainText(html: string): string {
  checkDepth(html);
  return toText(parser.parse(html)).replace(/\s+/g, ' ').trim();
}
