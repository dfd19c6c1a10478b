import type { Element, ElementContent, Properties } from 'hast';
import { h } from 'hastscript';
import { hasPipe, pipe } from '../engine/pipe.ts';
import type { Scope } from '../engine/verdict.ts';
import { markdown } from './markdown.ts';
import { withOutcome } from '../engine/outcome.ts';

/** The element keeps its template, for the island to fill again as answers change. */
export function pipeProperties(text: string): Properties {
  return { dataPipe: hasPipe(text) ? text : undefined };
}

export function pipedText(text: string, scope: Scope): Element | string {
  return hasPipe(text) ? h('span', pipeProperties(text), pipe(text, scope)) : text;
}

/** Answers go in after the Markdown is parsed, so they stay text. */
export function pipedMarkdown(source: string, level: number, scope: Scope): ElementContent[] {
  const fill = (node: ElementContent): ElementContent => {
    if (node.type === 'element') return { ...node, children: node.children.map(fill) };
    return node.type === 'text' && hasPipe(node.value) ? (pipedText(node.value, scope) as Element) : node;
  };
  const nodes = markdown(withOutcome(source, scope), level);
  return hasPipe(source) ? nodes.map(fill) : nodes;
}
