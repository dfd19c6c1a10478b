import type { Element, RootContent } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { h } from 'hastscript';

export function stringify(children: RootContent[]): string {
  return toHtml(children, { upperDoctype: true, characterReferences: { useNamedReferences: true } });
}

/** A script's text is not escaped by HTML's rules, so `<` must not appear in it. */
export function jsonScript(type: string, data: unknown): Element {
  return h('script', { type }, JSON.stringify(data).replaceAll('<', '\\u003c'));
}
