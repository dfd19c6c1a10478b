import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Field } from '../../engine/form.ts';
import type { SiteTypes } from './site-types.ts';

function controlIn(element: Element): Element | undefined {
  if (['input', 'select', 'textarea'].includes(element.tagName)) return element;
  return element.children
    .map((child) => (child.type === 'element' ? controlIn(child) : undefined))
    .find(Boolean);
}

/** A version whose type the site has since removed shows as its base. */
export function renderCustom(types: SiteTypes, { custom = '', settings = {} }: Field, box: Element): void {
  types.custom.get(custom)?.render?.({ box, control: controlIn(box)!, settings, h });
}
