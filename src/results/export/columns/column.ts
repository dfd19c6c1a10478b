import type { Option } from '../../../engine/form.ts';
import { PIPE } from '../../../engine/pipe.ts';
import type { FileReference } from '../../../engine/submission.ts';
import type { Cell } from '../cells.ts';
import type { Entry } from '../entries.ts';
import type { ExportJob } from '../job.ts';
import type { Absence } from '../reading.ts';
import type { Column, Sheet } from '../sheets.ts';

export type Labelled = Required<Pick<Option, 'value' | 'label'>>;

/** What a column's cells are, for a format that must declare it. */
export interface Meaning {
  /** A `choice` is one of the options. `any` is whatever an expression gave. */
  kind: 'text' | 'number' | 'boolean' | 'choice' | 'date' | 'time' | 'datetime' | 'any';
  /** Of a choice; of a number or a boolean, those that have words. */
  options?: Labelled[];
  level?: 'nominal' | 'ordinal';
  /** Of text that is a value of a list, which has too many to declare. */
  labelOf?: (value: string) => string;
}

/** One of the scales that a question has had. */
export interface Scale {
  /** Such as `1 to 5`. */
  label: string;
  versions: string[];
  /** For the names of its columns. The latest has none. */
  suffix: string;
}

/** One column that an export can have. */
export interface ExportColumn {
  /** What it is chosen by, such as `guests.name`. */
  name: string;
  /** The other names that choose it: its matrix, group or repeat. */
  within: string[];
  /** Its heading where a repeat's sheet has no answers but its own. */
  ownName?: string;
  /** Its heading for a person, and the group or repeat that tells it from another of the same words. */
  title: string;
  context?: string;
  /** The sheet whose entries fill it. */
  sheet: Sheet;
  role: 'fixed' | 'life' | 'number' | 'answer' | 'order';
  /** It is left out unless it is named: always, or unless `meta` is on. */
  rarity?: 'named' | 'meta';
  meaning: Meaning;
  cell: (entry: Entry) => Cell;
  /** Why a cell is empty. Without it, an empty cell is never marked. */
  absence?: (entry: Entry) => Absence;
  /** The answer that it holds, or holds a part of. */
  source?: Column;
  /** Of a question whose scale changed: the one that it holds, or else all those that it holds together. */
  scale?: Scale;
  pools?: Scale[];
  /** The option or the rank, in a wide export. */
  spread?: { kind: 'option' | 'rank'; label: string };
  /** The names of the questions that it tells something of, where that is not `source`. */
  about?: string[];
  /** For the codebook, where no field describes it. */
  description?: { label: string; type: string; options?: Labelled[] };
}

/** What a format asks of its columns. */
export interface Layout {
  /** Each repeat has a sheet in the same file, and dates can be dates. */
  isWorkbook?: boolean;
  /** It declares what each column means, so cells stay values, and a repeat's is a count. */
  isTyped?: boolean;
  /** The cell for the uploads of one answer, where they come with the file. */
  fileCell?: (name: string, files: FileReference[], entry: Entry) => Cell;
}

export type Style = Layout &
  Pick<ExportJob, 'labels' | 'locale' | 'missing' | 'headings' | 'wide' | 'filter'>;

/** On one line, and without the answers that it would quote. */
export function plainLabel(label = ''): string {
  return label
    .replace(PIPE, '…')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

export function plainOptions(options: Option[]): Labelled[] {
  return options.map(({ value, label = value }) => ({ value, label: plainLabel(label) }));
}

/** Such as `guests.pets.name`. */
export function pathOn(sheet: Sheet, name: string): string {
  return sheet.name ? `${sheet.name}.${name}` : name;
}

/** The names of a sheet's repeat and of those around it. */
export function repeatsAround(sheet: Sheet): string[] {
  return sheet.outer ? [sheet.name, ...repeatsAround(sheet.outer.sheet)] : [];
}
