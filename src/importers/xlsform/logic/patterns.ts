/** `regex` searches a text, where a definition's pattern must fit all of it. */
import { RegExpParser, RegExpSyntaxError, type AST } from '@eslint-community/regexpp';
import { compilePattern, PatternError } from '../../../fields/text/pattern.ts';
import { Untranslatable } from '../../expressions.ts';
import { Faulty } from './failures.ts';

const ANYTHING = '[\\s\\S]*';

/** A text matches if it fits each `pattern`, but for those that are negated. */
export interface Patterns {
  parts: { pattern: string; isNegated: boolean }[];
  fitsEmpty: boolean;
  /** It starts with `^` and ends with `$`, so it means the same to every engine. */
  isAnchored: boolean;
}

function parse(regex: string): AST.Pattern {
  try {
    return new RegExpParser().parsePattern(regex, 0, regex.length, { unicode: false });
  } catch (error) {
    if (!(error instanceof RegExpSyntaxError)) throw error;
    // Java, which ODK Collect runs on, has syntax that JavaScript lacks.
    const Reason = /\(\?[a-z>]|[*+?}]\+/.test(regex) ? Untranslatable : Faulty;
    throw new Reason('its pattern is not a regular expression');
  }
}

/** A pattern runs in Unicode mode, which refuses a needless backslash, and needs one before `{` or the `-` of `[\w-.]`. */
function strict(regex: string): string {
  const unescape = (text: string): string =>
    text.replace(/\\(.)/gu, (escape, sign: string) =>
      /[\w$()*+./?[\\\]^{|}-]/.test(sign) && sign !== '_' ? escape : sign,
    );
  return regex.replace(/\[(?:\\.|[^\]\\])*\]|\\p\{\w+\}|\\.|\{\d+(?:,\d*)?\}|[{}\]]/gu, (part) => {
    if (part.length === 1) return `\\${part}`;
    if (part === '\\-') return '-';
    return unescape(part).replace(/(\\[dsw])-(?!\])/gi, '$1\\-');
  });
}

function isAnchor(element: AST.Element | undefined, kind: 'start' | 'end'): boolean {
  return element?.type === 'Assertion' && element.kind === kind;
}

function isAnchoredAt(kind: 'start' | 'end', elements: AST.Element[]): boolean {
  const edge = elements.at(kind === 'start' ? 0 : -1);
  if (edge?.type !== 'Group' && edge?.type !== 'CapturingGroup') return isAnchor(edge, kind);
  return edge.alternatives.every((inner) => isAnchoredAt(kind, inner.elements));
}

function whole(elements: AST.Element[], isAtStart: boolean): string {
  const inner = elements.slice(
    Number(isAnchor(elements[0], 'start')),
    isAnchor(elements.at(-1), 'end') ? -1 : undefined,
  );
  const before = isAtStart || isAnchoredAt('start', elements) ? '' : ANYTHING;
  return (
    before + strict(inner.map(({ raw }) => raw).join('')) + (isAnchoredAt('end', elements) ? '' : ANYTHING)
  );
}

function either(alternatives: AST.Alternative[], isAtStart = false): string {
  return alternatives.map(({ elements }) => whole(elements, isAtStart)).join('|');
}

/** A pattern cannot look ahead, but each look from the start is a pattern of its own. */
function partsOf({ alternatives }: AST.Pattern): Patterns['parts'] {
  const [first, ...rest] = alternatives[0]!.elements;
  if (alternatives.length > 1 || !isAnchor(first, 'start'))
    return [{ pattern: either(alternatives), isNegated: false }];
  const parts: Patterns['parts'] = [];
  for (let next = rest[0]; next?.type === 'Assertion' && next.kind === 'lookahead'; next = rest[0]) {
    parts.push({ pattern: either(next.alternatives, true), isNegated: next.negate });
    rest.shift();
  }
  return [...parts, { pattern: whole(rest, true), isNegated: false }];
}

export function patternsOf(regex: string): Patterns {
  const tree = parse(regex);
  const parts = partsOf(tree);
  const isAnchored = tree.alternatives.every(
    ({ elements }) => isAnchoredAt('start', elements) && isAnchoredAt('end', elements),
  );
  try {
    const fits = parts.map(
      ({ pattern, isNegated }) => compilePattern(`^(?:${pattern})$`).test('') !== isNegated,
    );
    return { parts, isAnchored, fitsEmpty: !fits.includes(false) };
  } catch (error) {
    throw error instanceof PatternError ? new Untranslatable(error.message) : error;
  }
}
