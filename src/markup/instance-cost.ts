/** What the instances in a post add to its page. The rest of the page is as large as the author made it. */
import type { Element, ElementContent } from 'hast';
import type { Meter, Scope } from '../engine/verdict.ts';

const weighed = new WeakSet<Element>();

/** About as many characters as the node will take, less the instances in it that were charged already. */
function weightOf(node: ElementContent): number {
  if (node.type !== 'element') return node.value.length;
  if (weighed.has(node)) return 0;
  let weight = 2 * node.tagName.length + '<></>'.length;
  for (const [name, value] of Object.entries(node.properties))
    if (value !== false) weight += name.length + String(value).length + ' =""'.length;
  for (const child of (node.content ?? node).children) weight += weightOf(child as ElementContent);
  return weight;
}

export function meterIn({ outer, engine }: Scope): Meter | undefined {
  return outer && engine.meter;
}

export function chargeInstance(scope: Scope, instance: Element): void {
  meterIn(scope)?.spend(weightOf(instance));
  weighed.add(instance);
}
