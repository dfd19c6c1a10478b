/** The checks of `==`, `<` and `in`. Each gives the trees of its two sides. */
import type { Expression, Operator } from '../../engine/expression.ts';
import { code } from '../../syntax/phrases.ts';
import { asNumber, literalAs, literalOf, mismatch } from './coerce.ts';
import { isLiteral, Mistake, type Literal } from '../../syntax/expression/term.ts';
import { describe, isMoment, isSingle, type Context, type Type, type Typed } from './types.ts';

type Sides = [Expression, Expression];
type Warn = (at: number, message: string, fix: string) => void;

export interface Inference extends Context {
  warn: Warn;
}

function mustBeSingle(value: Typed, other: Typed): void {
  if (isSingle(value.type)) return;
  const { kind, key = 'key', rows = ['row'], item } = value.type;
  const sample = isLiteral(other.term) ? other.term.typed : 'value';
  let fix = 'use `answered(…)` or `count(…)`, or name one of its parts';
  if (kind === 'matrix') fix = `name a row, as in ${code(`${key}['${rows[0]!}']`)}`;
  else if (!value.type.key) fix = 'use `in` with a list';
  else if (item?.kind === 'text') fix = `write ${code(`'${sample}' in ${key}`)}, or use \`count(…)\``;
  throw new Mistake(value.term.at, `${describe(value)}, so it cannot be compared with one value`, fix);
}

function itemOf(value: Typed): Typed {
  return value.type.kind === 'list' && value.type.item ? { ...value, type: value.type.item } : value;
}

function areNumbers(...types: Type[]): boolean {
  return types.every((type) => type.kind === 'number' || type.numeric);
}

/** `lower(code) == 'VIP'` can never hold. */
function warnOfCase({ term }: Typed, { at, typed }: Literal, warn: Warn): void {
  const operator = isLiteral(term) ? undefined : term.operator;
  if (operator !== 'lower' && operator !== 'upper') return;
  const possible = operator === 'lower' ? typed.toLowerCase() : typed.toUpperCase();
  if (possible !== typed)
    warn(at, `${code(operator)} never gives this text`, `write ${code(`'${possible}'`)}`);
}

export function equate(left: Typed, right: Typed, warn: Warn): Sides {
  mustBeSingle(left, right);
  mustBeSingle(right, left);
  if (isLiteral(left.term) && !isLiteral(right.term)) return equate(right, left, warn).reverse() as Sides;
  if (isLiteral(right.term)) {
    const value = literalOf(right.term, isLiteral(left.term) ? { kind: left.type.kind } : left.type);
    warnOfCase(left, right.term, warn);
    if (left.type.box && value === false) {
      const fix = `test it with ${code(`not ${left.type.key!}`)}`;
      warn(right.term.at, 'a box that is left empty is unanswered, not false', fix);
    }
    return [left.tree, value];
  }
  if (left.type.kind === right.type.kind) return [left.tree, right.tree];
  if (areNumbers(left.type, right.type)) return [asNumber(left), asNumber(right)];
  throw mismatch(left, right);
}

/** Past the end of a scale a comparison is the same for every answer: a fault if false, and idle if true. */
function checkRange(scale: Typed, bound: Typed, wantsLess: boolean, warn: Warn): void {
  const { range, key = '' } = scale.type;
  if (!range || !isLiteral(bound.term)) return;
  const value = Number(bound.term.value);
  if (value >= range[0] && value <= range[1]) return;
  const message = `${code(bound.term.typed)} is not on the scale of ${code(key)}`;
  const fix = `use a number from ${range[0]} to ${range[1]}`;
  if (value < range[0] === wantsLess) throw new Mistake(bound.term.at, message, fix);
  warn(bound.term.at, `${message}, so every answer passes`, fix);
}

export function order(operator: Operator, left: Typed, right: Typed, warn: Warn): Sides {
  mustBeSingle(left, right);
  mustBeSingle(right, left);
  if (!isMoment(left.type) && !isMoment(right.type)) {
    const sides: Sides = [asNumber(left), asNumber(right)];
    const wantsLess = operator === 'lt' || operator === 'le';
    checkRange(left, right, wantsLess, warn);
    checkRange(right, left, !wantsLess, warn);
    return sides;
  }
  if (isLiteral(left.term)) return [literalAs(left.term, right.type), right.tree];
  if (isLiteral(right.term)) return [left.tree, literalAs(right.term, left.type)];
  const kinds = `${left.type.kind} ${operator} ${right.type.kind}`;
  // As text a date sorts before each moment of its day, which is right for just these.
  if (left.type.kind === right.type.kind || /^(datetime (ge|lt) date|date (le|gt) datetime)$/.test(kinds)) {
    return [left.tree, right.tree];
  }
  const byDay = /^date\w* \w+ date/.test(kinds);
  throw mismatch(left, right, byDay ? 'put the date last, after `>=` or `<`' : 'use two of one kind');
}

/** `items` gives the elements of a list that is written out. */
export function search(left: Typed, right: Typed, items: (list: Typed) => Typed[] | undefined): Sides {
  if (right.type.kind !== 'list') {
    const fix =
      right.type.kind === 'matrix'
        ? 'name one row, and use `==`'
        : "use `==`, or a list such as `['a', 'b']`";
    throw new Mistake(right.term.at, `${describe(right)}, but \`in\` needs a list after it`, fix);
  }
  const [wanted, offered] = [items(left) ?? [left], items(right) ?? [right]];
  const isComputed = ({ term }: Typed): boolean => !isLiteral(term);
  const computed = [...wanted, ...offered].filter(isComputed);
  const model = itemOf(computed[0] ?? wanted[0]!);
  for (const value of computed) mustBeSingle(itemOf(value), left);
  const stranger = computed.map(itemOf).find((value) => value.type.kind !== model.type.kind);
  const asNumbers = stranger !== undefined;
  if (stranger) {
    const fits = ({ type }: Typed): boolean => areNumbers(type) || type.item?.kind === 'number';
    if (!computed.every(fits)) throw mismatch(model, stranger, 'use two of one kind');
  }

  const fit = (value: Typed, against: Typed[]): Expression => {
    if (!isLiteral(value.term)) return asNumbers && isSingle(value.type) ? asNumber(value) : value.tree;
    if (asNumbers) return literalAs(value.term, { kind: 'number' });
    const [only, second] = against;
    const isKnown = only && !second && isComputed(only);
    return literalOf(value.term, isKnown ? itemOf(only).type : { kind: model.type.kind });
  };
  const side = (whole: Typed, parts: Typed[], against: Typed[]): Expression =>
    parts[0] === whole ? fit(whole, against) : ['list', ...parts.map((part) => fit(part, against))];
  return [side(left, wanted, offered), side(right, offered, wanted)];
}
