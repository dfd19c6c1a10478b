/** A form's fields in the order of asking, with what each can see. */
import { keysOf, type Rule } from '../../engine/expression.ts';
import type { Field, Page, Text } from '../../engine/form.ts';
import type { Report } from '../../syntax/report.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { definitionOf } from '../field.ts';

/** One level of keys: the form itself, or the members of a repeat. */
export interface Level {
  entries: Map<string, OutlineField>;
  repeat?: OutlineField;
}

/** A point in the form from which keys are named. */
export interface Viewpoint {
  level: Level;
  /** The fields with a lower index have been asked. */
  index: number;
  /** For each shuffled group or run of pages around it, the member or the page that it moves with. */
  shuffles?: Map<Shuffle, object>;
}

/** A shuffled group or a note inside one, or the first of some shuffled pages in a row. */
export type Shuffle = Field<Text> | Page<Text>;

export interface OutlineField extends Viewpoint {
  field: Field<Text>;
  /** The `when` of the field, and of each group, repeat and page around it. */
  conditions: Guard[];
  /** The level of a repeat's members. */
  inner?: Level;
  /** The index of its page. */
  page: number;
}

export interface Guard {
  rule: Rule;
  view: Viewpoint;
}

export interface Outline {
  entries: OutlineField[];
  pages: Map<Page<Text>, Viewpoint>;
  /** After the last field. */
  end: Viewpoint;
  /** A field lost its key to a fault, so an unknown key may be that one. */
  incomplete: boolean;
}

/** A field with no valid type may have one. */
export function hasAnswer(field: Field<Text>): boolean {
  return !definitionOf(field) || !!ANSWER_TYPES[field.type];
}

export function outlineOf(pages: Page<Text>[], report: Report): Outline {
  const top: Level = { entries: new Map() };
  const end = { level: top, index: Infinity };
  const outline: Outline = { entries: [], pages: new Map(), end, incomplete: false };

  function add(
    parent: Shuffle,
    level: Level,
    around: Guard[],
    { page, shuffles }: Pick<OutlineField, 'page' | 'shuffles'>,
  ): void {
    const { fields = [] } = parent as Partial<Page<Text>>;
    // Among questions, a note stays where it is, and what follows it is shuffled apart.
    const isNote = (field: Field<Text>): boolean => !hasAnswer(field) && !field.fields;
    const hasQuestions = !fields.every(isNote);
    let stretch: Shuffle | undefined = parent.shuffle && 'type' in parent ? parent : undefined;
    for (const [place, field] of fields.entries()) {
      if (stretch && hasQuestions && isNote(field)) stretch = field;
      const entry: OutlineField = {
        field,
        level,
        index: outline.entries.length,
        conditions: around,
        page,
        shuffles,
      };
      // The text of an `other` stays under its choice.
      if (stretch)
        entry.shuffles = new Map(shuffles).set(stretch, field.otherOf ? fields[place - 1]! : field);
      if (field.when) entry.conditions = [{ rule: field.when, view: entry }, ...around];
      outline.entries.push(entry);
      // The reader names a field that has no key with a leading `_`.
      if (hasAnswer(field) && (!field.key || field.key.startsWith('_'))) outline.incomplete = true;
      if (!field.fields && report.wrote(field, 'fields')) outline.incomplete = true;
      if (!level.entries.has(field.key)) level.entries.set(field.key, entry);
      if (definitionOf(field)?.members === 'repeated') entry.inner = { entries: new Map(), repeat: entry };
      add(field, entry.inner ?? level, entry.conditions, entry);
    }
  }

  let run: Shuffle | undefined;
  for (const [index, page] of pages.entries()) {
    run = page.shuffle && (run ?? page);
    const shuffles = run && new Map([[run, page]]);
    const view = { level: top, index: outline.entries.length, shuffles };
    outline.pages.set(page, view);
    if (!(page as Partial<Page<Text>>).fields) outline.incomplete = true;
    add(page, top, page.when ? [{ rule: page.when, view }] : [], { page: index, shuffles });
  }
  return outline;
}

/** The same instance first, then each level around it. */
export function levelsOf({ level }: Pick<Viewpoint, 'level'>): Level[] {
  return level.repeat ? [level, ...levelsOf(level.repeat)] : [level];
}

/** The fields that a rule names. */
export function entriesNamed(rule: Rule, view: Viewpoint): OutlineField[] {
  return keysOf(rule).flatMap((key) => findEntry(key, view) ?? []);
}

/** The nearest earlier field with this key. */
export function findEntry(key: string, view: Viewpoint): OutlineField | undefined {
  const entry = view.level.entries.get(key);
  if (entry && entry.index < view.index) return entry;
  return view.level.repeat && findEntry(key, view.level.repeat);
}
