/** A letter as HTML. Mail programs keep little of CSS, so it is tables and inline styles, with dark colours for those that can. */
import type { Element, ElementContent } from 'hast';
import { h, type Child } from 'hastscript';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { stringify } from '../../markup/stringify.ts';
import type { Letter } from './letter.ts';

export interface Link {
  label: string;
  url: string;
}

/** A letter whose links are all full addresses. */
export interface LinkedLetter extends Omit<Letter, 'action'> {
  /** The form's name. */
  sender: string;
  action?: Link;
  unsubscribe?: Link;
}

const FONT = "font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";
const MUTED = 'color:#565b6c;font-size:14px;line-height:1.5';
const WRAP = 'overflow-wrap:anywhere;word-break:break-word';
const LINK = 'color:#3b48c8';

const DARK = `:root{color-scheme:light dark}@media (prefers-color-scheme:dark){${[
  '.page{background:#101117!important}',
  '.card{background:#1a1c25!important;color:#eceef5!important;border-color:#a5b0ff!important}',
  '.muted{color:#a9aec0!important}',
  '.line{border-color:#3a3d4a!important}',
  'a{color:#a5b0ff!important}',
  '.button{background:#a5b0ff!important}',
  '.button a{color:#101117!important}',
].join('')}}`;

const STYLES: Record<string, string> = {
  p: 'margin:0 0 16px',
  ul: 'margin:0 0 16px',
  ol: 'margin:0 0 16px',
  h2: 'margin:24px 0 8px;font-size:18px;line-height:1.3',
  h3: 'margin:24px 0 8px;font-size:16px',
  a: LINK,
  img: 'max-width:100%',
  pre: 'white-space:pre-wrap',
};

function styled(node: ElementContent): ElementContent {
  if (node.type !== 'element') return node;
  const properties = { ...node.properties, style: STYLES[node.tagName] };
  return { ...node, properties, children: node.children.map(styled) };
}

function frame(style: string, ...rows: Child[]): Element {
  return h('table', { role: 'presentation', cellPadding: 0, cellSpacing: 0, border: 0, style }, ...rows);
}

function answerList(answers: NonNullable<Letter['answers']>): Element {
  const rows = answers.map(({ label, text }) =>
    h(
      'tr',
      h(
        'td.line',
        { style: 'padding:10px 0;border-top:1px solid #d9dbe3' },
        h('div.muted', { style: MUTED }, label),
        h('div', h('span', { dir: 'auto' }, text)),
      ),
    ),
  );
  return frame('width:100%;margin:8px 0 16px;color:inherit;font:inherit', rows);
}

function button({ label, url }: Link): Element {
  const style = 'display:inline-block;padding:12px 20px;color:#ffffff;font-weight:600;text-decoration:none';
  const link = h('a', { href: url, style }, label);
  return frame(
    'margin:8px 0 16px',
    h('tr', h('td.button', { style: 'border-radius:8px;background:#3b48c8' }, link)),
  );
}

export function letterHtml(letter: LinkedLetter, { locale, dir }: FullLocalisedForm): string {
  const { subject, sender, heading, body, answers, action, note, unsubscribe } = letter;
  const small = (content: Child): Element => h('p.muted', { style: `margin:0 0 8px;${MUTED}` }, content);
  const card = h(
    'td.card',
    {
      style: `padding:24px 24px 16px;border-top:6px solid #3b48c8;border-radius:10px;background:#ffffff;color:#191b24;${FONT};font-size:16px;line-height:1.5;text-align:${dir === 'rtl' ? 'right' : 'left'};${WRAP}`,
    },
    heading && small(sender),
    h('h1', { style: 'margin:0 0 16px;font-size:24px;line-height:1.25' }, heading ?? sender),
    body.map(styled),
    answers?.length ? answerList(answers) : null,
    action && button(action),
    note && small(note),
    unsubscribe && small(h('a', { href: unsubscribe.url, style: LINK }, unsubscribe.label)),
  );
  const head = h(
    'head',
    h('meta', { charSet: 'utf-8' }),
    h('meta', { name: 'viewport', content: 'width=device-width,initial-scale=1' }),
    h('meta', { name: 'color-scheme', content: 'light dark' }),
    h('meta', { name: 'format-detection', content: 'telephone=no,date=no,address=no,email=no,url=no' }),
    h('title', subject),
    h('style', DARK),
  );
  // Web mail drops the outer elements, so the language and direction are said again inside them.
  const page = h(
    'div.page',
    { role: 'main', lang: locale, dir, style: 'padding:24px 12px;background:#f1f2f7' },
    frame('width:100%;max-width:600px;margin:0 auto', h('tr', card)),
  );
  const whole = h('body.page', { style: 'margin:0;background:#f1f2f7' }, page);
  return stringify([{ type: 'doctype' }, h('html', { lang: locale, dir }, head, whole)]);
}
