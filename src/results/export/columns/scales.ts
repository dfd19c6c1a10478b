/** A question whose scale changed between versions. Its answers are kept apart wherever the summary keeps them apart. */
import type { Definition, Field } from '../../../engine/form.ts';
import { shapeOf } from '../../../fields/types.ts';
import { localise } from '../../../i18n/localise.ts';
import { lineagesOf, type Lineage } from '../../summary/lineages.ts';
import { describeScale } from '../../summary/scales.ts';
import { plainLabel, type ExportColumn, type Scale } from './column.ts';

/** From 1, for the oldest. `versions` has the latest first. */
export function versionNumbers(versions: Definition[]): Map<string, number> {
  return new Map(versions.map(({ version }, index) => [version, versions.length - index]));
}

/** Numbers of two types, such as a rating and then an NPS, are two scales too. */
function isOnScale({ scales, field }: Lineage): boolean {
  return scales.length > 1 || shapeOf(field)?.kind === 'number';
}

/** The scales of each question that has had several, by its path, the latest first. */
export function changedScales(versions: Definition[], locale?: string): Map<string, Scale[]> {
  const numbers = versionNumbers(versions);
  const byKey = (lineages: Lineage[]): Map<string, Lineage[]> => Map.groupBy(lineages, ({ key }) => key);
  const lineagesIn = (tag?: string): Lineage[] =>
    lineagesOf(versions.map((definition) => localise(definition, tag).form));
  // The language changes a scale's words, but never which columns there are.
  const translated = byKey(lineagesIn(locale));
  const changed = [...byKey(lineagesIn())].filter(([, lineages]) => lineages.filter(isOnScale).length > 1);
  return new Map(
    changed.map(([key, lineages]) => [
      key,
      lineages.map((lineage, place): Scale => {
        const asked = [...lineage.fields.keys()];
        const field: Field = translated.get(key)!.flatMap(({ fields }) => fields.get(asked[0]!) ?? [])[0]!;
        return {
          label: isOnScale(lineage) ? plainLabel(describeScale(field)) : field.type,
          versions: asked,
          suffix: place === 0 ? '' : `@v${numbers.get(asked.at(-1)!)}`,
        };
      }),
    ]),
  );
}

export interface Pooled {
  column: ExportColumn;
  scales: Scale[];
}

/** The questions that have answers on several scales in one column, among the submissions to these versions. */
export function pooledIn(columns: ExportColumn[], versions: Set<string>): Pooled[] {
  const questions = new Map<Scale[], Pooled>();
  for (const column of columns) {
    const { pools = [], source } = column;
    const scales = pools.filter((scale) =>
      scale.versions.some((version) => versions.has(version) && source!.fields.has(version)),
    );
    if (scales.length > 1 && !questions.has(pools)) questions.set(pools, { column, scales });
  }
  return [...questions.values()];
}

export function listScales(scales: Scale[]): string {
  return scales.map(({ label }) => label).join('; ');
}
