/** Valid YAML that does not say what its author meant, because a comma cut a text short. */
import type { Report } from './report.ts';
import { code, quoted } from './phrases.ts';
import type { MapEntry, Node, TextNode } from './node.ts';

/** `{ label: Hello, world }`, where the rest has become keys without values, up to `end`. */
export function reportCutText({ key, value }: MapEntry, end: number, report: Report): void {
  const whole = report.source.slice(value.offset, end);
  const fix = `write ${quoted(whole)} or, if a key follows the comma, give it a colon and a value`;
  report.error(value, `a comma cuts ${code(key.text)} short inside \`{ }\``, fix);
  report.settle(value);
}

/** `[1,000, 2,000]` and `[0,5, 1,5]`. Returns the items as they were meant. */
export function joinCutNumbers(items: Node[], report: Report): Node[] {
  const spaced = items.some((item, index) => index > 0 && report.source[item.offset - 1] !== ',');
  const joined: Node[] = [];
  const cut = new Set<TextNode>();
  for (const item of items) {
    const last = joined.at(-1);
    if (last?.kind === 'text' && item.kind === 'text' && isCut(last, item, spaced, report.source)) {
      last.text += `,${item.text}`;
      last.end = item.end;
      cut.add(last);
    } else joined.push(item);
  }
  for (const node of cut) {
    const fix = `write ${quoted(node.text)} or, if they are separate, put a space after the comma`;
    report.error(node, `a comma splits ${code(node.text)} into separate items`, fix);
    report.settle(node);
  }
  return joined;
}

/** `spaced` says that the list has a space after some other comma. */
function isCut(left: TextNode, right: TextNode, spaced: boolean, source: string): boolean {
  if (!left.plain || !right.plain || right.offset !== left.end + 1) return false;
  // `[1,2,3]` has no spaces at all, so there only a group of three digits is suspect.
  return /\d/.test(source.charAt(left.end - 1)) && (spaced ? /^\d/ : /^\d{3}(?!\d)/).test(right.text);
}
