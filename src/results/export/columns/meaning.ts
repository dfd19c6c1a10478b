import { isRepeat, type Field } from '../../../engine/form.ts';
import type { Messages } from '../../../engine/localised-form.ts';
import { own } from '../../../engine/submission.ts';
import { labelAmong } from '../../../fields/list/rows.ts';
import { shapeOf, traitsOf } from '../../../fields/types.ts';
import type { Column } from '../sheets.ts';
import { plainLabel, plainOptions, type Labelled, type Meaning } from './column.ts';

/** Those of every version, in the latest one's order and words. */
export function optionsOf(fields: Field[]): Labelled[] {
  const options = new Map<string, Labelled>();
  for (const field of fields)
    for (const option of plainOptions(field.options ?? field.columns ?? []))
      if (!options.has(option.value)) options.set(option.value, option);
  return [...options.values()];
}

export function yesOrNo(messages: Messages): Meaning {
  const options = [
    { value: '0', label: messages.no! },
    { value: '1', label: messages.yes! },
  ];
  return { kind: 'boolean', options };
}

function kindOf(field: Field, part: string | undefined): Meaning['kind'] {
  if (isRepeat(field)) return 'number';
  const whole = shapeOf(field);
  const shape = whole?.kind === 'record' ? own(whole.parts, part ?? '') : whole;
  if (!shape) return 'any';
  if (shape.among || shape.kind === 'matrix') return 'choice';
  const { kind } = shape;
  return kind === 'list' || kind === 'file' || kind === 'record' || kind === 'instance' ? 'text' : kind;
}

/** The words at the ends of a scale, unless the scale has changed: 5 is then the end of only some answers. */
function endsOf(fields: Field[]): Labelled[] {
  const ranges = new Set(fields.map((field) => String(shapeOf(field)?.range)));
  return ranges.size > 1 ? [] : plainOptions(traitsOf(fields[0]!).ends?.(fields[0]!) ?? []);
}

/** What holds for the column in every version. */
export function meaningOf(column: Column, messages: Messages): Meaning {
  const fields = [...column.fields.values()];
  const [kind, ...others] = new Set(fields.map((field) => kindOf(field, column.part)));
  if (
    fields.some(({ optionsFrom }) => optionsFrom) &&
    fields.every((field) => shapeOf(field)?.kind === 'text')
  )
    return { kind: 'text', labelOf: (value) => plainLabel(labelAmong(fields, value)) };
  if (others.length > 0) return { kind: 'any' };
  if (kind === 'boolean') return yesOrNo(messages);
  if (kind === 'choice')
    return { kind, options: optionsOf(fields), level: fields[0]!.columns ? 'ordinal' : 'nominal' };
  if (fields.every((field) => shapeOf(field)?.range))
    return { kind: 'number', options: endsOf(fields), level: 'ordinal' };
  return { kind: kind! };
}
