import type { Element } from 'hast';

/** The elements inside one, in order. As in a browser, a template's content is not among them. */
export function descendants({ children }: Element): Element[] {
  return children.flatMap((child) => (child.type === 'element' ? [child, ...descendants(child)] : []));
}

export function controlsIn(box: Element): Element[] {
  return descendants(box).filter(({ tagName }) => ['input', 'select', 'textarea'].includes(tagName));
}
