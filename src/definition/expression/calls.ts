/** The check of a function's arguments. */
import type { Expression } from '../../engine/expression.ts';
import { PatternError } from '../../fields/text/pattern.ts';
import { functionOf, type Parameter } from '../../syntax/expression/functions.ts';
import { isLiteral, Mistake, type OperatorCall } from '../../syntax/expression/term.ts';
import { code } from '../../syntax/phrases.ts';
import { asNumber, literalAs, mustBeNumeric } from './coerce.ts';
import { machineOf } from './machine.ts';
import { describe, isSingle, type Context, type Type, type Typed } from './types.ts';

type Fit = (value: Typed, name: string) => Expression;

/** These functions read option values as numbers by themselves, and count each true as 1. */
const asNumbers: Fit = (value) => {
  const { type } = value;
  if ((type.item ?? type).kind === 'boolean') return value.tree;
  if (!type.item) return type.values && !isLiteral(value.term) && type.numeric ? value.tree : asNumber(value);
  mustBeNumeric(value, type.item);
  return value.tree;
};

const asDate: Fit = (value, name) => {
  if (isLiteral(value.term)) return literalAs(value.term, { kind: 'date' });
  if (value.type.kind.startsWith('date')) return value.tree;
  const fix = `name a \`date\` field${value.type.kind === 'text' ? ', or read the text with `date(…)`' : ''}`;
  throw new Mistake(value.term.at, `${describe(value)}, but ${code(name)} needs a date`, fix);
};

function textAdvice({ kind, key = 'key' }: Type, name: string): string {
  if (kind === 'boolean') return "write `if(condition, 'yes', 'no')`";
  if (kind !== 'list') return 'name one of its parts';
  if (name === 'length') return `use ${code(`count(${key})`)} for the length of a list`;
  return name === 'contains' ? `write ${code(`'value' in ${key}`)}` : `write ${code(`join(${key}, ', ')`)}`;
}

const asText: Fit = (value, name) => {
  const { term, type } = value;
  if (isSingle(type) && type.kind !== 'boolean') return isLiteral(term) ? term.typed : value.tree;
  throw new Mistake(term.at, `${describe(value)}, but ${code(name)} needs text`, textAdvice(type, name));
};

const FITS: Record<Parameter, Fit> = { number: asNumber, numbers: asNumbers, date: asDate, text: asText };

function asMachine({ term }: Typed): Expression {
  if (!isLiteral(term)) {
    const fix = "write it out, as in `matches(code, '[A-Z]+')`, or use `contains(…)`";
    throw new Mistake(term.at, 'the pattern of `matches` must be text in quotes', fix);
  }
  try {
    return machineOf(term.typed);
  } catch (error) {
    throw error instanceof PatternError ? new Mistake(term.at, error.message, error.fix) : error;
  }
}

/** The value, and then the key and the parts that lead to its field. */
function asChoice(value: Typed): Expression[] {
  const { term, tree, type } = value;
  const isChoice = type.kind !== 'matrix' && (type.item ?? type).among;
  if (isChoice && Array.isArray(tree) && tree[0] === 'get') return [tree, ...tree.slice(1)];
  const fix =
    type.kind === 'matrix'
      ? 'name one of its rows'
      : 'name a select, multiselect, ranking or row of a matrix';
  throw new Mistake(term.at, `${describe(value)}, but \`label\` needs a choice`, fix);
}

function asList(value: Typed): Expression {
  const { kind, item } = value.type;
  if (kind === 'list' && isSingle(item!) && item!.kind !== 'boolean') return value.tree;
  const fix = kind === 'list' ? 'name a part that holds text, as in `guests.name`' : 'use `concat(…)`';
  throw new Mistake(value.term.at, `${describe(value)}, but \`join\` needs a list of texts or numbers`, fix);
}

function ofDate(term: OperatorCall, args: Typed[]): Expression[] {
  if (args.length === 3) return args.map(asNumber);
  const [value] = args as [Typed];
  if (args.length === 1 && value.type.kind === 'text' && !isLiteral(value.term)) return [value.tree];
  if (args.length === 1) return [asDate(value, 'date')];
  throw new Mistake(term.at, '`date` takes one value, or three', 'write it like `date(2027, 3, 1)`');
}

function argumentsOf(term: OperatorCall, args: Typed[], { view }: Context): Expression[] {
  const { name, takes } = functionOf(term.operator)!;
  if (takes) return args.map((value, place) => FITS[takes[place] ?? takes.at(-1)!](value, name));
  const [first, second] = args as [Typed, Typed];
  switch (term.operator) {
    case 'index':
      if (view.level.repeat) return [];
      throw new Mistake(
        term.at,
        '`index()` is outside any repeat',
        'use it in a field or a check of a repeat',
      );
    case 'label':
      return asChoice(first);
    case 'matches':
      return [asText(first, name), asMachine(second)];
    case 'join':
      return [asList(first), asText(second, name)];
    case 'toNumber':
      return [first.type.kind === 'boolean' || first.type.kind === 'text' ? first.tree : asNumber(first)];
    case 'toDate':
      return ofDate(term, args);
    default:
      if (!isLiteral(first.term)) return [first.tree];
      throw new Mistake(
        first.term.at,
        `${code(name)} needs a field`,
        `name it without quotes, as in ${code(`${name}(phone)`)}`,
      );
  }
}

/** Of any function whose row in the table says what it gives. */
export function inferFunction(term: OperatorCall, args: Typed[], context: Context): [Type, Expression[]] {
  const trees = argumentsOf(term, args, context);
  const keepsTime = term.operator === 'addDays' && args[0]!.type.kind === 'datetime';
  return [{ kind: keepsTime ? 'datetime' : functionOf(term.operator)!.gives! }, trees];
}
