/** A click narrows the summary to just those that a shape counts. */
import type { Definition } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { CHANNELS } from '../../engine/submission.ts';
import { filterQuery, type Filter } from '../../results/filter.ts';
import type { Bar } from '../../results/summary/figures.ts';
import { andWhere, whereRange, whereValue } from '../../results/where/conditions.ts';
import type { FormVisit } from '../route.ts';
import type { Links, Narrowing, Question } from './drawn.ts';

/** A week can start before the filter's first day, and must not widen it. */
function narrow(filter: Filter, { where, from, to, channel, ...others }: Narrowing = {}): Filter {
  const days = (...given: (string | undefined)[]): string[] =>
    given.filter((day) => day !== undefined).sort();
  return {
    ...filter,
    ...others,
    channel: CHANNELS.find((each) => each === channel) ?? filter.channel,
    where: where ? andWhere(filter.where, where) : filter.where,
    from: days(filter.from, from).at(-1),
    to: days(filter.to, to)[0],
  };
}

/** A question whose scale changed has a card for each, which counts only its own versions. */
function toVersions(filter: Filter, { apart }: Question): Filter {
  const allowed = filter.version?.split(',');
  const versions = apart?.versions.filter((each) => allowed?.some((start) => each.startsWith(start)) ?? true);
  return versions?.length ? { ...filter, version: versions.join() } : filter;
}

function conditionOf(versions: Definition[], question: Question, key: string, bar: Bar): string | undefined {
  const { value, from, below } = bar;
  for (const definition of versions) {
    if (question.apart && !question.apart.versions.includes(definition.version)) continue;
    const source =
      value === undefined
        ? from !== undefined && below !== undefined && whereRange(definition, key, from, below)
        : whereValue(definition, key, value);
    if (source) return source;
  }
  return undefined;
}

/** `versions` has the live definition first. */
export function summaryLinks(
  { formUrl }: Pick<FormVisit, 'formUrl'>,
  versions: Definition[],
  filter: Filter,
  by?: string,
): Links {
  const address = (
    path: string,
    to: Filter,
    rest: Record<string, string | undefined> = {},
  ): string | undefined =>
    (to.where?.length ?? 0) > LIMITS.expressionLength
      ? undefined
      : formUrl(path, { ...filterQuery(to), ...rest });
  return {
    bar(question, key, bar, group) {
      const where = conditionOf(versions, question, key, bar);
      if (!where || (group && !group.filter)) return undefined;
      const narrowed = toVersions(narrow(narrow(filter, group?.filter), { where }), question);
      // Within one group, its split would have nothing to compare.
      return address('/summary', narrowed, { by: group ? undefined : by });
    },
    group: (group) => group.filter && address('/summary', narrow(filter, group.filter)),
    narrowed: (narrowing) => address('/summary', narrow(filter, narrowing), { by }),
    texts(question, group) {
      if (group && !group.filter) return undefined;
      return address('/summary/texts', narrow(filter, group?.filter), { question: question.key });
    },
    submission: (id) => formUrl(`/submissions/${encodeURIComponent(id)}`),
  };
}
