/** The columns as a person picks them: a question at a time, whatever it is split into. */
import { latestField, META_KEYS, type Sheet } from '../sheets.ts';
import { isUpload, repeatLabel } from './answers.ts';
import { pathOn, plainLabel, type ExportColumn } from './column.ts';
import { distinctTitles } from './headings.ts';

export interface Offered {
  /** For an export's `columns`. */
  name: string;
  title: string;
  /** A fact is about the response itself. */
  kind: 'question' | 'earlier' | 'fact';
  sheet: Sheet;
  hasFiles: boolean;
  columns: ExportColumn[];
}

function nameOf({ name, sheet, source }: ExportColumn): string {
  if (!source) return name;
  const isTaken = !sheet.outer && META_KEYS.some((key) => key.toLowerCase() === source.key.toLowerCase());
  return (isTaken ? 'answers.' : '') + pathOn(sheet, source.key);
}

function titleOf({ title, role, sheet, source }: ExportColumn): string {
  if (role === 'number') return `Number of entries in ${repeatLabel(sheet)}`;
  return source ? plainLabel(latestField(source).label) || source.key : title;
}

/** A repeat is offered by its questions, since its own name would choose them all. `meta` gives the order shown. */
export function offeredColumns(all: ExportColumn[], latestVersion: string | undefined): Offered[] {
  const repeats = new Set(all.map(({ sheet }) => sheet.name));
  const pickable = all.filter(
    ({ role, sheet, source }) => role !== 'order' && !(source && repeats.has(pathOn(sheet, source.key))),
  );
  const groups = [...Map.groupBy(pickable, nameOf)];
  const titles = distinctTitles(
    groups.map(([name, [first]]) => ({ ...first!, name, title: titleOf(first!) })),
  );
  return groups.map(([name, columns], index) => {
    const { role, sheet } = columns[0]!;
    const sources = columns.flatMap(({ source }) => source ?? (role === 'number' ? sheet.outer!.column : []));
    const isCurrent = sources.some(({ fields }) => fields.has(latestVersion ?? ''));
    return {
      name,
      title: titles[index]!,
      kind: sources.length === 0 ? 'fact' : isCurrent ? 'question' : 'earlier',
      sheet,
      hasFiles: sources.some((source) => isUpload(latestField(source))),
      columns,
    };
  });
}
