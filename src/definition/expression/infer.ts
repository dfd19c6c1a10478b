/** Gives each part of an expression its type. The first that does not fit throws a `Mistake`. */
import type { Expression } from '../../engine/expression.ts';
import { OUTCOMES } from '../../engine/submission.ts';
import { code } from '../../syntax/phrases.ts';
import { inferFunction } from './calls.ts';
import { asBoolean, asNumber, literalAs, mismatch } from './coerce.ts';
import { equate, order, search, type Inference } from './compare.ts';
import { reservedKey } from '../../syntax/expression/grammar.ts';
import { inferDistinct, inferItem, inferLookup } from './items.ts';
import { findEntry } from './outline.ts';
import { checkPath } from './path.ts';
import {
  attempt,
  isLiteral,
  Mistake,
  type OperatorCall,
  type Literal,
  type Term,
} from '../../syntax/expression/term.ts';
import { choiceOf, describe, findValue, isMoment, isSingle, type Type, type Typed } from './types.ts';

type Result = [Type, Expression[]];
type Pair = [Typed, Typed];

const BOOLEAN: Type = { kind: 'boolean' };
const NUMBER: Type = { kind: 'number' };

function literalType({ value }: Literal): Type {
  if (typeof value === 'string') return choiceOf([value]);
  return typeof value === 'number' ? NUMBER : BOOLEAN;
}

/** Of two sides, one may be a value without its quotes, as in `role == staff`. */
function inferSides({ args }: OperatorCall, context: Inference): Pair {
  const sides = args.map((side) => attempt(() => infer(side, context)));
  const known = sides.find((side): side is Typed => !(side instanceof Mistake));
  const failed = sides.findIndex((side) => side instanceof Mistake);
  if (failed < 0) return sides as Pair;
  const type = known?.type.item ?? known?.type;
  const side = args[failed]!;
  for (const word of !isLiteral(side) && side.operator === 'list' ? side.args : [side]) {
    if (isLiteral(word) || word.operator !== 'get' || word.args.length > 1) continue;
    const { typed } = word.args[0] as Literal;
    if (findEntry(typed, context.view)) continue;
    const fix = `put it in quotes: ${code(`'${typed}'`)}`;
    const isValue =
      type?.kind === 'boolean' ? /^(yes|no)$/i.test(typed) : findValue(typed, type?.values ?? []);
    if (isValue) throw new Mistake(word.at, `${code(typed)} is read as a key`, fix);
    if (type?.kind === 'text' && !isLiteral(known!.term)) checkPath(word, context, `if it is text, ${fix}`);
  }
  throw sides[failed] as Mistake;
}

function inferList(term: OperatorCall, items: Typed[]): Result {
  const model = items.find((item) => !isLiteral(item.term)) ?? items[0];
  if (!model) throw new Mistake(term.at, 'this list is empty', 'add a value, or use `not answered(…)`');
  const nested = items.find((item) => !isSingle(item.type));
  if (nested) throw new Mistake(nested.term.at, `${describe(nested)}, inside a list`, 'list single values');
  const numeric = items.every(({ type }) => type.kind === 'number' || type.numeric);
  return [{ kind: 'list', item: { kind: model.type.kind, numeric } }, items.map((item) => item.tree)];
}

function inferSum(sides: Typed[]): Result {
  const words = sides.find(({ type }) => type.kind === 'text' && !type.numeric);
  if (words && sides.every(({ type }) => type.kind === 'text')) {
    const message = `${describe(words)}, but \`+\` adds numbers`;
    throw new Mistake(words.term.at, message, 'join texts with `concat(…)`');
  }
  return [NUMBER, sides.map(asNumber)];
}

function inferChoice([condition, ...branches]: Typed[]): Result {
  const test = asBoolean(condition!);
  const compound = branches.find((branch) => !isSingle(branch.type));
  if (compound) {
    const message = `${describe(compound)}, but \`if\` gives one value`;
    throw new Mistake(compound.term.at, message, 'name a part of it');
  }
  const types = branches.map((branch) => branch.type);
  const [then, otherwise = then] = branches as [Typed, Typed?];
  if (then.type.kind === otherwise.type.kind) {
    const values = types.every((type) => type.values) ? types.flatMap((type) => type.values!) : undefined;
    const numeric = types.every((type) => type.numeric);
    const type = { kind: then.type.kind, values: values && [...new Set(values)], numeric };
    return [type, [test, ...branches.map((branch) => branch.tree)]];
  }
  if (types.every((type) => type.kind === 'number' || type.numeric)) {
    return [NUMBER, [test, ...branches.map(asNumber)]];
  }
  const kind = types.find(isMoment)?.kind;
  if (!kind || !branches.some(({ term }) => isLiteral(term))) {
    throw mismatch(then, otherwise, 'let `if` give the same kind of value either way');
  }
  const trees = branches.map(({ term, tree }) => (isLiteral(term) ? literalAs(term, { kind }) : tree));
  return [{ kind }, [test, ...trees]];
}

function inferCall(term: OperatorCall, context: Inference): Result {
  const all = (terms = term.args): Typed[] => terms.map((argument) => infer(argument, context));
  const { operator } = term;
  switch (operator) {
    case 'eq':
    case 'ne':
      return [BOOLEAN, equate(...inferSides(term, context), context.warn)];
    case 'lt':
    case 'le':
    case 'gt':
    case 'ge':
      return [BOOLEAN, order(operator, ...(all() as Pair), context.warn)];
    case 'among': {
      const items = ({ term: list }: Typed): Typed[] | undefined =>
        !isLiteral(list) && list.operator === 'list' ? all(list.args) : undefined;
      return [BOOLEAN, search(...inferSides(term, context), items)];
    }
    case 'and':
    case 'or':
    case 'not':
      return [BOOLEAN, all().map(asBoolean)];
    case 'list':
      return inferList(term, all());
    case 'choose':
      return inferChoice(all());
    case 'at':
      return inferItem(...(all() as Pair), context);
    case 'distinct':
      return inferDistinct(all()[0]!);
    case 'lookup':
      return inferLookup(term, (each) => infer(each, context));
    case 'split':
      return [{ kind: 'list', item: { kind: 'text' } }, inferFunction(term, all(), context)[1]];
    case 'outcome':
      return [{ ...choiceOf([...OUTCOMES]), call: 'outcome()' }, []];
    case 'add':
      return inferSum(all());
    case 'subtract':
    case 'multiply':
    case 'divide':
      return [NUMBER, all().map(asNumber)];
    default:
      return inferFunction(term, all(), context);
  }
}

/** Lists are looked at twice, so without this the time would double with each level of them. */
const inferred = new WeakMap<Term, Typed>();

export function infer(term: Term, context: Inference): Typed {
  if (isLiteral(term)) {
    const { value, typed, at } = term;
    if (typeof value === 'boolean' && findEntry(typed, context.view)) throw reservedKey(typed, at);
    return { term, tree: value, type: literalType(term) };
  }
  if (term.operator === 'get') return checkPath(term, context);
  if (!inferred.has(term)) {
    const [type, args] = inferCall(term, context);
    inferred.set(term, { term, tree: [term.operator, ...args], type });
  }
  return inferred.get(term)!;
}
