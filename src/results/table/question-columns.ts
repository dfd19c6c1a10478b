/** A column for each question, each row of a matrix, and each question of a repeat. */
import { optionLabel } from '../../engine/display.ts';
import { fieldsOf, flatten, isRepeat, type Definition, type Field } from '../../engine/form.ts';
import { isRecord, listOf } from '../../engine/input.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { recall } from '../../engine/recall.ts';
import { own, type Answer, type Submission } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { shapeOf, traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { answerLines, headingOf, type Standing } from './cells.ts';
import type { TableColumn } from './column.ts';
import { scaleNotes, type ScaleNotes } from './scale-notes.ts';
import { answerKeys } from './sort-keys.ts';

/** A column as one version asks it. */
interface Asked {
  label: string;
  field: Field;
  repeat?: Field;
  /** Of a matrix. */
  row?: string;
  localised: LocalisedForm;
}

function askedIn(fields: Field[], localised: LocalisedForm, repeat?: Field): Asked[] {
  return fields.flatMap((field): Asked[] => {
    if (!traitsOf(field).answer) return [];
    const label = (repeat ? `${headingOf(repeat)}: ` : '') + headingOf(field);
    const whole = { label, field, repeat, localised };
    if (isRepeat(field)) return repeat ? [] : [whole, ...askedIn(flatten(field.fields), localised, field)];
    const rows = field.rows?.map(({ value, label: words = value }) => ({
      ...whole,
      label: `${label}: ${words.replace(PIPE, '…')}`,
      row: value,
    }));
    return rows ?? [whole];
  });
}

function pathOf(...steps: (string | undefined)[]): string {
  return steps.filter((step) => step !== undefined).join('.');
}

function partOf(answer: unknown, name: string | undefined): unknown {
  if (name === undefined) return answer;
  return isRecord(answer) ? own(answer, name) : undefined;
}

/** Few cells need their scope, so the submission is recalled only when one asks. */
function scopesOf(submission: Submission, localised: LocalisedForm): Standing['scopeAt'] {
  let recalled: Verdict | undefined;
  return (path) => {
    recalled ??= recall(SERVER_ENGINE, localised, { ...submission, notShown: '' });
    return recalled.slots.get(path)?.scope;
  };
}

function columnOf(name: string, byVersion: Map<string, Asked>, live: string, notes: ScaleNotes): TableColumn {
  const [{ label, field, repeat, row }] = [...byVersion.values()] as [Asked];
  const [key, part] = [(repeat ?? field).key, pathOf(repeat?.key, field.key)];
  const keyOfAnswer = answerKeys([...byVersion.values()].map((asked) => asked.field));
  const valueIn = ({ answers }: Submission): unknown =>
    repeat ? listOf(own(answers, key)).map((instance) => partOf(instance, field.key)) : own(answers, key);
  const answersIn = (value: unknown): unknown[] =>
    (repeat ? listOf(value) : [value]).map((answer) => partOf(answer, row));
  return {
    name,
    label,
    question: { key, part, isCurrent: byVersion.has(live), isWithinRepeat: !!repeat },
    isNumber: shapeOf(field)?.kind === 'number',
    valueIn,
    valuesIn: (block) => block.question(part),
    keyOf: (value) => keyOfAnswer(repeat ? answersIn(value) : partOf(value, row)),
    linesOf(submission) {
      const asked = byVersion.get(submission.version);
      const answers = answersIn(valueIn(submission));
      if (!asked || answers.every((answer) => answer === undefined)) return [];
      const { localised } = asked;
      const scopeAt = scopesOf(submission, localised);
      // A dash keeps each instance on the same line in every column of its repeat.
      return answers.flatMap((answer, index) => {
        if (answer === undefined) return '–';
        if (row !== undefined)
          return optionLabel(asked.field.columns, answer as string) + (notes.get(asked.field) ?? '');
        const prefix = repeat ? `${key}[${index}].` : '';
        return answerLines(asked.field, answer as Answer, { localised, notes, prefix, scopeAt });
      });
    },
  };
}

/** `versions` has the live one first, so its order and labels lead, and the questions that it dropped come last. */
export function questionColumns(versions: Definition[]): TableColumn[] {
  const byName = new Map<string, Map<string, Asked>>();
  const all = versions.map((definition) => localise(definition));
  const notes = scaleNotes(all.map(({ form }) => form));
  for (const localised of all) {
    for (const asked of askedIn(fieldsOf(localised.form), localised)) {
      const name = pathOf(asked.repeat?.key, asked.field.key, asked.row);
      byName.set(name, (byName.get(name) ?? new Map<string, Asked>()).set(localised.form.version, asked));
    }
  }
  return [...byName].map(([name, byVersion]) => columnOf(name, byVersion, versions[0]!.version, notes));
}
