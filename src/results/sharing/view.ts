/** What a link fixes when it is made. */
import { fieldsOf, flatten, type Definition, type Field } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { strictestDisclosure } from '../../fields/disclosure.ts';
import type { Disclosure } from '../../fields/traits.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import type { Filter } from '../filter.ts';
import { findName, labelOf, lineagesOf } from '../summary/lineages.ts';
import { findSplit } from '../summary/split/choices.ts';
import { clip } from '../summary/tally.ts';
import { checkFilter } from '../where/check-filter.ts';
import { compileWhere } from '../where/compile.ts';

export interface SharedView {
  filter: Filter;
  by?: string;
  /** Keys of the questions whose own words the owner lets readers see, as answers or as the names of groups. */
  show: string[];
  /** Keys of the questions that are left out. A repeat takes its questions with it. */
  omit: string[];
  /** The one that was live. */
  version: string;
}

export interface Shareable {
  /** A key, or `repeat.key`. */
  key: string;
  label: string;
  /** In every version that has the key, the latest first. */
  fields: Field[];
  disclosure: Disclosure;
}

/** Every question that any version asks, by key. `versions` has the live one first. */
export function shareablesOf(versions: Definition[]): Map<string, Shareable> {
  const withKeys = (fields: Field[], prefix = ''): [string, Field][] =>
    fields
      .filter((field) => traitsOf(field).summary)
      .flatMap((field) => [
        [prefix + field.key, field],
        ...withKeys(flatten(field.fields ?? []), `${prefix}${field.key}.`),
      ]);
  const all = versions.flatMap((definition) => withKeys(fieldsOf(localise(definition).form)));
  const questions = [...Map.groupBy(all, ([key]) => key)].map(([key, pairs]): [string, Shareable] => {
    const fields = pairs.map(([, field]) => field);
    const label = labelOf(fields[0]!, key);
    return [key, { key, label, fields, disclosure: strictestDisclosure(fields) }];
  });
  return new Map(questions);
}

/** Gives the view with each key as the form spells it, or refuses it. */
export function checkView(versions: Definition[], asked: Omit<SharedView, 'version'>): SharedView {
  checkFilter(versions, asked.filter);
  const by = asked.by && findSplit(asked.by, lineagesOf(versions.map((each) => localise(each).form))).by;
  const questions = shareablesOf(versions);
  const find = (typed: string): Shareable => {
    const key = findName(typed, [...questions.keys()]);
    if (!key) throw new Refusal(400, `The form has no question with the key “${clip(typed.trim(), 100)}”.`);
    return questions.get(key)!;
  };
  const shown = asked.show.map(find);
  const never = shown.find(({ disclosure }) => disclosure === 'none');
  if (never)
    throw new Refusal(400, `Answers to “${never.label}” can identify a person, so a link never shows them.`);
  const keysOf = (chosen: Shareable[]): string[] => [...new Set(chosen.map(({ key }) => key))];
  return {
    ...asked,
    by,
    show: keysOf(shown),
    omit: keysOf(asked.omit.map(find)),
    version: versions[0]!.version,
  };
}

/**
 * Old versions keep a filter valid after its question or option has gone from the form, and a negated one would then
 * let every new response in. So it must still mean something in the live version, if it did when it was fixed.
 */
export function refuseIfOutgrown(versions: Definition[], { filter, version }: SharedView): void {
  const where = checkFilter(versions, filter);
  const [live, made] = [versions[0]!, versions.find((each) => each.version === version)];
  if (!where || filter.version || !made || made.version === live.version) return;
  const asks = (definition: Definition, key: string): boolean =>
    fieldsOf(definition).some((field) => field.key === key);
  const gone = where.keys.find((key) => asks(made, key) && !asks(live, key));
  if (gone) throw new Refusal(400, `The form no longer asks “${gone}”, which the filter reads.`);
  try {
    compileWhere([made], filter.where!, filter.timezone);
  } catch (error) {
    if (error instanceof Refusal) return;
    throw error;
  }
  compileWhere([live], filter.where!, filter.timezone);
}
