import { RegExpParser, type AST } from '@eslint-community/regexpp';
import { between, oneOf, type Random } from './random.ts';

const PRINTABLE = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));

const trees = new Map<string, AST.Pattern>();
const alphabets = new WeakMap<AST.Node, string[]>();

/** The characters that a class allows: letters and digits, where it has any. */
function alphabetOf(node: AST.Node): string[] {
  const members = node.type === 'CharacterClass' ? node.elements : [];
  const named = members.flatMap((member) => {
    if (member.type === 'CharacterClassRange') return [member.min.value, member.max.value];
    return member.type === 'Character' ? member.value : [];
  });
  const test = new RegExp(node.raw, 'u');
  const candidates = [...PRINTABLE, ' ', ...named.map((code) => String.fromCodePoint(code))];
  const allowed = candidates.filter((each) => test.test(each));
  const plain = allowed.filter((each) => /[\p{L}\d]/u.test(each));
  return plain.length > 0 ? plain : allowed;
}

function spell(node: AST.Node, random: Random, length: number): string {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return spell(oneOf(random, node.alternatives), random, length);
    case 'Alternative':
      return node.elements.map((element) => spell(element, random, length)).join('');
    case 'Quantifier': {
      const times = between(random, node.min, Math.min(node.max, node.min + length));
      return Array.from({ length: times }, () => spell(node.element, random, 3)).join('');
    }
    case 'Character':
      return String.fromCodePoint(node.value);
    case 'CharacterClass':
    case 'CharacterSet':
      if (!alphabets.has(node)) alphabets.set(node, alphabetOf(node));
      return oneOf<string | undefined>(random, alphabets.get(node)!) ?? '';
    default:
      return '';
  }
}

/** A text that is likely to match. An open-ended part repeats up to about `length` times. */
export function textMatching(pattern: string, random: Random, length: number): string {
  if (!trees.has(pattern))
    trees.set(pattern, new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode: true }));
  return spell(trees.get(pattern)!, random, length);
}
