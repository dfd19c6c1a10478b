/** jsep's parser, extended with our operators and with the place where each node starts. */
import jsep from 'jsep';
import { LIMITS } from '../../engine/limits.ts';
import { code } from '../phrases.ts';
import { tooDeep } from './common-mistakes.ts';
import { Mistake } from './term.ts';

/** jsep's nodes. Operations that it builds from other nodes have no `at`. */
export type JsepNode = { at?: number; bracketed?: true } & (
  | { type: 'Literal'; value: string | number; raw: string }
  | { type: 'Identifier'; name: string }
  | { type: 'ArrayExpression'; elements: JsepNode[] }
  | { type: 'UnaryExpression'; operator: string; argument: JsepNode }
  | { type: 'BinaryExpression'; operator: string; left: JsepNode; right: JsepNode }
  | { type: 'MemberExpression'; computed: boolean; object: JsepNode; property: JsepNode }
  | { type: 'CallExpression'; callee: JsepNode; arguments: JsepNode[] }
);

/** jsep exports its parser as a class, but its typings leave that out. */
interface JsepParser {
  expr: string;
  index: number;
  get char(): string;
  gobbleSpaces(): void;
  gobbleExpression(): JsepNode;
  gobbleBinaryExpression(): JsepNode;
  gobbleBinaryOp(): string | false;
  gobbleToken(): JsepNode | false;
  gobbleIdentifier(): JsepNode;
  gobbleGroup(): JsepNode;
  gobbleArguments(closer: number): JsepNode[];
  throwError(message: string): never;
}
const { Jsep } = jsep as unknown as { Jsep: new (source: string) => JsepParser };

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in', 'not in'];
/** An operator's word where only a value could stand, as in `in > 3` or `answered(or)`. */
const OPERATOR_AS_KEY = /(?:and|or|in)\s*$|^not\s*$|(?:and|or|not|in)(?=\s*[=!<>).,+*/]|\s+(?:and|or)\s)/y;
const LEVELS = [['or'], ['and'], COMPARISONS, ['+', '-'], ['*', '/']];

const SETTINGS = {
  binary_ops: Object.fromEntries(LEVELS.flatMap((level, index) => level.map((name) => [name, index + 1]))),
  max_binop_len: 3,
  unary_ops: { '-': 1 },
  max_unop_len: 1,
  right_associative: new Set(),
  additional_identifier_chars: new Set('_'),
  literals: {},
  this_str: '',
  hooks: {},
};

const WORD = /[\p{L}\p{M}\p{N}_]*/uy;
const NOT_IN = /not\s+in(?![\p{L}\p{M}\p{N}_])/uy;
const JOIN_PARTS =
  'join the parts with an operator, such as `+`, `*`, `==` or `and`; a key has no spaces, and text goes in quotes';
const OTHER_WORDS = new Map([
  ['x', 'to multiply, write `*`'],
  ['times', 'to multiply, write `*`'],
  ['plus', 'write `+`'],
  ['minus', 'write `-`'],
  ['is', 'write `==`, or `!=` for the opposite'],
  ['contains', "write `'vegan' in diet` for a list, or `contains(comment, 'late')` for text"],
  ['not', 'write `!=`, `not in`, or `not` before the whole comparison'],
]);

export function isComparison(node: JsepNode): boolean {
  return node.type === 'BinaryExpression' && !node.bracketed && COMPARISONS.includes(node.operator);
}

class RuleParser extends Jsep {
  #depth = 0;
  /** `not` takes a whole comparison, and stops at `and` and `or`. */
  #negating = false;

  whole(): JsepNode {
    const node = this.gobbleExpression();
    return this.char ? this.#unexpected() : node;
  }

  override gobbleSpaces(): void {
    while (/\s/.test(this.char)) this.index++;
  }

  override gobbleExpression(): JsepNode {
    return this.#operand(false);
  }

