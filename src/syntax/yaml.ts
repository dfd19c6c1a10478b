import { YAMLParseError, type YAMLError } from 'yaml';
import type { Report } from './report.ts';
import { compose } from './yaml-limits.ts';
import type { Node } from './node.ts';
import { findMisquoted } from './missing-quotes.ts';
import { toTree } from './yaml-to-nodes.ts';

/** One error can hide the next, so a mended text is parsed again, at most this often. */
const MAX_PASSES = 5;

/** `source` is the report's whole text, or its front matter. Gives null when its structure is in doubt. */
export function parseYaml(source: string, report: Report, json = false): Node | null {
  let text = source;
  for (let pass = 1; ; pass++) {
    const documents = compose(text, report);
    if (!documents) return null;
    const [document, second] = documents;
    if (!document) return { kind: 'map', offset: 0, entries: new Map() };
    if (second) {
      const [start, end] = second.range;
      document.errors.push(new YAMLParseError([start, end], 'MULTIPLE_DOCS', 'A second document'));
    }
    // An unknown tag is a mere warning to YAML, but it would drop the first word of `!important notice`.
    const tags = document.warnings.filter((warning) => warning.code === 'TAG_RESOLVE_FAILED');
    const errors = [...document.errors, ...tags].sort((a, b) => a.pos[0] - b.pos[0]);
    if (errors.length === 0) return document.contents ? toTree(document.contents, report, json) : null;
    const mended = mend(text, errors, report);
    if (mended === text) return reportErrors(errors, report);
    if (pass === MAX_PASSES) return null;
    text = mended;
  }
}

/** Reports text that needs quotes, and puts filler of its length there so that the rest can be checked. */
function mend(source: string, errors: YAMLError[], report: Report): string {
  let mended = '';
  for (const error of errors) {
    if (error.pos[0] < mended.length) continue;
    const found = findMisquoted(error, source);
    if (!found || found.offset < mended.length) continue;
    report.error(found, found.message, found.fix);
    report.settle(found);
    mended += source.slice(mended.length, found.offset) + 'x'.repeat(found.end - found.offset);
  }
  return mended + source.slice(mended.length);
}

function reportErrors(errors: YAMLError[], report: Report): null {
  // A tab upsets the lines around it, and those errors go when it does.
  const tabs = errors.filter((error) => error.code === 'TAB_AS_INDENT');
  let lastLine = 0;
  for (const error of tabs.length > 0 ? tabs : errors) {
    const [offset, message, fix] = explain(error, report.source);
    const { line } = report.position({ offset });
    if (line > lastLine) report.error({ offset }, message, fix);
    lastLine = Math.max(line, lastLine);
    // Past a bracket or quote that was never closed, the parser is guessing.
    if (/end with a|Missing closing/.test(error.message)) break;
  }
  return null;
}

const ALIGN = 'indent with spaces, so that the keys of one item start in the same column';

function explain(error: YAMLError, source: string): [offset: number, message: string, fix: string] {
  const [offset] = error.pos;
  const closer = /end with a (.)|Missing closing (.)/.exec(error.message)?.slice(1).join('');
  if (closer) {
    const opener = { ']': '[', '}': '{' }[closer] ?? closer;
    const start = Math.max(0, source.lastIndexOf(opener, offset - 1));
    return [start, `this \`${opener}\` is not closed`, `add the closing \`${closer}\``];
  }
  const line = source.slice(offset, offset + 200).replace(/\n.*/s, '');
  if (/^\w+:\u00a0|^\u00a0/.test(line)) {
    const place = offset + line.indexOf('\u00a0');
    return [place, 'this is a no-break space, which YAML reads as text', 'type an ordinary space instead'];
  }
  if (error.code === 'TAB_AS_INDENT')
    return [offset, 'a tab indents this line', 'YAML allows only spaces there, so replace the tab'];
  if (error.code === 'MULTIPLE_DOCS')
    return [offset, '`---` starts a second document', 'remove it, and give each form a file of its own'];
  if (error.code === 'BLOCK_AS_IMPLICIT_KEY')
    return [offset, 'the next line is indented as if it continued this value', ALIGN];
  if (error.code === 'MULTILINE_IMPLICIT_KEY' || error.message.startsWith('Implicit map keys')) {
    return [offset, 'this line is not `key: value`', 'put a colon and a space after the key'];
  }
  if (error.code === 'BAD_INDENT' || error.message.includes('without - indicator')) {
    return [offset, 'this line does not line up with those above it', ALIGN];
  }
  const cause = error.message.slice(0, 120).replace(/\p{Cc}/gu, ' ');
  return [offset, `this is not valid YAML (${cause})`, 'check the indentation, commas and quotes here'];
}
