/** A filter compares numbers as given, so `ease == 5` finds both “5 of 5” and “5 of 7”. */
import type { Definition } from '../../engine/form.ts';
import { localise } from '../../i18n/localise.ts';
import { isLiteral, type Literal, type Term } from '../../syntax/expression/term.ts';
import { versionsIn, type Filter } from '../filter.ts';
import { rescaledIn, type Scale } from '../summary/rescaled.ts';
import { describeScale } from '../summary/scales.ts';
import { questionsOf } from './questions.ts';
import { termOf } from './source.ts';

export interface MixedScales {
  label: string;
  /** Each with the versions that have it and pass the filter. */
  scales: { words: string; versions: string[] }[];
}

/** Whether a question is answered does not depend on its scale. */
function pathsComparedIn(term: Term): string[] {
  if (isLiteral(term) || term.operator === 'answered') return [];
  if (term.operator !== 'get') return term.args.flatMap(pathsComparedIn);
  const parts = (term.args as Literal[]).filter(({ value }) => typeof value === 'string');
  return [parts.map(({ typed }) => typed).join('.')];
}

const known = new WeakMap<Definition[], Map<string, Scale[]>>();

/** The questions that a filter reads on more than one scale. `versions` has the live one first. */
export function mixedScales(versions: Definition[], filter: Filter): MixedScales[] {
  const term = filter.where ? termOf(filter.where) : undefined;
  const paths = term ? pathsComparedIn(term) : [];
  if (filter.field && filter.value !== undefined) paths.push(filter.field);
  if (paths.length === 0 || versions.length < 2) return [];
  if (!known.has(versions)) known.set(versions, rescaledIn(versions.map((each) => localise(each).form)));
  const allowed = versionsIn(filter);
  return [...known.get(versions)!].flatMap(([key, all]) => {
    if (!paths.some((path) => path === key || path.startsWith(`${key}.`))) return [];
    const scales = all
      .map(({ field, fields }) => ({
        words: describeScale(field),
        versions: [...fields.keys()].filter((version) => allowed?.includes(version) ?? true),
      }))
      .filter((scale) => scale.versions.length > 0);
    return scales.length > 1 ? { label: questionsOf(versions).get(key)?.label ?? key, scales } : [];
  });
}
