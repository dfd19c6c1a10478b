/** Writes one text, with no more quoting than it needs, or than its author chose. */
import type { Scalar } from './tree.ts';
import { textOf } from './values.ts';

export interface Setting {
  json: boolean;
  flow: boolean;
  /** What the lines of a block scalar start with. Without it, none is written. */
  blockIndent?: string;
}

/** Only an escape in double quotes can hold these. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/u;
/** Other YAML parsers take these for something else than text. */
const RETYPED =
  /^([-+]?(\d[\d_]*\.?\d*|\.\d+)(e[-+]?\d+)?|0x[\da-f]+|0o\d+|[-+]?\.inf|\.nan|true|false|null|~)$/i;
const JSON_LITERAL = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$/;
/** A text passes through these while it is typed, so the quotes that they force are no one's choice. */
const HALF_TYPED = /^$|^\s|[\s:]$/;

function canBePlain(text: string, flow: boolean): boolean {
  if (HALF_TYPED.test(text) || UNPRINTABLE.test(text) || (flow && /[,[\]{}]/.test(text))) return false;
  return !/^[,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|^(---|\.\.\.)|:\s|\s#/.test(text);
}

function doubleQuoted(text: string): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(new RegExp(UNPRINTABLE, 'gu'), escape);
}

function quoted(text: string, style?: Scalar['style']): string {
  const single = style === "'" || (style !== '"' && /["\\]/.test(text) && !text.includes("'"));
  return single && !UNPRINTABLE.test(text) ? `'${text.replaceAll("'", "''")}'` : doubleQuoted(text);
}

function asBlock(text: string, indent: string, style?: Scalar['style']): string | undefined {
  const body = text.replace(/\n$/, '');
  if (/^\s|^$|\n$|^[ \t]+$/m.test(body.replace(/\n\s*(?=\S)/g, '')) || /\n[ \t]+(\n|$)/.test(body))
    return undefined;
  if (UNPRINTABLE.test(body.replace(/[\n\t]/g, ''))) return undefined;
  const lines = body.split('\n');
  const header = (style === '>' && lines.length === 1 ? '>' : '|') + (body === text ? '-' : '');
  return [header, ...lines.map((line) => line && indent + line)].join('\n');
}

export function writeKey(key: string, { json, flow }: Setting): string {
  return !json && canBePlain(key, flow) ? key : doubleQuoted(key);
}

/** `old` is the scalar that it replaces, whose style it keeps where it can. */
export function writeScalar(value: unknown, setting: Setting, old?: Pick<Scalar, 'style' | 'text'>): string {
  const text = textOf(value);
  const wasPlain = old?.style === '' && old.text !== '';
  if (setting.json) {
    if (value == null) return 'null';
    return typeof value !== 'string' || (wasPlain && JSON_LITERAL.test(text)) ? text : doubleQuoted(text);
  }
  if (value != null && typeof value !== 'string') return text;
  const wasRetyped = !!old && RETYPED.test(old.text);
  const style = old && !wasRetyped && !HALF_TYPED.test(old.text.replace(/\n+$/, '')) ? old.style : undefined;
  if (setting.blockIndent !== undefined && (text.includes('\n') || style === '|' || style === '>')) {
    const block = asBlock(text, setting.blockIndent, style);
    if (block) return block;
  }
  const keepsQuotes = style === '"' || style === "'" || (RETYPED.test(text) && !(wasPlain && wasRetyped));
  return !keepsQuotes && canBePlain(text, setting.flow) ? text : quoted(text, style);
}
