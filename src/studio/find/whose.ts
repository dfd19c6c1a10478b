import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { cautionWords } from '../../results/erasure/mentions.ts';

export function whoseName(whose?: string): Element {
  return whose ? h('strong', h('bdi', whose)) : h('span.muted', 'No name given');
}

export function caution(mention?: string): Child {
  return mention && h('p.caution', cautionWords(mention));
}
