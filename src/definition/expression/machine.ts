/** Turns the pattern of a `matches` into the states that `engine/text-machine.ts` runs. */
import type { AST } from '@eslint-community/regexpp';
import { LIMITS } from '../../engine/limits.ts';
import type { State } from '../../engine/text-machine.ts';
import { compilePattern, parsePattern, PatternError } from '../../fields/text/pattern.ts';

const taking = (test: string): State => [test, 1];
/** An empty test passes anywhere, and takes no character. */
const jump = (...distances: number[]): State => ['', ...distances];

function anyOf(alternatives: AST.Alternative[]): State[] {
  return alternatives
    .map(({ elements }) => elements.flatMap(statesOf))
    .reduceRight((rest, first) => [jump(1, first.length + 2), ...first, jump(rest.length + 1), ...rest]);
}

function repeated({ element, min, max }: AST.Quantifier): State[] {
  const once = statesOf(element);
  const states = Array.from({ length: min }, () => once).flat();
  if (max === Infinity) return [...states, jump(1, once.length + 2), ...once, jump(-once.length - 1)];
  // Each optional turn may skip all that are left, so that few states are live at once.
  for (let left = max - min; left > 0; left--) states.push(jump(1, left * (once.length + 1)), ...once);
  return states;
}

function statesOf(node: AST.Element): State[] {
  if (node.type === 'Quantifier') return repeated(node);
  return node.type === 'Group' || node.type === 'CapturingGroup'
    ? anyOf(node.alternatives)
    : [taking(node.raw)];
}

function isAnchored({ alternatives }: AST.Pattern): boolean {
  return alternatives.some(({ elements }) => elements[0]?.raw === '^' || elements.at(-1)?.raw === '$');
}

/** The whole text must match, unless the pattern starts with `^` or ends with `$`. Throws a `PatternError`. */
export function machineOf(source: string): string {
  if (source.length > LIMITS.patternLength) {
    const fix = `keep to the limit of ${LIMITS.patternLength}, or join two with \`or\``;
    throw new PatternError(`the pattern has ${source.length} characters`, fix);
  }
  // It refuses what a field's `pattern` may not have either.
  compilePattern(source);
  const pattern = parsePattern(source);
  const states = anyOf(pattern.alternatives);
  if (states.length > LIMITS.matchStates) {
    const fix = 'use `+` or `*` in place of large counts, and `length(…)` for the length';
    throw new PatternError('the pattern repeats too much to be checked quickly', fix);
  }
  return JSON.stringify(isAnchored(pattern) ? states : [taking('^'), ...states, taking('$')]);
}
