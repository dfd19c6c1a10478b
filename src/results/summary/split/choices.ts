/** What a summary can be split by. */
import type { Definition } from '../../../engine/form.ts';
import { Refusal } from '../../../errors/refusal.ts';
import { localise } from '../../../i18n/localise.ts';
import { findName, labelOf, lineagesOf, nameSome, type Lineage } from '../lineages.ts';
import { clip } from '../tally.ts';
import { byAnswer } from './by-answer.ts';
import { byChannel, byFormVersion, byLanguage, byTime } from './by-fact.ts';
import type { Grouping, Sources } from './grouping.ts';

export interface SplitChoice {
  by: string;
  label: string;
  isBuiltIn: boolean;
}

type Way = Omit<SplitChoice, 'isBuiltIn'> & { group(sources: Sources): Promise<Grouping> };

/** No key starts with this mark, so a field may be called `channel` or `month`. */
const BUILT_IN: Way[] = [
  { by: '@language', label: 'Language', group: byLanguage },
  { by: '@channel', label: 'Channel', group: byChannel },
  { by: '@version', label: 'Version', group: byFormVersion },
  { by: '@time', label: 'Time', group: (sources) => byTime(sources) },
  { by: '@day', label: 'Day', group: (sources) => byTime(sources, 'day') },
  { by: '@week', label: 'Week', group: (sources) => byTime(sources, 'week') },
  { by: '@month', label: 'Month', group: (sources) => byTime(sources, 'month') },
  { by: '@year', label: 'Year', group: (sources) => byTime(sources, 'year') },
];

/** Why a question as a whole makes no groups. */
function obstacleIn({ key, field, within, summary }: Lineage): string | undefined {
  if (within) return 'it is asked once for each entry of a repeat';
  if (field.rows) return `it is a matrix, so name one of its rows, as in ${key}.${field.rows[0]!.value}`;
  if (field.fields) return 'it is a repeat';
  if (summary.tally === 'ranks') return 'it is a ranking';
  if (summary.tally === 'files') return 'its answers are files';
  if (summary.tally === 'positions') return 'its answers are places';
  return summary.tally === 'texts' && !summary.canGroup
    ? 'nearly everyone answers it differently'
    : undefined;
}

function waysOf(lineage: Lineage): Way[] {
  const { key, field, within } = lineage;
  if (!obstacleIn(lineage))
    return [{ by: key, label: labelOf(field), group: (sources) => byAnswer(sources, lineage) }];
  const rows = within ? [] : [...lineage.fields.values()].flatMap((each) => each.rows ?? []);
  return rows.map(({ value, label = value }) => ({
    by: `${key}.${value}`,
    label: clip(`${labelOf(field)}: ${label}`),
    group: (sources) => byAnswer(sources, lineage, value),
  }));
}

/** For a menu. */
export function splitChoices(definition: Definition): SplitChoice[] {
  const ways = [...lineagesOf([localise(definition).form]).flatMap(waysOf), ...BUILT_IN];
  return ways.map((way) => ({ by: way.by, label: way.label, isBuiltIn: BUILT_IN.includes(way) }));
}

/** A built-in split also answers to its plain word, unless a question has that key. */
export function findSplit(typed: string, lineages: Lineage[]): Way {
  const ways = [...lineages.flatMap(waysOf), ...BUILT_IN];
  const name = findName(typed, [...ways.map(({ by }) => by), ...lineages.map(({ key }) => key)]);
  const plain = `@${typed
    .trim()
    .toLowerCase()
    .replace(/^@?locale$/, 'language')}`;
  const way = ways.find(({ by }) => by === (name ?? plain));
  if (way) return way;
  const lineage = lineages.find(({ key }) => key === name);
  const cause = lineage ? obstacleIn(lineage) : 'this form has no such question';
  const keys = lineages
    .filter(({ retired }) => !retired)
    .flatMap(waysOf)
    .map(({ by }) => by);
  const usable = [nameSome(keys), nameSome(BUILT_IN.map(({ by }) => by))].filter(Boolean).join(', ');
  throw new Refusal(
    400,
    `A summary cannot be split by “${clip(typed.trim())}”: ${cause}. Use one of ${usable}.`,
  );
}
