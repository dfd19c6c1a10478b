import type { AST } from '@eslint-community/regexpp';

export type Range = [first: number, last: number];

export const LAST_CODE_POINT = 0x10ffff;

/** The code points that a class or an escape such as `\s` stands for in JavaScript. */
export function rangesOf(node: AST.CharacterClass | AST.CharacterSet | AST.CharacterClassElement): Range[] {
  switch (node.type) {
    case 'Character':
      return [[node.value, node.value]];
    case 'CharacterClassRange':
      return [[node.min.value, node.max.value]];
    case 'CharacterClass': {
      const ranges = node.elements.flatMap(rangesOf);
      return node.negate ? complement(ranges) : ranges;
    }
    default:
      return probe(node.raw, node.type !== 'CharacterSet' || node.kind === 'property');
  }
}

function complement(ranges: Range[]): Range[] {
  const gaps: Range[] = [];
  let next = 0;
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (first > next) gaps.push([next, first - 1]);
    next = Math.max(next, last + 1);
  }
  if (next <= LAST_CODE_POINT) gaps.push([next, LAST_CODE_POINT]);
  return gaps;
}

const probed = new Map<string, Range[]>();

/**
 * Asks JavaScript's own engine, so that its tables and ours cannot differ. Only Unicode properties
 * tell characters apart beyond U+FFFF, so the other escapes need not be tried there.
 */
function probe(escape: string, astral: boolean): Range[] {
  const known = probed.get(escape);
  if (known) return known;
  const native = new RegExp(escape, 'u');
  const end = astral ? LAST_CODE_POINT : 0x10000;
  const ranges: Range[] = [];
  for (let point = 0; point <= end; point++) {
    if (!native.test(String.fromCodePoint(point))) continue;
    const last = point === end ? LAST_CODE_POINT : point;
    const open = ranges.at(-1);
    if (open?.[1] === point - 1) open[1] = last;
    else ranges.push([point, last]);
  }
  probed.set(escape, ranges);
  return ranges;
}
