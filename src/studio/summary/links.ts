/** A click narrows the summary to just those that a shape counts. */
import { flatten, isRepeat, type Definition, type Field, type Text } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { CHANNELS } from '../../engine/submission.ts';
import { traitsOf } from '../../fields/types.ts';
import { filterQuery, type Filter } from '../../results/filter.ts';
import type { Summary } from '../../results/summary/figures.ts';
import { andWhere, literal, whereRange, whereValue } from '../../results/where/conditions.ts';
import { subjectsOf } from '../../results/where/subjects.ts';
import type { FormVisit, Query } from '../route.ts';
import type { Links, Narrowing, Question, Target } from './drawn.ts';
import { siteAddress } from '../../render/links.ts';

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

/** `total` is the summary's. "None" and "not ticked" also find those who never met the question, so they need all to have. */
function conditionIn(
  definition: Definition,
  question: Question,
  key: string,
  { value, from, below, label }: Target,
  total: number,
): string | undefined {
  const subject = subjectsOf(definition).get(key);
  if (!subject) return undefined;
  if (question.kind === 'ranking')
    return subject.many === 'ranked' ? `${subject.source}[0] == ${literal(subject.type, value!)}` : undefined;
  // The label of such a bar is its number of entries, or a range.
  if (traitsOf(question).summary?.measure) {
    const isExact = !question.within && /^\d+$/.test(label) && (label !== '0' || question.shown === total);
    return isExact ? `count(${subject.source}) == ${label}` : undefined;
  }
  if (value === 'false' && subject.type.box && question.answered < total) return undefined;
  if (value !== undefined) return whereValue(definition, key, value);
  return whereRange(definition, key, from, below);
}

function queryText(query: Query): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => !!entry[1]);
  return String(new URLSearchParams(given));
}

/** By a question's key, and then by an option's value. */
function picturesOf(versions: Definition[]): Map<string, Map<unknown, string>> {
  const found = new Map<string, Map<unknown, string>>();
  function gather(fields: Field<Text>[], prefix: string): void {
    for (const field of flatten(fields)) {
      const key = prefix + field.key;
      if (isRepeat(field)) gather(field.fields, `${key}.`);
      for (const { value, image } of field.options ?? [])
        if (image?.src.startsWith('/'))
          found.set(key, (found.get(key) ?? new Map<unknown, string>()).set(value, image.src));
    }
  }
  for (const { pages } of versions.toReversed())
    gather(
      pages.flatMap(({ fields }) => fields),
      '',
    );
  return found;
}

/** `versions` has the live definition first. */
export function summaryLinks(
  { formUrl, services }: Pick<FormVisit, 'formUrl' | 'services'>,
  versions: Definition[],
  filter: Filter,
  { total, split }: Pick<Summary, 'total' | 'split'>,
): Links {
  const by = split?.by;
  const pictures = picturesOf(versions);
  function conditionOf(question: Question, key: string, bar: Target): string | undefined {
    for (const definition of versions) {
      if (question.apart && !question.apart.versions.includes(definition.version)) continue;
      const source = conditionIn(definition, question, key, bar, total);
      if (source) return source;
    }
    return undefined;
  }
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
      const where = conditionOf(question, key, bar);
      if (!where || (group && !group.filter)) return undefined;
      const narrowed = toVersions(narrow(narrow(filter, group?.filter), { where }), question);
      // Within one group, its split would have nothing to compare.
      return address('/summary', narrowed, { by: group ? undefined : by });
    },
    group: (group) => group.filter && address('/summary', narrow(filter, group.filter)),
    narrowed: (narrowing) => address('/summary', narrow(filter, narrowing), { by }),
    texts(question, group) {
      if (group && !group.filter) return undefined;
      // The page of one group's texts has a narrower filter, which would not lead back to this comparison.
      const back = by && queryText({ ...filterQuery(filter), by });
      return address('/summary/texts', narrow(filter, group?.filter), { question: question.key, back });
    },
    submission: (id) => formUrl(`/submissions/${encodeURIComponent(id)}`),
    picture({ key }, value) {
      const src = pictures.get(key)?.get(value);
      return src && siteAddress(services.site, src);
    },
  };
}
