/** `field` and `value`, which would find nothing if they named what no version has. */
import { isNumeral, type Type } from '../../definition/expression/types.ts';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { code, either, guess } from '../../syntax/phrases.ts';
import { fold, type Filter } from '../filter.ts';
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
  return !all || all.some((each) => fold(each) === fold(value));
}

function advice(typed: string, known: string[]): string {
  const likely = guess(typed, known);
  return likely ? `Did you mean ${code(likely)}?` : `Use one such as ${either(known.slice(0, LISTED))}.`;
}

export function checkField(versions: Definition[], { field, value }: Filter): void {
  if (!field || versions.length === 0) return;
  const questions = questionsOf(versions);
  if (!versions.some((each) => hasPath(each, field))) {
    const fix = advice(field, [...questions.keys()]);
    throw new Refusal(400, `The filter “field” names an unknown key, ${code(field)}. ${fix}`);
  }
  const types = versions.flatMap((each) => subjectsOf(each).get(field)?.type ?? []);
  if (value === undefined || types.length === 0 || types.some((type) => canBe(type, value))) return;
  const choices = [...(questions.get(field)!.choices ?? [])];
  const [labelled] = choices.find(([, label]) => fold(label) === fold(value)) ?? [];
  const fix = labelled
    ? `That is its label; write its value, ${code(labelled)}.`
    : choices.length > 0
      ? advice(
          value,
          choices.map(([each]) => each),
        )
      : 'Write a number, such as 12.5.';
  throw new Refusal(
    400,
    `The filter “value” is ${code(value)}, which is never an answer to ${code(field)}. ${fix}`,
  );
}
