/** Recognises the commonest YAML error: text that needs quotes. */
import type { YAMLError } from 'yaml';
import { code, quoted } from './phrases.ts';

export interface Misquoted {
  offset: number;
  end: number;
  message: string;
  fix: string;
}

const CODES = new Set([
  'BAD_ALIAS',
  'BAD_DQ_ESCAPE',
  'BAD_SCALAR_START',
  'BLOCK_AS_IMPLICIT_KEY',
  'BLOCK_IN_FLOW',
  'TAG_RESOLVE_FAILED',
  'UNEXPECTED_TOKEN',
]);
/** Keeps the search for a value's bounds short on a file that is one long line. */
const REACH = 2000;

export function findMisquoted(error: YAMLError, source: string): Misquoted | undefined {
  if (!CODES.has(error.code)) return undefined;
  const found = valueAround(error.pos[0], source);
  if (!found) return undefined;
  const { offset, text, flow } = found;
  const span = { offset, end: offset + text.length };
  const fix = `put the text in quotes: ${quoted(text)}`;
  if (error.code === 'BAD_DQ_ESCAPE') {
    const message = 'a backslash starts an escape inside double quotes';
    return { ...span, message, fix: `use single quotes: ${quoted(text.slice(1, -1))}` };
  }
  if (/^[*&!@`%>|"'[{]|^[-?] /.test(text)) {
    const message = `YAML gives a meaning to the ${code(text.charAt(0))} that starts this text`;
    return { ...span, message, fix };
  }
  if (/:(\s|$)/.test(text))
    return { ...span, message: 'a colon in this text is read as the end of a key', fix };
  if (flow && /[[\]{}]/.test(text)) return { ...span, message: 'a bracket ends this text inside `{ }`', fix };
  return undefined;
}

/** The value that holds the offset, as a person reads the line. */
function valueAround(
  at: number,
  source: string,
): { offset: number; text: string; flow: boolean } | undefined {
  const earlier = source.slice(Math.max(0, at - REACH), at);
  const before = earlier.slice(earlier.lastIndexOf('\n') + 1);
  const line = before + source.slice(at, at + REACH).replace(/\n.*/s, '');
  const lineStart = at - before.length;
  const lead = /^[ -]*(?:[\w$]+: +)?/.exec(line)?.[0] ?? '';
  const rest = line.slice(lead.length).trimEnd();
  if (/^(\[ *)?\{ *\w+: /.test(rest)) {
    const key = [...before.matchAll(/[{,] *\w+: +/g)].at(-1);
    if (!key) return undefined;
    const start = key.index + key[0].length;
    const text = /^.+?(?=, *\w+: | *\}[ ,\]]*$| *\}, *\{| *\}\] *[,}])/.exec(line.slice(start))?.[0];
    return text && !isList(text) ? { offset: lineStart + start, text, flow: true } : undefined;
  }
  if (!/[-:] /.test(lead) || lead.length > before.length || rest === '' || isList(rest)) return undefined;
  return { offset: lineStart + lead.length, text: rest, flow: false };
}

/** `[a-z]+` and `[Optional] Name` are not lists, since they go on after the bracket. */
function isList(text: string): boolean {
  return text.startsWith('[') && !/^\[[^\]]*\] *[^\s,\]#]/.test(text);
}
