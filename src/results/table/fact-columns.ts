/** The columns that every form has, named as in an export. */
import { CHANNELS, OUTCOMES, STATUSES, type Channel } from '../../engine/submission.ts';
import { languageName } from '../../i18n/language-name.ts';
import { OUTCOME_NAMES } from '../outcomes.ts';
import type { TableColumn } from './column.ts';

const QUARTER_MS = 15 * 60 * 1000;

const CHANNEL_NAMES: Record<Channel, string> = { page: 'Page', agent: 'Agent', api: 'API' };

function fact(
  name: 'status' | 'outcome' | 'channel' | 'locale' | 'duration',
): Pick<TableColumn, 'name' | 'valueIn' | 'valuesIn'> {
  return { name, valueIn: (submission) => submission[name], valuesIn: ({ facts }) => facts[name] };
}

function placeIn(values: readonly unknown[]): TableColumn['keyOf'] {
  return (value) => [values.indexOf(value)];
}

export const RECEIVED: TableColumn = {
  name: 'submittedAt',
  label: 'Received',
  linesOf: ({ submittedAt }) => [submittedAt],
  // A block knows only the quarter of an hour. Within one, the order of arrival decides.
  valueIn: ({ submittedAt }) => Math.floor(Date.parse(submittedAt) / QUARTER_MS) * QUARTER_MS,
  valuesIn: ({ facts }) => facts.quarter,
  keyOf: (quarter) => [quarter as number],
};

export const FACT_COLUMNS: TableColumn[] = [
  RECEIVED,
  { ...fact('status'), label: 'Status', linesOf: ({ status }) => [status], keyOf: placeIn(STATUSES) },
  {
    ...fact('outcome'),
    label: 'Outcome',
    linesOf: ({ outcome }) => [OUTCOME_NAMES[outcome]],
    keyOf: placeIn(OUTCOMES),
  },
  {
    ...fact('channel'),
    label: 'Channel',
    linesOf: ({ channel }) => [CHANNEL_NAMES[channel]],
    keyOf: placeIn(CHANNELS.toSorted()),
  },
  {
    ...fact('locale'),
    label: 'Language',
    linesOf: ({ locale }) => [languageName(locale)],
    keyOf: (locale) => [languageName(locale as string)],
  },
  {
    ...fact('duration'),
    label: 'Duration',
    isNumber: true,
    linesOf: ({ duration }) => (duration === undefined ? [] : [`${duration} s`]),
    keyOf: (seconds) => (seconds === undefined ? [] : [seconds as number]),
  },
];
