/** Splits by the answer to a question, or to one row of a matrix. */
import { listOf } from '../../../engine/input.ts';
import { own, type Answer, type Answers } from '../../../engine/submission.ts';
import { shapeOf } from '../../../fields/types.ts';
import { eachValue, partition } from '../../blocks/column.ts';
import { andWhere, joinWhere, whereRange, whereValue } from '../../where/conditions.ts';
import { subjectsOf } from '../../where/subjects.ts';
import type { Lineage } from '../lineages.ts';
import { byVersion } from '../passes.ts';
import { clip, type Mark } from '../tally.ts';
import { survey, type Grouping, type Sources } from './grouping.ts';
import { sortValues, type EachValue } from './values.ts';

export const [OTHER, UNANSWERED, EARLIER] = ['@other', '@unanswered', '@earlier'];

/** A value that starts as those do gets a second mark. */
function keyOf({ value, from, label }: Mark): string {
  return value?.replace(/^@/, '@@') ?? String(from ?? label);
}

/** `lineage` is the question as it was last asked. Answers on another scale, or of another type, are kept apart. */
export async function byAnswer(sources: Sources, lineage: Lineage, row?: string): Promise<Grouping> {
  const { key, field, fields } = lineage;
  const isBox = shapeOf(field)?.box;
  const valuesIn = (answer: Answer | undefined): unknown[] =>
    listOf(row === undefined ? answer : own(answer as Answers | undefined, row));

  const [alike, others] = [new Set<string>(), new Set<string>()];
  let overlapping = shapeOf(field)?.kind === 'list';
  let isFirstPass = true;
  const eachGiven: EachValue = async (visit) => {
    const stretches = isFirstPass ? survey(sources, [key]) : sources.passes.scan({ values: [key] });
    isFirstPass = false;
    for await (const stretch of stretches)
      for (const [version, rows] of byVersion(stretch))
        eachValue(stretch.block.question(key), rows, (answer, times) => {
          const values = valuesIn(answer);
          if (fields.has(version)) alike.add(version);
          else if (values.length > 0) others.add(version);
          if (values.length > 1) overlapping = true;
          if (fields.has(version)) for (const value of values) visit(value, times);
        });
  };
  const { marks, placeOf, omitted, rarer } = await sortValues(lineage, eachGiven);

  const path = row === undefined ? key : `${key}.${row}`;
  const { definition } = sources.versions.get([...fields.keys()][0]!)!;
  const source = subjectsOf(definition).get(path)?.source ?? path;
  const whereOf = ({ value, from, below }: Omit<Mark, 'label'>): string | undefined => {
    if (value !== undefined) return whereValue(definition, path, value);
    return whereRange(definition, path, from, below);
  };
  const anyOf = (some: Omit<Mark, 'label'>[]): string | undefined =>
    joinWhere(
      'or',
      some.flatMap((mark) => whereOf(mark) ?? []),
    );
  // On another scale the same value means something else, so a filter must name the versions too.
  const filterOf = (
    where: string | undefined,
    versions = alike,
  ): Pick<Grouping['groups'][number], 'filter'> =>
    where ? { filter: { where, ...(others.size > 0 && { version: [...versions].sort().join() }) } } : {};
  const named = anyOf(marks);
  const whereOther = overlapping
    ? rarer && anyOf(rarer.map((value) => ({ value })))
    : andWhere(`answered(${source})`, named && `not (${named})`);

  const keys = marks.map(keyOf);
  const groupsOf = (answer: Answer | undefined, version: string): string[] => {
    const values = valuesIn(answer);
    if (!fields.has(version) && values.length > 0) return [EARLIER];
    // A box that was not ticked is not stored.
    if (values.length === 0) return [isBox && others.size === 0 ? 'false' : UNANSWERED];
    return values.map((value) => keys[placeOf(value)] ?? OTHER);
  };
  return {
    keys: [key],
    ...(overlapping && { overlapping }),
    omitted,
    groups: [
      ...marks.map((mark) => ({ key: keyOf(mark), label: clip(mark.label), ...filterOf(whereOf(mark)) })),
      { key: OTHER, label: 'Other answers', rest: 'other', ...filterOf(whereOther) },
      {
        key: EARLIER,
        label: 'Asked differently',
        rest: 'earlier',
        ...filterOf(`answered(${source})`, others),
      },
      {
        key: UNANSWERED,
        label: 'No answer',
        rest: 'unanswered',
        filter: { where: `not answered(${source})` },
      },
    ],
    divide: (block, rows, version) =>
      partition(block.question(key), rows, (answer) => groupsOf(answer, version)),
  };
}
