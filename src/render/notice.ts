/** A notice says why answers are not taken, as `messages.full` does. It is the author's Markdown. */
import type { Element } from 'hast';
import { toText } from 'hast-util-to-text';
import { h } from 'hastscript';
import { linksAndImages, resolveLinks } from './links.ts';
import { markdown } from '../markup/markdown.ts';
import { withholdQuery } from './static-host.ts';
import { stringify } from '../markup/stringify.ts';
import type { Addressing } from '../config/urls.ts';

export interface NoticeForms {
  /** For a program or a field's error. Each link's address follows its words. */
  text: string;
  html: string;
}

/** Below the form's title and "There is a problem". */
const HEADING_LEVEL = 3;

/** With no notice it is empty, for the island to fill. */
export function noticeBox(notice = ''): Element {
  return h('div.aw-notice', markdown(notice, HEADING_LEVEL));
}

export function noticeForms(site: Addressing, notice: string, home?: Addressing): NoticeForms {
  const box = resolveLinks(site, noticeBox(notice), home);
  if (home) withholdQuery(box);
  const html = stringify(box.children);
  for (const link of linksAndImages(box)) {
    const { href } = link.properties;
    if (typeof href === 'string' && href !== toText(link))
      link.children.push({ type: 'text', value: ` (${href})` });
  }
  return { text: toText(box), html };
}
