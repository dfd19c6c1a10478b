/** SurveyJS looks for a match anywhere, with JavaScript's lenient syntax. Here the whole answer must match a strict one. */
import { RegExpParser, RegExpSyntaxError, type AST } from '@eslint-community/regexpp';
import { LIMITS } from '../../engine/limits.ts';
import { Untranslatable } from '../expressions.ts';

const ANYTHING = '[\\s\\S]*';

/** The answer must match each of `wanted`, and none of `unwanted`. */
export interface Patterns {
  wanted: string[];
  unwanted: string[];
}

function escaped(value: number, special: RegExp): string {
  const character = String.fromCodePoint(value);
  if (/[\p{Cc}\p{Z}]/u.test(character) && character !== ' ')
    return `\\u${value.toString(16).padStart(4, '0')}`;
  return special.test(character) ? `\\${character}` : character;
}

function inClass(value: number): string {
  return escaped(value, /[\\\]^[-]/);
}

function otherCase(value: number): number | undefined {
  const character = String.fromCodePoint(value);
  const other = [character.toLowerCase(), character.toUpperCase()].find((each) => each !== character);
  return other?.length === 1 ? other.codePointAt(0) : undefined;
}

function classMember(node: AST.CharacterClassElement, anyCase: boolean): string {
  if (node.type !== 'Character' && node.type !== 'CharacterClassRange') return node.raw;
  const ends = node.type === 'Character' ? [node.value] : [node.min.value, node.max.value];
  const others = anyCase ? ends.flatMap((end) => otherCase(end) ?? []) : [];
  const isMirrored = others.length === ends.length && others.at(-1)! - others[0]! === ends.at(-1)! - ends[0]!;
  return ends.map(inClass).join('-') + (isMirrored ? others.map(inClass).join('-') : '');
}

function print(node: AST.Element, anyCase: boolean): string {
  switch (node.type) {
    case 'Character':
      return anyCase && otherCase(node.value)
        ? `[${classMember(node, true)}]`
        : escaped(node.value, /[\\^$.*+?()[\]{}|]/);
    case 'CharacterClass':
      return `[${node.negate ? '^' : ''}${node.elements.map((each) => classMember(each, anyCase)).join('')}]`;
    case 'Quantifier':
      return print(node.element, anyCase) + node.raw.slice(node.element.raw.length);
    case 'Group':
    case 'CapturingGroup':
      return `(${node.alternatives.map(({ elements }) => printAll(elements, anyCase)).join('|')})`;
    default:
      if (node.type === 'Backreference' || isLookaround(node))
        throw new Untranslatable(`\`${node.raw}\` could make checking an answer very slow`);
      return node.raw;
  }
}

function printAll(elements: AST.Element[], anyCase: boolean): string {
  return elements.map((element) => print(element, anyCase)).join('');
}

function isLookaround(node: AST.Element): node is AST.LookaroundAssertion {
  return node.type === 'Assertion' && (node.kind === 'lookahead' || node.kind === 'lookbehind');
}

function whole(elements: AST.Element[], anyCase: boolean, isAtStart = false): string {
  const starts = elements[0]?.raw === '^';
  const ends = elements.at(-1)?.raw === '$';
  const middle = printAll(elements.slice(starts ? 1 : 0, ends ? -1 : undefined), anyCase);
  return (starts || isAtStart ? '' : ANYTHING) + middle + (ends ? '' : ANYTHING);
}

function parse(regex: string): AST.Alternative[] {
  if (regex.length > LIMITS.patternLength) throw new Untranslatable('it is too long');
  try {
    return new RegExpParser().parsePattern(regex).alternatives;
  } catch (error) {
    throw error instanceof RegExpSyntaxError ? new Untranslatable('it is not a regular expression') : error;
  }
}

/** Such as `(?=.*\d).{8,}`: if it matches anywhere in a line, it matches at its start. */
function isLoose(elements: AST.Element[]): boolean {
  return (
    elements.length > 0 && elements.every(({ raw }) => /^\(\?=\.\*[^|]*\)$|^\.([*+]|\{\d+,\})$/.test(raw))
  );
}

/** Each lookahead at the start, as in a rule for passwords, becomes a pattern of its own. */
export function patternsOf(regex: string, anyCase: boolean): Patterns {
  const alternatives = parse(regex);
  const either = (options: AST.Alternative[], isAtStart = false): string =>
    options.map(({ elements }) => whole(elements, anyCase, isAtStart)).join('|');
  const { elements } = alternatives[0]!;
  const isAnchored = elements[0]?.raw === '^';
  if (alternatives.length > 1 || (!isAnchored && !isLoose(elements)))
    return { wanted: [either(alternatives)], unwanted: [] };
  const rest = elements.slice(isAnchored ? 1 : 0);
  const patterns: Patterns = { wanted: [], unwanted: [] };
  while (rest[0] && isLookaround(rest[0]) && rest[0].kind === 'lookahead') {
    const ahead = rest.shift() as AST.LookaheadAssertion;
    patterns[ahead.negate ? 'unwanted' : 'wanted'].push(either(ahead.alternatives, true));
  }
  patterns.wanted.unshift(whole(rest, anyCase, true));
  return patterns;
}
