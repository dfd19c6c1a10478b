/** Labels, hints and messages: their translations, markup and `${name}`. */
import { BRACES } from '../../engine/pipe.ts';
import { shorten } from '../../syntax/phrases.ts';
import {
  behaviour,
  bracketed,
  content,
  cosmetic,
  type Change,
  type YamlMap,
  type YamlText,
} from '../imported.ts';
import { tryTranslating, Untranslatable } from '../expressions.ts';
import { htmlToMarkdown, htmlToText } from '../html.ts';
import type { OutlineItem } from './outline.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import type { SheetRow } from './workbook.ts';
import { REFERENCE } from './logic/xpath.ts';

interface TextOptions {
  /** The row whose text it is, where that is a choice of the item. */
  row?: SheetRow;
  markdown?: boolean;
  /** For a text that may not show answers. */
  unpiped?: boolean;
}

const TAGS = 'a|b|big|br|center|div|em|font|h[1-6]|hr|i|img|li|ol|p|small|span|strong|sub|sup|u|ul';
const TAG = new RegExp(`</?(${TAGS})(\\s[^<>]*)?/?>`, 'i');
/** The start of something like `<NAME>`, which scripts for interviewers are full of. */
const NOT_A_TAG = new RegExp(`<(?!/?(${TAGS})[\\s/>])`, 'gi');
/** XLSForm needs no space after the signs, but `#1` is a number. */
const HEADING = /^(#{2,6}|#(?= )) */gm;

const LINK_OR_PICTURE = /<(?:a|img)\s[^<>]*?\b(?:href|src)\s*=\s*["']?([^\s"'<>]+)/gi;
const STYLE = /<(font|center|big|small|su[bp]|u)[\s>]|<\w+\s[^<>]*\bstyle\s*=/i;
const STYLES_LOST = cosmetic('colours and fonts, and emphasis in labels, were left out');
const HIDDEN = /<\w+\s[^<>]*display\s*:\s*none/i;
const EMPHASIS = /(?<![\p{L}\p{N}*_{])(\*\*?|__?)([^\s*_](?:[^*\n]{0,500}?[^\s*_])?)\1(?![\p{L}\p{N}*_}])/gu;

/** XLSForm's texts are Markdown, in which a few tags are allowed and every line break shows. */
export function convert(text: string, markdown: boolean): string {
  const html = TAG.test(text) ? text.replace(NOT_A_TAG, '&lt;') : undefined;
  if (markdown) {
    const bare = html ? htmlToMarkdown(html.replaceAll('\n', '<br>')).replace(/\\([*_#[(\n])/g, '$1') : text;
    return bare.replace(HEADING, '$1 ').replace(/(?<=^[^#\n].*)\n(?![\n#]|[-*+] |\d+[.)] )/gm, '\\\n');
  }
  return (html ? htmlToText(html) : text).replace(HEADING, '').replace(EMPHASIS, '$2').replace(/\s+/g, ' ');
}

function isStyled(cell: string, markdown: boolean): boolean {
  const isMarked =
    /<(b|em|h[1-6]|i|strong)[\s>]/i.test(cell) || [HEADING, EMPHASIS].some((mark) => cell.search(mark) >= 0);
  return STYLE.test(cell) || (!markdown && isMarked);
}

export function textOf(
  item: OutlineItem,
  column: string,
  subject: YamlMap,
  book: WorkbookIndex,
  options: TextOptions = {},
): YamlText | undefined {
  const { cells, place } = options.row ?? item;
  const losses = new Map<string, Change>();
  const lose = (change: Change): void => void losses.set(JSON.stringify(change), change);
  const pipe = (typed: string, name: string): string => {
    const toPipe = (): string => {
      if (options.unpiped) throw new Untranslatable('this text cannot show answers');
      return `{{ ${book.pipeOf(name.trim(), item)} }}`;
    };
    return (
      tryTranslating(toPipe, (why) =>
        lose(content('an answer was left out of a text', `\`${typed}\` in the ${column}: ${why}`)),
      ) ?? '…'
    );
  };
  // Double braces are plain text in XLSForm, and a pipe here.
  const unbrace = (typed: string): string => {
    lose(
      content(
        'double braces would show an answer, so they are now square brackets',
        `\`${typed}\` in the ${column}`,
      ),
    );
    return bracketed(typed);
  };
  const { locales, byName } = book.languages;
  const texts = new Map<string, string>();
  const columns = [
    [column, locales[0]!],
    ...[...byName].map(([name, locale]) => [`${column}::${name}`, locale]),
  ];
  for (const [name, locale] of columns as [string, string][]) {
    const cell = cells.get(name);
    // A lone dash is how XLSForm spells a missing translation.
    if (!cell || (cell === '-' && name !== column)) continue;
    const text = convert(cell, !!options.markdown).replace(BRACES, unbrace).replace(REFERENCE, pipe).trim();
    for (const [, address] of options.markdown ? [] : cell.matchAll(LINK_OR_PICTURE))
      lose(content('a link or picture in a plain text was left out', `\`${address!}\` in the ${column}`));
    if (HIDDEN.test(cell)) lose(content('a text now shows what `display:none` hid', `in the ${column}`));
    else if (isStyled(cell, !!options.markdown)) lose(STYLES_LOST);
    const earlier = texts.get(locale);
    if (earlier && earlier !== text)
      lose(
        content('of two texts in one language, the first was left out', `\`${earlier}\`, for \`${name}\``),
      );
    if (text) texts.set(locale, text);
  }
  for (const change of losses.values()) book.ledger.lose(subject, change, place);
  const [first] = texts.values();
  if (!first || locales.length === 1) return first;
  return { [locales[0]!]: first, ...Object.fromEntries(texts) };
}

/** Columns of the standard that change what a form does, and those that hold something for the person. */
const BEHAVING =
  /^(relevant|required|constraint|calculation|default|read_only|trigger|choice_filter|repeat_count|save_to|public_key|submission_url|instance)$/;
const WORDED =
  /^(image|big-image|audio|video|guidance_hint|constraint_message|required_message|instance_name)$/;

/** Reports the filled cells of a row whose columns have no equivalent. */
export function loseColumns(
  { cells, place }: SheetRow,
  isLost: (column: string) => boolean,
  subject: YamlMap,
  book: WorkbookIndex,
): void {
  for (const [column, filled] of Map.groupBy(cells, ([name]) => name.split('::')[0]!)) {
    if (!isLost(column)) continue;
    const effect = BEHAVING.test(column) ? behaviour : WORDED.test(column) ? content : cosmetic;
    const detail = filled.map(([name, cell]) => `${name} \`${shorten(cell, 80)}\``).join(', ');
    book.ledger.lose(subject, effect(`the column \`${shorten(column, 40)}\` was left out`, detail), place);
  }
}

/** For a message of the importer's own, since the list of errors at the top of a page shows only the message. */
export function questionOf(field: YamlMap): string {
  const label = field.label as YamlText;
  return typeof label === 'string' ? label : (label.en ?? Object.values(label)[0]!);
}
