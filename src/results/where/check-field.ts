/**
 * `field` and `value`, where an empty result would mislead. A value that is just not among the options is let through:
 * nobody chose it, and a program that goes through a list of values is told so.
 */
import { isNumeral, type Type } from '../../definition/expression/types.ts';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { code, either, guess } from '../../syntax/phrases.ts';
import { caseless, type Filter } from '../filter.ts';
import { questionsOf } from './questions.ts';
import { subjectsOf } from './subjects.ts';
import { typingOf } from './typing.ts';

const LISTED = 8;

/** Also what no expression can name, such as a key that is a reserved word, or the name of a file. */
function hasPath(definition: Definition, field: string): boolean {
  const subjects = subjectsOf(definition);
  if (subjects.has(field)) return true;
  const key = field.split('.')[0]!;
  if (!subjects.has(key)) return typingOf(definition).view.level.entries.has(key);
  const kind = subjects.get(field.slice(0, field.lastIndexOf('.')))?.type.kind;
  return kind === 'file' || kind === 'record';
}

function canBe({ kind, values }: Type, value: string): boolean {
  if (kind === 'number') return isNumeral(value);
  const all = kind === 'boolean' ? ['true', 'false'] : values;
  return !all || all.some((each) => caseless(each) === caseless(value));
}

function adviceOnType(types: Type[]): string | undefined {
  const range = types[0]?.range;
  if (types.every(({ kind }) => kind === 'number'))
    return range ? `Use a whole number from ${range[0]} to ${range[1]}.` : 'Write one number, in digits.';
  return types.every(({ kind }) => kind === 'boolean') ? 'Write `true` or `false`.' : undefined;
}

function adviceOnKey(typed: string, known: string[]): string {
  const likely = guess(typed, known);
  return likely ? `Did you mean ${code(likely)}?` : `Use one such as ${either(known.slice(0, LISTED))}.`;
}

export function checkField(versions: Definition[], { field, value }: Filter): void {
  if (!field || versions.length === 0) return;
  const questions = questionsOf(versions);
  if (!versions.some((each) => hasPath(each, field))) {
    const fix = adviceOnKey(field, [...questions.keys()]);
    throw new Refusal(400, `The filter “field” names an unknown key, ${code(field)}. ${fix}`);
  }
  const types = versions.flatMap((each) => subjectsOf(each).get(field)?.type ?? []);
  if (value === undefined || types.length === 0 || types.some((type) => canBe(type, value))) return;
  const choices = [...(questions.get(field)!.choices ?? [])];
  const [labelled] = choices.find(([, label]) => caseless(label) === caseless(value)) ?? [];
  const fix = labelled ? `That is its label; write its value, ${code(labelled)}.` : adviceOnType(types);
  if (!fix) return;
  throw new Refusal(
    400,
    `The filter “value” is ${code(value)}, which is never an answer to ${code(field)}. ${fix}`,
  );
}
