import { Parser } from 'htmlparser2';

/** Chromium's parser nests no deeper either. */
const MAX_DEPTH = 512;

type Attributes = Record<string, string | undefined>;

export interface FormMarkup {
  handle: string;
  /** The text of its `PageData`. */
  json: string;
}

/** The parts of a page that bear on its tools. */
export interface ToolMarkup {
  tokens: string[];
  policies: string[];
  base?: string;
  scripts: Attributes[];
  frames: Attributes[];
  forms: FormMarkup[];
  /** What one of Askwell's own pages says in place of a form that is closed. */
  closedNotice: string;
}

interface OpenElement {
  name: string;
  attributes: Attributes;
  /** Inside something that a browser with scripts does not act on. */
  inert: boolean;
  form?: FormMarkup;
}

export function readToolMarkup(html: string): ToolMarkup {
  const parts: ToolMarkup = {
    tokens: [],
    policies: [],
    scripts: [],
    frames: [],
    forms: [],
    closedNotice: '',
  };
  const open: OpenElement[] = [];
  let inBody = false;

  function onopentag(name: string, attributes: Attributes): void {
    if (open.length >= MAX_DEPTH) throw new Error(`its elements nest more than ${MAX_DEPTH} deep`);
    const inert = open.at(-1)?.inert === true || name === 'template' || name === 'noscript';
    const element: OpenElement = { name, attributes, inert };
    open.push(element);
    if (inert) return;
    const { content = '', 'http-equiv': header = '', 'data-askwell': handle } = attributes;
    inBody ||= name === 'body';
    if (name === 'meta' && header.toLowerCase() === 'origin-trial') parts.tokens.push(content);
    if (name === 'meta' && header.toLowerCase() === 'content-security-policy' && !inBody)
      parts.policies.push(content);
    if (name === 'base') parts.base ??= attributes.href;
    if (name === 'script') parts.scripts.push(attributes);
    if (name === 'iframe') parts.frames.push(attributes);
    if (handle === undefined) return;
    element.form = { handle, json: '' };
    parts.forms.push(element.form);
  }

  function ontext(text: string): void {
    const [element, parent] = [open.at(-1), open.at(-2)];
    if (parent?.form && element?.attributes.type === 'application/json') parent.form.json += text;
    const note = open.findLastIndex(({ attributes }) => attributes.class?.split(' ').includes('aw-note'));
    const holder = open[note - 1];
    if (holder?.name === 'div' && holder.attributes.class?.split(' ').includes('aw'))
      parts.closedNotice += text;
  }

  new Parser({ onopentag, ontext, onclosetag: () => void open.pop() }).end(html);
  return parts;
}
