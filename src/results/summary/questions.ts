import { fieldsOf, flatten, type Field, type FieldType, type Form } from '../../engine/form.ts';
import { tallyDates } from './dates.ts';
import { tallyNumbers } from './numbers.ts';
import { tallyChoices, tallyMatrix, tallyRanking, YES_AND_NO } from './options.ts';
import type { CreateTally, Tally } from './tally.ts';
import { tallyFiles, tallyTags, tallyTexts } from './texts.ts';

function tallyBooleans(): Tally {
  return tallyChoices([{ options: YES_AND_NO }]);
}

/** A definition does not say what an expression gives, so the answers decide. */
function tallyCalculated(fields: Field[]): Tally {
  const tallies = new Map([
    ['number', tallyNumbers(fields)],
    ['boolean', tallyBooleans()],
  ]);
  const tags = tallyTags();
  let last = tags;
  return {
    add(answer, field, submission) {
      if (answer === undefined) return;
      last = tallies.get(typeof answer) ?? tags;
      last.add(answer, field, submission);
    },
    figures: (shown) => last.figures(shown),
  };
}

/** A key stays one question across versions while its type stays in one family. */
const FAMILIES = {
  text: ['text', tallyTexts],
  textarea: ['text', tallyTexts],
  email: ['text', tallyTexts],
  url: ['text', tallyTexts],
  tel: ['text', tallyTexts],
  number: ['number', tallyNumbers],
  scale: ['number', tallyNumbers],
  satisfaction: ['number', tallyNumbers],
  nps: ['nps', tallyNumbers],
  select: ['choice', tallyChoices],
  multiselect: ['choice', tallyChoices],
  boolean: ['boolean', tallyBooleans],
  consent: ['boolean', tallyBooleans],
  date: ['date', tallyDates],
  time: ['time', tallyDates],
  datetime: ['datetime', tallyDates],
  matrix: ['matrix', tallyMatrix],
  ranking: ['ranking', tallyRanking],
  file: ['file', tallyFiles],
  hidden: ['hidden', tallyTags],
  calculated: ['calculated', tallyCalculated],
  repeat: ['repeat', tallyNumbers],
  note: undefined,
  group: undefined,
} satisfies Record<FieldType, [family: string, create: CreateTally] | undefined>;

/** One question through all the versions that ask it. */
export interface Lineage {
  key: string;
  /** The latest first. */
  fields: Field[];
  within?: string;
  retired: boolean;
  create: CreateTally;
}

/** `versions` is today's form and then the earlier ones. Today's questions come first, in their order. */
export function lineagesOf(versions: Form[]): Lineage[] {
  const lineages = new Map<string, Lineage>();
  function visit(fields: Field[], retired: boolean, prefix = '', within?: string): void {
    for (const field of fields) {
      const [family, create] = FAMILIES[field.type] ?? [];
      if (!create) continue;
      const key = prefix + field.key;
      const id = `${key} ${family}`;
      if (!lineages.has(id)) lineages.set(id, { key, fields: [], within, retired, create });
      lineages.get(id)!.fields.push(field);
      if (field.fields) visit(flatten(field.fields), retired, `${key}.`, field.label || field.key);
    }
  }
  versions.forEach((form, age) => visit(fieldsOf(form), age > 0));
  return [...lineages.values()];
}
