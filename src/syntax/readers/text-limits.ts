/** Markdown's parser slows with the square of these counts, and its tree can outgrow the stack. */
import type { Report } from '../report.ts';
import type { Node } from '../node.ts';
import { count } from '../phrases.ts';

const MAX_LINES = 5000;
const MAX_MARKS = 2000;
const MAX_LEVELS = 100;

const OPENER = String.raw`(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])`;
/** Levels open one after another on a line, or each under the indent of the one before. */
const DEEP_LINE = new RegExp(
  `^(?:(?:[ \\t]*${OPENER}){${MAX_LEVELS + 1}}|[ \\t>]{${MAX_LEVELS * 2 + 1},}[-+*\\d])`,
  'm',
);

function excessIn(text: string): [message: string, fix: string] | undefined {
  if (text.split(/\r\n?|\n/).length > MAX_LINES)
    return [
      `this text has more than ${count(MAX_LINES)} lines`,
      'shorten it, or link to a page that holds it',
    ];
  if (DEEP_LINE.test(text))
    return [`this text nests quotes or lists deeper than ${MAX_LEVELS} levels`, 'flatten them'];
  if (text.split(/\n[ \t]*\n/).some((paragraph) => paragraph.replace(/[^*_[\]]+/g, '').length > MAX_MARKS)) {
    const message = `a paragraph of this text has more than ${count(MAX_MARKS)} of the marks \`*\`, \`_\`, \`[\` and \`]\``;
    return [message, 'split it with blank lines'];
  }
  return undefined;
}

export function checkTextLimits(node: Node, report: Report): void {
  const excess = node.kind === 'text' && node.text.length > MAX_LEVELS && excessIn(node.text);
  if (excess) report.error(node, ...excess);
}
