/** What a condition can be about: each question, row of a matrix and member of a repeat, of any version. */
import type { Level } from '../../definition/expression/outline.ts';
import type { Context, Type } from '../../definition/expression/types.ts';
import type { Definition } from '../../engine/form.ts';
import type { Band } from '../../fields/traits.ts';
import { traitsOf } from '../../fields/types.ts';
import { quote } from './source.ts';
import { typingOf } from './typing.ts';

export interface Subject {
  /** A key, `matrix.row` or `repeat.key`. */
  name: string;
  /** The same, as an expression. */
  source: string;
  /** Of one value. */
  type: Type;
  /** It gives a list: of ticks, ranks or files, or of what each instance of a repeat answered. */
  many?: 'ticked' | 'ranked' | 'listed' | 'repeated';
  bands?: Band[];
}

const NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;
const RESERVED = /^(and|or|not|in|true|false)$/;

function subjectsIn(level: Level, typing: Context, parent?: Subject): Subject[] {
  return [...level.entries].flatMap(([key, entry]): Subject[] => {
    const type = typing.types.get(entry);
    if (!type || (!parent && RESERVED.test(key))) return [];
    const name = parent ? `${parent.name}.${key}` : key;
    const { item = type, kind, rows, list = 'listed' } = type;
    const many: Subject['many'] = parent ? 'repeated' : kind === 'list' ? list : undefined;
    const { bands } = traitsOf(entry.field);
    const whole: Subject = { name, source: name, type: rows ? type : item, many, bands };
    if (item.members) return [whole, ...subjectsIn(item.members, typing, whole)];
    const parts = (rows ?? []).map((row) => {
      const source = NAME.test(row) && row === row.normalize() ? `${name}.${row}` : `${name}[${quote(row)}]`;
      return { name: `${name}.${row}`, source, type: item, many };
    });
    return [whole, ...parts];
  });
}

const known = new WeakMap<Definition, Map<string, Subject>>();

/** By name, in the order of asking. */
export function subjectsOf(definition: Definition): Map<string, Subject> {
  if (!known.has(definition)) {
    const typing = typingOf(definition);
    known.set(definition, new Map(subjectsIn(typing.view.level, typing).map((each) => [each.name, each])));
  }
  return known.get(definition)!;
}
