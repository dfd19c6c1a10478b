/** A multiple choice as a column for each option, and a ranking as a column for each rank. */
import { optionLabel } from '../../../engine/display.ts';
import { placeOf, type Field } from '../../../engine/form.ts';
import type { Messages } from '../../../engine/localised-form.ts';
import { applies } from '../../../engine/verdict.ts';
import { shapeOf } from '../../../fields/types.ts';
import { rankingLength } from '../../summary/ranking.ts';
import { absenceIn, answerIn, type Entry } from '../entries.ts';
import type { Absence } from '../reading.ts';
import type { Column } from '../sheets.ts';
import type { ExportColumn, Style } from './column.ts';
import { optionsOf, yesOrNo } from './meaning.ts';

type Spread = Pick<ExportColumn, 'meaning' | 'cell' | 'absence'> &
  Required<Pick<ExportColumn, 'spread'>> & { part: string };

/** The column in the versions that pass. */
export function narrowed(column: Column, passes: (field: Field) => boolean): Column {
  return { ...column, fields: new Map([...column.fields].filter(([, field]) => passes(field))) };
}

/** The options of a file are too many for a column each. */
export function isSpread(field: Field): boolean {
  return !!shapeOf(field)?.list && !field.optionsFrom;
}

/** A record says which questions were shown but not which options, so an option's own condition is asked again. */
function wasOffered(column: Column, value: string, { reading, prefix }: Entry): boolean {
  const options = column.fields.get(reading.submission.version)!.options!;
  const option = options[placeOf(options, value)]!;
  return !option.when || applies(option, reading.slot(prefix + column.key)!.scope);
}

function tickColumns(ticked: Column, { missing }: Style, messages: Messages): Spread[] {
  return optionsOf([...ticked.fields.values()]).map(({ value, label }) => {
    const column = narrowed(ticked, ({ options }) => placeOf(options!, value) >= 0);
    function absence(entry: Entry): Absence {
      const why = absenceIn(column, entry);
      return why === 'skipped' && !wasOffered(column, value, entry) ? 'not shown' : why;
    }
    return {
      part: value,
      spread: { kind: 'option', label },
      meaning: yesOrNo(messages),
      absence,
      cell(entry) {
        const ticks = answerIn(column, entry) as string[] | undefined;
        if (ticks?.includes(value)) return 1;
        if (ticks) return wasOffered(column, value, entry) ? 0 : undefined;
        // To tick nothing is to tick no option, unless the owner wants skips told apart.
        return !missing && absence(entry) === 'skipped' ? 0 : undefined;
      },
    };
  });
}

function rankColumns(ranked: Column, { labels }: Style): Spread[] {
  const fields = [...ranked.fields.values()];
  const options = optionsOf(fields);
  return Array.from({ length: Math.max(0, ...fields.map(rankingLength)) }, (_, place) => {
    const column = narrowed(ranked, (field) => place < rankingLength(field));
    return {
      part: String(place + 1),
      spread: { kind: 'rank', label: `#${place + 1}` },
      meaning: { kind: 'choice', options },
      absence: (entry) => absenceIn(column, entry),
      cell(entry) {
        const value = (answerIn(column, entry) as string[] | undefined)?.[place];
        if (value === undefined || !labels) return value;
        return optionLabel(column.fields.get(entry.reading.submission.version)!.options, value);
      },
    };
  });
}

/** `whole` is the column that they stand in for. */
export function wideColumns(whole: ExportColumn, style: Style, messages: Messages): ExportColumn[] {
  const ticked = narrowed(whole.source!, (field) => isSpread(field) && shapeOf(field)?.list === 'ticked');
  const ranked = narrowed(whole.source!, (field) => shapeOf(field)?.list === 'ranked');
  const complete = (source: Column, { part, absence, ...own }: Spread): ExportColumn => ({
    ...whole,
    ...own,
    name: `${whole.name}.${part}`,
    ownName: `${source.name}.${part}`,
    within: [whole.name, ...whole.within],
    title: `${whole.title}: ${own.spread.label}`,
    source,
    // Even in a workbook they stay blank unless marks are asked for, so that they can be summed.
    absence: style.missing ? absence : undefined,
  });
  return [
    ...tickColumns(ticked, style, messages).map((each) => complete(ticked, each)),
    ...rankColumns(ranked, style).map((each) => complete(ranked, each)),
  ];
}
