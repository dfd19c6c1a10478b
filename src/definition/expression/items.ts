/** The checks of `at`, `distinct` and `lookup`, which pick among the items of a list. */
import type { Expression } from '../../engine/expression.ts';
import {
  isLiteral,
  Mistake,
  type Literal,
  type OperatorCall,
  type Term,
} from '../../syntax/expression/term.ts';
import { asNumber, literalOf } from './coerce.ts';
import { checkPath } from './path.ts';
import { describe, isNumeral, isSingle, type Context, type Type, type Typed } from './types.ts';

/** `at(guests.age, n)` is `guests[n].age`, so the place goes after the first key that is a list. */
export function inferItem(list: Typed, place: Typed, context: Context): [Type, Expression[]] {
  const { term, type } = list;
  if (type.kind !== 'list') {
    const fix = 'name a ranking, a multiselect or an answer of a repeat, such as `guests.age`';
    throw new Mistake(term.at, `${describe(list)}, but \`at\` needs a list`, fix);
  }
  if (isLiteral(term) || term.operator !== 'get') return [type.item!, [list.tree, asNumber(place)]];
  const cut = term.args.findLastIndex((part) => typeof (part as Literal).value === 'number') + 2;
  const first: Literal = { at: term.at, value: 0, typed: '0' };
  const item = checkPath({ ...term, args: term.args.toSpliced(cut, 0, first) }, context);
  const path = (list.tree as Expression[]).slice(1);
  return [item.type, [['get', ...path.slice(0, cut)], asNumber(place), ...path.slice(cut)]];
}

export function inferDistinct(list: Typed): [Type, Expression[]] {
  const { kind, item } = list.type;
  if (kind === 'list' && isSingle(item!)) return [{ kind, item }, [list.tree]];
  const message = `${describe(list)}, but \`distinct\` needs a list of single values`;
  throw new Mistake(list.term.at, message, 'name an answer of a repeat, such as `guests.name`');
}

function literalsOf(list: Term): Literal[] {
  if (!isLiteral(list) && list.operator === 'list' && list.args.length > 0 && list.args.every(isLiteral))
    return list.args;
  const fix = "write them like `lookup(size, ['small', 'large'], [5, 8])`";
  throw new Mistake(
    list.at,
    'the lists of `lookup` must be written out, with only numbers or texts in quotes',
    fix,
  );
}

export function inferLookup({ args }: OperatorCall, infer: (term: Term) => Typed): [Type, Expression[]] {
  const wanted = infer(args[0]!);
  const [keys, results] = [literalsOf(args[1]!), literalsOf(args[2]!)];
  if (!isSingle(wanted.type))
    throw new Mistake(
      wanted.term.at,
      `${describe(wanted)}, but \`lookup\` needs one value`,
      'name a part of it',
    );
  if (keys.length !== results.length) {
    const message = `the first list has ${keys.length} values, and the second ${results.length}`;
    throw new Mistake(args[2]!.at, message, 'give one result for each value');
  }
  const isNumber = results.every(({ value }) => typeof value === 'number');
  const type: Type = isNumber
    ? { kind: 'number' }
    : { kind: 'text', numeric: results.every(({ typed }) => isNumeral(typed)) };
  const known = isLiteral(wanted.term) ? { kind: wanted.type.kind } : wanted.type;
  return [
    type,
    [
      wanted.tree,
      ['list', ...keys.map((key) => literalOf(key, known))],
      ['list', ...results.map(({ value, typed }) => (isNumber ? value : typed))],
    ],
  ];
}
