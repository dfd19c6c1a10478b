import type { Element, RootContent } from 'hast';
import { h } from 'hastscript';
import rehypeStringify from 'rehype-stringify';
import { unified } from 'unified';

const processor = unified()
  .use(rehypeStringify, { upperDoctype: true, characterReferences: { useNamedReferences: true } })
  .freeze();

export function stringify(children: RootContent[]): string {
  return processor.stringify({ type: 'root', children });
}

/** A script's text is not escaped by HTML's rules, so `<` must not appear in it. */
export function jsonScript(type: string, data: unknown): Element {
  return h('script', { type }, JSON.stringify(data).replaceAll('<', '\\u003c'));
}
