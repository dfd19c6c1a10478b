/** The check of a key and its parts, such as `guests[0].age`. */
import { own } from '../../engine/submission.ts';
import { code, suggest } from '../../syntax/phrases.ts';
import { mustHaveAnswer, resolve } from './names.ts';
import type { OutlineField } from './outline.ts';
import { Mistake, type OperatorCall, type Literal } from '../../syntax/expression/term.ts';
import { NOUNS, rowOf, type Context, type Type, type Typed } from './types.ts';
import { checkColumn } from './lists.ts';

function typeOf(entry: OutlineField, at: number, { types }: Context): Type {
  const type = types.get(entry);
  if (type) return type;
  throw new Mistake(at, 'the field has a fault of its own');
}

function partOf(type: Type, part: Literal, context: Context): [Type, Literal['value']] {
  const { at, value, typed } = part;
  const { kind, key = '', item, members, parts } = type;
  if (kind === 'matrix') return [item!, rowOf(type, typed, at)];
  if (kind === 'list' && typeof value === 'number') {
    if (Number.isInteger(value) && value >= 0) return [item!, value];
    throw new Mistake(at, `${code(typed)} is not a place in a list`, 'use a whole number; the first is 0');
  }
  if (kind === 'list' && item!.kind !== 'text') {
    const [each, name] = partOf(item!, part, context);
    return [each.kind === 'list' ? each : { kind: 'list', key: `${key}.${typed}`, item: each }, name];
  }
  if (type.headings ?? item?.headings) {
    const fix = 'read it where that question is a `select` of the same instance, in a `calculated` field';
    throw new Mistake(at, `a column of ${code(key)} cannot be read from here`, fix);
  }
  const name = typed.normalize();
  const member = members?.entries.get(name);
  if (member) return [typeOf(mustHaveAnswer(member, at), at, context), name];
  const namedPart = own(parts, name);
  if (namedPart) return [namedPart, name];
  const known = parts ? Object.keys(parts) : [...(members?.entries.keys() ?? [])];
  const message = `${code(key)} has no part ${code(typed)}`;
  if (members && context.outline.incomplete) throw new Mistake(at, message);
  if (typed === 'length') throw new Mistake(at, message, 'use `count(…)` for the length of a list');
  if (known.length > 0) throw new Mistake(at, message, suggest(name, known));
  const fix = kind === 'list' ? `write ${code(`'${typed}' in ${key}`)}` : `remove it: this is ${NOUNS[kind]}`;
  throw new Mistake(at, message, fix);
}

export function checkPath(term: OperatorCall, context: Context, advice?: string): Typed {
  const [{ typed: key, at }, ...parts] = term.args as [Literal, ...Literal[]];
  let type = typeOf(resolve(key, at, context, advice), at, context);
  if (type.headings && parts.length === 1) return checkColumn(term, key, parts[0]!, type.headings);
  const names = parts.map((part) => {
    const [next, name] = partOf(type, part, context);
    type = next;
    return name;
  });
  return { term, tree: ['get', key, ...names], type };
}
