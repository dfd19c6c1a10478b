import type { ElementContent, Root, Text } from 'hast';
import { defaultSchema, sanitize } from 'hast-util-sanitize';
import { LRUCache } from 'lru-cache';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { toHast } from 'mdast-util-to-hast';

const ALLOWED = {
  ...defaultSchema,
  protocols: { ...defaultSchema.protocols, href: ['http', 'https', 'mailto', 'tel'] },
};

function toSafeTree(source: string): Root {
  // Raw HTML shows as it was typed, where the default would drop it without a word.
  const html = (_state: unknown, { value }: { value: string }): Text => ({ type: 'text', value });
  return sanitize(toHast(fromMarkdown(source), { handlers: { html } }), ALLOWED) as Root;
}

const trees = new LRUCache<string, Root>({ max: 10_000, memoMethod: toSafeTree });

export function headingTag(level: number): string {
  return `h${Math.min(level, 6)}`;
}

/** Authors' Markdown as a fresh tree. Its highest heading takes `topLevel`, so the page's outline holds. */
export function markdown(source: string, topLevel: number): ElementContent[] {
  const nodes = structuredClone(trees.memo(source).children) as ElementContent[];
  const headings = nodes
    .filter((node) => node.type === 'element')
    .filter((node) => /^h\d$/.test(node.tagName));
  const levels = [...new Set(headings.map((heading) => heading.tagName))].sort();
  for (const heading of headings) heading.tagName = headingTag(topLevel + levels.indexOf(heading.tagName));
  return nodes;
}

/** The parts of Markdown's own tree that matter to an address. */
interface SourceNode {
  url?: string;
  position?: { start: { offset?: number }; end: { offset?: number } };
  children?: SourceNode[];
}

/** A path where a link, an image or a definition has its address, up to any query. */
const WRITTEN_PATH = /(?<=\][(:]\s*<?)\/[^\s?#)>]*/g;

/** The same Markdown, with the start of each address that is a path changed. Code that looks like a link stays. */
export function withAddresses(source: string, change: (path: string) => string): string {
  if (source.search(WRITTEN_PATH) < 0) return source;
  const starts = new Set<number>();
  const visit = ({ url, position, children = [] }: SourceNode): void => {
    children.forEach(visit);
    if (!url?.startsWith('/')) return;
    const afterText = children.at(-1)?.position?.end.offset ?? position!.start.offset!;
    starts.add(afterText + source.slice(afterText, position!.end.offset).search(WRITTEN_PATH));
  };
  visit(fromMarkdown(source));
  return source.replace(WRITTEN_PATH, (path, start: number) => (starts.has(start) ? change(path) : path));
}