  override gobbleBinaryOp(): string | false {
    this.gobbleSpaces();
    const word = this.#peek(NOT_IN) || this.#peek(WORD);
    if (!word) return super.gobbleBinaryOp();
    const operator = word.replace(/\s+/, ' ');
    if (!COMPARISONS.includes(operator) && (this.#negating || !/^(and|or)$/.test(word))) return false;
    this.index += word.length;
    return operator;
  }

  override gobbleToken(): JsepNode {
    this.gobbleSpaces();
    const at = this.index;
    const word = this.#peek(WORD);
    if (this.#peek(OPERATOR_AS_KEY)) throw reservedKey(word, at);
    if (/^(and|or|in)$/.test(word)) this.#missing();
    if (/^not$/i.test(word) && word !== 'not' && /^\s*[\p{L}('"]/u.test(this.expr.slice(at + 3))) {
      this.#unexpected();
    }
    if (++this.#depth > LIMITS.expressionDepth) throw tooDeep(at);
    const node = word === 'not' ? this.#negation() : super.gobbleToken() || this.#missing();
    this.#depth--;
    node.at ??= at;
    return node;
  }

  override gobbleIdentifier(): JsepNode {
    const at = this.index;
    const name = this.#peek(WORD);
    if (!name) throw new Mistake(at, 'a name is missing after the dot', 'add it, or remove the dot');
    this.index += name.length;
    return { type: 'Identifier', name: name.normalize(), at };
  }

  override gobbleGroup(): JsepNode {
    this.index++;
    const node = this.gobbleExpression();
    if (this.char === ',') {
      throw new Mistake(this.index, 'a list takes square brackets', "write it like `['a', 'b']`");
    }
    if (this.char !== ')') this.#unexpected();
    this.index++;
    return { ...node, bracketed: true };
  }

  /** jsep's own would take `[a b]` and `[a,,b]`. */
  override gobbleArguments(closer: number): JsepNode[] {
    const args: JsepNode[] = [];
    const isClosed = (): boolean => this.char === String.fromCharCode(closer);
    this.gobbleSpaces();
    while (!isClosed()) {
      args.push(this.gobbleExpression());
      if (this.char === ',') this.index++;
      else if (!isClosed()) this.#unexpected('add a comma, or an operator');
      this.gobbleSpaces();
    }
    this.index++;
    return args;
  }

  override throwError(): never {
    return this.#unexpected();
  }

  #negation(): JsepNode {
    this.index += 'not'.length;
    return { type: 'UnaryExpression', operator: 'not', argument: this.#operand(true) };
  }

  #operand(negating: boolean): JsepNode {
    const outer = this.#negating;
    this.#negating = negating;
    const node = this.gobbleBinaryExpression();
    this.#negating = outer;
    this.gobbleSpaces();
    return node;
  }

  #peek(pattern: RegExp): string {
    pattern.lastIndex = this.index;
    return pattern.exec(this.expr)?.[0] ?? '';
  }

  #missing(): never {
    const next = this.#peek(WORD) || this.char;
    const message = `a value is missing ${next ? `before ${code(next)}` : 'at the end'}`;
    throw new Mistake(this.index, message, 'write each comparison in full, as in `age > 17 and age < 65`');
  }

  #unexpected(fix = JOIN_PARTS): never {
    const found = this.#peek(WORD) || this.char;
    const lower = found.toLowerCase();
    if (lower !== found && /^(and|or|not|in)$/.test(lower)) {
      throw new Mistake(this.index, `${code(found)} is not an operator`, `write ${code(lower)}`);
    }
    const message = found ? `${code(found)} is not expected here` : 'the expression ends too soon';
    throw new Mistake(this.index, message, OTHER_WORDS.get(lower) ?? fix);
  }
}

/** jsep's settings are global and the host site may use it too, so ours hold only during the call. */
export function parseWithJsep(source: string): JsepNode {
  const theirs = Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, Reflect.get(Jsep, name)]));
  Object.assign(Jsep, SETTINGS);
  try {
    return new RuleParser(source).whole();
  } finally {
    Object.assign(Jsep, theirs);
  }
}

export function reservedKey(word: string, at: number): Mistake {
  const message = `${code(word)} is a word of the expression language, so it cannot name a field here`;
  return new Mistake(at, message, `if a field has that key, rename it, such as to ${code(`${word}_1`)}`);
}
