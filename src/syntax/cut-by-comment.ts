/** Warns where a `#` that was meant as text starts a comment, and so cuts the text short. */
import type { Report } from './report.ts';
import { code, quoted } from './phrases.ts';
import type { Node, TextNode } from './node.ts';

/** `#4`, unlike `# a comment` and `## a comment`. */
const UNSPACED = /^#[^\s#]/;
/** Where `#` stands for the word "number": `Order #`, `Room # 12`, `Order # (optional)` and `Total # of guests`. */
const NUMBER_SIGN = /^#\s*($|[?:*]|\d+($|[?:.,)])|\([^()]*\)[?:]?$|(of|or|and) )/;
/** Words that no text ends with. */
const DANGLING = /\s(a|an|the|your|our|my|of|and|or|with|by|press)$/;
const QUESTION = /^(what|which|how|who|when|where|why|do|does|did|is|are|have|can) .*[^?.!:]$/i;

/** The comment that starts one space after a plain scalar. More spaces set a comment apart on purpose. */
function commentAfter(node: TextNode, { source }: Report): string | undefined {
  // The span of a blank value starts after the space.
  const start = node.text === '' ? node.end : node.end + 1;
  if (!node.plain || !/^\S #/.test(source.slice(start - 2, start + 1))) return undefined;
  const lineEnd = source.indexOf('\n', start);
  return source.slice(start, lineEnd < 0 ? undefined : lineEnd).trimEnd();
}

function warnOfCut(node: TextNode, comment: string, ifMeant: string, report: Report): void {
  const { text, end } = node;
  const effect = text ? `the text ends at ${code(text)}` : 'this has no value';
  const fix = `write ${quoted(`${text} ${comment}`.trim())} or, for a comment, ${ifMeant}`;
  report.warn({ offset: text ? end + 1 : end }, `\`#\` starts a comment, so ${effect}`, fix);
}

/** For any value: `label: Question #1`, and `hint: # of guests`. */
export function checkComment(node: TextNode, report: Report): void {
  const comment = commentAfter(node, report);
  if (comment === undefined) return;
  if (UNSPACED.test(comment)) warnOfCut(node, comment, 'put a space after the `#`', report);
  else if (node.text === '' && comment.startsWith('# of '))
    warnOfCut(node, comment, 'give it a line of its own', report);
}

/** For what a visitor reads, which can run on past a spaced `#`, as in `label: C# or F # sharp`. */
export function checkCutWords(node: Node, report: Report): void {
  if (node.kind !== 'text' || node.text === '') return;
  const comment = commentAfter(node, report);
  if (comment === undefined || UNSPACED.test(comment)) return;
  const { text } = node;
  const runsOn =
    text.includes('#') ||
    NUMBER_SIGN.test(comment) ||
    DANGLING.test(text) ||
    (QUESTION.test(text) && comment.endsWith('?'));
  if (runsOn) warnOfCut(node, comment, 'give it a line of its own', report);
}
