/** The tally that suits each question. */
import type { Field } from '../../engine/form.ts';
import type { SummaryTraits } from '../../fields/traits.ts';
import { traitsOf } from '../../fields/types.ts';
import { tallyDates } from './dates.ts';
import type { Lineage } from './lineages.ts';
import { tallyMatrix } from './matrix.ts';
import type { Room } from './numbers/room.ts';
import { tallyNumbers } from './numbers/tally.ts';
import { tallyChoices, tallyListed, YES_AND_NO } from './options.ts';
import { tallyPositions } from './positions.ts';
import { tallyRanking } from './ranking.ts';
import type { Tally } from './tally.ts';
import { tallyFiles, tallyTags, tallyTexts } from './texts.ts';

function tallyBooleans(): Tally {
  return tallyChoices([{ options: YES_AND_NO }]);
}

/** A definition does not say what an expression gives, so most answers decide. `tallies` take text, numbers and booleans. */
function tallyAny(tallies: Tally[], whole?: number[]): Tally {
  const counts = tallies.map(() => 0);
  const all = whole ?? counts;
  const chosen = (): Tally => tallies[all.indexOf(Math.max(...all))]!;
  return {
    add(answer, field, times) {
      if (answer === undefined) return;
      const kind = ['number', 'boolean'].indexOf(typeof answer) + 1;
      counts[kind]! += times;
      tallies[kind]!.add(answer, field, times);
    },
    recount: () => chosen().recount?.(),
    forGroup: () =>
      tallyAny(
        tallies.map((tally) => tally.forGroup()),
        counts,
      ),
    figures: (shown, latest) => chosen().figures(shown, latest),
  };
}

/** `fields` is the question in each version that has it, the latest first. */
const TALLIES: Record<SummaryTraits['tally'], (fields: Field[], room: Room) => Tally> = {
  texts: tallyTexts,
  tags: () => tallyTags(),
  numbers: tallyNumbers,
  promoters: (fields, room) => tallyNumbers(fields, room, true),
  options: (fields) => (fields.some(({ optionsFrom }) => optionsFrom) ? tallyListed : tallyChoices)(fields),
  booleans: tallyBooleans,
  days: () => tallyDates(false),
  clock: () => tallyDates(true),
  cells: (fields) => tallyMatrix(fields),
  ranks: (fields) => tallyRanking(fields),
  files: tallyFiles,
  positions: tallyPositions,
  any: (fields, room) => tallyAny([tallyTags(), tallyNumbers(fields, room), tallyBooleans()]),
};

/** A skipped question is measured too: a repeat that was left empty has no entries, which lowers their mean. */
function measured(tally: Tally, measure: NonNullable<SummaryTraits['measure']>): Tally {
  return {
    add: (answer, field, times) => tally.add(measure(answer), field, times),
    recount() {
      const recount = tally.recount?.();
      return recount && ((answer, times) => recount(measure(answer), times));
    },
    forGroup: () => measured(tally.forGroup(), measure),
    figures(shown, latest) {
      const figures = tally.figures(shown, latest);
      // No filter finds an answer by what was measured of it.
      if ('bars' in figures) figures.bars = figures.bars.map(({ value, from, below, ...bar }) => bar);
      return figures;
    },
  };
}

export function createTally({ summary: { tally: name, measure }, fields }: Lineage, room: Room): Tally {
  const tally = TALLIES[name]([...fields.values()], room);
  return measure ? measured(tally, measure) : tally;
}

/** Whether its answers can be any number, unlike a scale's. */
export function takesFreeNumbers({ summary, field }: Lineage): boolean {
  return ['numbers', 'any'].includes(summary.tally) && !traitsOf(field).ends;
}

/** Whether its figures can list the latest answers. */
export function canListAnswers({ summary }: Lineage): boolean {
  return ['texts', 'tags', 'files', 'any'].includes(summary.tally);
}
