import type { Operator } from '../../engine/expression.ts';
import { LIMITS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import { code, suggest } from '../phrases.ts';
import { FUNCTION_SYNONYMS, FUNCTIONS } from './functions.ts';
import { isComparison, parseWithJsep, type JsepNode } from './grammar.ts';
import { checkCommonMistakes, tooDeep } from './common-mistakes.ts';
import { isLiteral, Mistake, type OperatorCall, type Literal, type Term } from './term.ts';

type NodeOf<Type> = Extract<JsepNode, { type: Type }>;

const BINARY: Record<string, Operator> = {
  '==': 'eq',
  '!=': 'ne',
  '<': 'lt',
  '<=': 'le',
  '>': 'gt',
  '>=': 'ge',
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  in: 'among',
  'not in': 'among',
};

function startOf(node: JsepNode): number {
  let first = node;
  while (first.at === undefined) {
    if (first.type === 'BinaryExpression') first = first.left;
    else if (first.type === 'MemberExpression') first = first.object;
    else if (first.type === 'CallExpression') first = first.callee;
    else return 0;
  }
  return first.at;
}

function nameOf(node: NodeOf<'Identifier'>): Literal {
  return { at: startOf(node), value: node.name, typed: node.name };
}

function fromLiteral({ value, raw }: NodeOf<'Literal'>, at: number): Literal {
  if (typeof value === 'string') return { at, value, typed: value };
  if (!Number.isFinite(value)) throw new Mistake(at, `${code(raw)} is too large`, 'use a smaller number');
  return { at, value, typed: raw };
}

function fromUnary(node: NodeOf<'UnaryExpression'>, at: number, depth: number): Term {
  const operand = convert(node.argument, depth);
  if (node.operator === 'not') return { at, operator: 'not', args: [operand] };
  if (isLiteral(operand) && typeof operand.value === 'number') {
    // Subtracting gives 0 where negating would give -0, which JSON cannot hold.
    return { at, value: 0 - operand.value, typed: `-${operand.typed}` };
  }
  return { at, operator: 'subtract', args: [{ at, value: 0, typed: '0' }, operand] };
}

/** A chain leans left, and is walked in a loop so that its length is not depth. */
function fromChain(node: JsepNode, operator: 'and' | 'or', at: number, depth: number): OperatorCall {
  const links: JsepNode[] = [];
  let rest = node;
  for (; rest.type === 'BinaryExpression' && rest.operator === operator; rest = rest.left) {
    links.push(rest.right);
  }
  const terms = [...links, rest].reverse().map((link) => convert(link, depth));
  const args = terms.flatMap((term) => (!isLiteral(term) && term.operator === operator ? term.args : term));
  return { at, operator, args };
}

function fromBinary(node: NodeOf<'BinaryExpression'>, at: number, depth: number): OperatorCall {
  const { operator, left, right } = node;
  if (operator === 'and' || operator === 'or') return fromChain(node, operator, at, depth);
  if (isComparison(left) && isComparison({ ...node, bracketed: undefined })) {
    throw new Mistake(at, 'comparisons cannot be chained', 'join them with `and`, as in `a < b and b < c`');
  }
  const call = { at, operator: BINARY[operator]!, args: [convert(left, depth), convert(right, depth)] };
  return operator === 'not in' ? { at, operator: 'not', args: [call] } : call;
}

function fromMember(node: NodeOf<'MemberExpression'>, at: number, depth: number): OperatorCall {
  const object = convert(node.object, depth);
  if (isLiteral(object) || object.operator !== 'get') {
    throw new Mistake(at, 'only a key can have parts', 'name them like `guests.age` or `ranks[0]`');
  }
  const part = node.computed ? convert(node.property, depth) : nameOf(node.property as NodeOf<'Identifier'>);
  if (!isLiteral(part) || typeof part.value === 'boolean') {
    const fix = "write `ranks[0]` for an item, or `rating['row value']` for a row";
    throw new Mistake(part.at, 'square brackets after a key take a number, or text in quotes', fix);
  }
  return { at, operator: 'get', args: [...object.args, part] };
}

/** In a pattern, the backslash of `\d` stays. As in any text, two stand for one. */
function fromPattern(node: JsepNode, depth: number): Term {
  if (node.type !== 'Literal' || typeof node.value !== 'string') return convert(node, depth);
  const value = node.raw.slice(1, -1).replace(/\\([\\'"])/g, '$1');
  return { at: startOf(node), value, typed: value };
}

function fromCall(node: NodeOf<'CallExpression'>, at: number, depth: number): OperatorCall {
  const { callee, arguments: given } = node;
  if (callee.type !== 'Identifier') {
    const fix = "add an operator before the bracket; to search a list, write `'vegan' in diet`";
    throw new Mistake(at, 'this is not a function', fix);
  }
  const { name } = callee;
  const known = own(FUNCTIONS, name);
  if (!known) {
    throw new Mistake(
      at,
      `unknown function ${code(name)}`,
      suggest(name, Object.keys(FUNCTIONS), FUNCTION_SYNONYMS),
    );
  }
  const { operator, least, most, usage } = known;
  if (given.length < least || given.length > most) {
    const message = `${code(name)} has too ${given.length < least ? 'few' : 'many'} values`;
    throw new Mistake(at, message, `write it like ${code(usage)}`);
  }
  const args = given.map((argument, place) =>
    operator === 'matches' && place === 1 ? fromPattern(argument, depth) : convert(argument, depth),
  );
  return { at, operator, args };
}

function convert(node: JsepNode, above: number): Term {
  const at = startOf(node);
  const depth = above + 1;
  if (depth > LIMITS.expressionDepth) throw tooDeep(at);
  switch (node.type) {
    case 'Literal':
      return fromLiteral(node, at);
    case 'Identifier':
      if (/^(true|false)$/.test(node.name)) return { at, value: node.name === 'true', typed: node.name };
      return { at, operator: 'get', args: [nameOf(node)] };
    case 'ArrayExpression':
      return { at, operator: 'list', args: node.elements.map((element) => convert(element, depth)) };
    case 'UnaryExpression':
      return fromUnary(node, at, depth);
    case 'BinaryExpression':
      return fromBinary(node, at, depth);
    case 'MemberExpression':
      return fromMember(node, at, depth);
    case 'CallExpression':
      return fromCall(node, at, depth);
  }
}

/** Throws a `Mistake`. */
export function parseTerm(source: string): Term {
  checkCommonMistakes(source);
  return convert(parseWithJsep(source), 0);
}
