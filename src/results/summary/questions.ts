import { fieldsOf, flatten, type Field, type Form } from '../../engine/form.ts';
import type { SummaryTraits } from '../../fields/traits.ts';
import { shapeOf, traitsOf } from '../../fields/types.ts';
import { tallyDates } from './dates.ts';
import { tallyNumbers } from './numbers.ts';
import { tallyChoices, tallyMatrix, tallyRanking, YES_AND_NO } from './options.ts';
import type { Tally } from './tally.ts';
import { tallyFiles, tallyTags, tallyTexts } from './texts.ts';

function tallyBooleans(): Tally {
  return tallyChoices([{ options: YES_AND_NO }]);
}

/** A definition does not say what an expression gives, so the answers decide. */
function tallyAny(fields: Field[]): Tally {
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

/** `fields` is the question in each version that has it, the latest first. */
const TALLIES: Record<SummaryTraits['tally'], (fields: Field[]) => Tally> = {
  texts: tallyTexts,
  tags: tallyTags,
  numbers: tallyNumbers,
  promoters: (fields) => tallyNumbers(fields, true),
  options: tallyChoices,
  booleans: tallyBooleans,
  days: () => tallyDates(false),
  clock: () => tallyDates(true),
  cells: tallyMatrix,
  ranks: tallyRanking,
  files: tallyFiles,
  any: tallyAny,
};

export function createTally({ summary: { tally: name, measure }, fields }: Lineage): Tally {
  const tally = TALLIES[name](fields);
  if (!measure) return tally;
  return {
    add: (answer, field, submission) =>
      tally.add(answer === undefined ? answer : measure(answer), field, submission),
    figures(shown) {
      const figures = tally.figures(shown);
      // No filter finds an answer by what was measured of it.
      if ('bars' in figures) for (const bar of figures.bars) delete bar.value;
      return figures;
    },
  };
}

/** One question through all the versions that ask it. */
export interface Lineage {
  key: string;
  /** The latest first. */
  fields: Field[];
  within?: string;
  retired: boolean;
  summary: SummaryTraits;
}

/** `versions` is today's form and then the earlier ones. Today's questions come first, in their order. */
export function lineagesOf(versions: Form[]): Lineage[] {
  const lineages = new Map<string, Lineage>();
  function visit(fields: Field[], retired: boolean, prefix = '', within?: string): void {
    for (const field of fields) {
      const { summary } = traitsOf(field);
      if (!summary) continue;
      const shape = shapeOf(field);
      const key = prefix + field.key;
      // A key stays one question across versions while its values are of one kind, and are added up alike.
      const id = `${key} ${summary.tally} ${(shape?.item ?? shape)?.kind}`;

      if (!lineages.has(id)) lineages.set(id, { key, fields: [], within, retired, summary });
      lineages.get(id)!.fields.push(field);
      if (field.fields) visit(flatten(field.fields), retired, `${key}.`, field.label || field.key);
    }
  }
  versions.forEach((form, age) => visit(fieldsOf(form), age > 0));
  return [...lineages.values()];
}
