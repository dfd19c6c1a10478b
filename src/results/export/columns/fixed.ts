/** The columns that come before the answers. */
import type { Definition } from '../../../engine/form.ts';
import { CHANNELS, STATUSES } from '../../../engine/submission.ts';
import { hasIncomplete } from '../../../store/submissions/by-outcome.ts';
import type { ExportJob } from '../job.ts';
import { META_KEYS, type Sheet } from '../sheets.ts';
import type { ExportColumn, Meaning, Style } from './column.ts';
import {
  INVITATION_COLUMN,
  LIFE_COLUMNS,
  ORDER_COLUMN,
  OUTCOME_COLUMN,
  PARTIAL_COLUMNS,
  type LifeColumn,
} from './life.ts';
import { versionNumbers } from './scales.ts';
import { clockOf } from './times.ts';

type FixedKey = (typeof META_KEYS)[number];

const PARTIAL_KEYS: FixedKey[] = ['id', 'version', 'channel', 'locale'];

function choiceOf(values: readonly string[]): Meaning {
  return { kind: 'choice', options: values.map((value) => ({ value, label: value })) };
}

const FIXED: Record<FixedKey, [title: string, meaning: Meaning]> = {
  id: ['Submission ID', { kind: 'text' }],
  submittedAt: ['Submitted', { kind: 'datetime' }],
  version: ['Version', { kind: 'text' }],
  channel: ['Channel', choiceOf(CHANNELS)],
  locale: ['Language', { kind: 'text' }],
  status: ['Status', choiceOf(STATUSES)],
};

/** The oldest first, so that a version's place is its number. */
function versionMeaning(versions: Definition[]): Meaning {
  const options = [...versionNumbers(versions)].reverse().map(([value, number]) => ({
    value,
    label: `v${number}: ${value}${number === versions.length ? ' (latest)' : ''}`,
  }));
  return { kind: 'choice', options, level: 'ordinal' };
}

export function fixedColumns(
  versions: Definition[],
  sheet: Sheet,
  style: Style,
  partials?: boolean,
): ExportColumn[] {
  const clock = clockOf(style);
  return (partials ? PARTIAL_KEYS : META_KEYS).map((key) => {
    const [title, meaning] = FIXED[key];
    const isTime = meaning.kind === 'datetime';
    return {
      name: key,
      within: [],
      title: isTime ? title + clock.suffix : title,
      sheet,
      role: 'fixed',
      meaning: key === 'version' ? versionMeaning(versions) : meaning,
      cell: ({ reading: { submission } }) => (isTime ? clock.cell(submission[key]) : submission[key]),
    };
  });
}

/** A field with the same key keeps its column. No key starts with an underscore. */
export function freeName(key: string, { columns }: Sheet): string {
  return columns.some((column) => column.key.toLowerCase() === key.toLowerCase()) ? `_${key}` : key;
}

function lifeColumn(life: LifeColumn, sheet: Sheet, style: Style): ExportColumn {
  const { key, title, label, kind, options } = life;
  const clock = kind === 'datetime' ? clockOf(style) : undefined;
  const names = new Map(
    style.labels && style.headings === 'labels' ? options?.map((each) => [each.value, each.label]) : [],
  );
  return {
    name: freeName(key, sheet),
    within: [],
    title: title + (clock?.suffix ?? ''),
    sheet,
    role: life === ORDER_COLUMN ? 'order' : 'life',
    meaning: { kind, options },
    description: {
      label: clock?.suffix ? label.replace(', in UTC', clock.suffix) : label,
      type: options ? 'select' : kind === 'number' ? 'number' : 'text',
      options,
    },
    cell({ reading }) {
      const cell = life.cell(reading);
      if (typeof cell !== 'string') return cell;
      return clock ? clock.cell(cell) : (names.get(cell) ?? cell);
    },
  };
}

export function isOutcome({ role, name }: ExportColumn): boolean {
  return role === 'life' && /^_?outcome$/.test(name);
}

/** They go by the form and not by the filter, so that two exports of it have the same columns. */
export async function lifeColumns(
  { store, form, partials }: ExportJob,
  versions: Definition[],
  sheet: Sheet,
  style: Style,
): Promise<ExportColumn[]> {
  if (partials) return PARTIAL_COLUMNS.map((life) => lifeColumn(life, sheet, style));
  const usual = new Set(LIFE_COLUMNS.filter(({ isUsedBy }) => isUsedBy && versions.some(isUsedBy)));
  if (!usual.has(OUTCOME_COLUMN) && (await hasIncomplete(store.reports, form))) usual.add(OUTCOME_COLUMN);
  const isNamed = versions[0]?.anonymous === false;
  return LIFE_COLUMNS.filter((life) => life !== INVITATION_COLUMN || isNamed).map((life) => {
    // JSON is of no use to a person or to SPSS, and `meta` gives the same as numbers.
    const isUnreadable = life === ORDER_COLUMN && (style.headings === 'labels' || style.isTyped);
    const unusual = life.isMeta && !isUnreadable ? 'meta' : 'named';
    return {
      ...lifeColumn(life, sheet, style),
      rarity: usual.has(life) && !isUnreadable ? undefined : unusual,
    };
  });
}
