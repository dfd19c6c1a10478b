import type { Element, Properties } from 'hast';
import { h } from 'hastscript';
import type { Picture } from '../engine/referred.ts';

/** Its size holds its place while it loads. Another host learns neither the form's address nor a link's secret. */
export function pictureElement(
  { src, width, height }: Picture,
  properties: Properties & { alt: string },
): Element {
  const referrerPolicy = src.startsWith('/') ? undefined : 'no-referrer';
  return h('img', { ...properties, src, width, height, referrerPolicy });
}
