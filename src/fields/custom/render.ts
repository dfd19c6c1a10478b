import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Field } from '../../engine/form.ts';
import { controlsIn } from '../../markup/tree.ts';
import type { SiteTypes } from './site-types.ts';

/** A version whose type the site has since removed shows as its base. */
export function renderCustom(types: SiteTypes, { custom = '', settings = {} }: Field, box: Element): void {
  types.custom.get(custom)?.render?.({ box, control: controlsIn(box)[0]!, settings, h });
}
