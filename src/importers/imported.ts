/** What an importer makes: a form as an author would write it in YAML, and a ledger of what was lost. */
import { shorten } from '../syntax/phrases.ts';

/** Plain text, or one text a locale. */
export type YamlText = string | Record<string, string>;

/** Any map of a definition: the form, a page, a field, an option or a check. Keys are written in the order they were set. */
export type YamlMap = Record<string, unknown>;

/** The `when` of what the source never shows. The field stays, because other rules may name it. */
export const NEVER = 'false';

/** The limit for all questions together. More would not fit in a definition's file. */
export const MAX_CHOICES = 50_000;

/** A loss quotes what was left out, which may be a whole picture. */
const LONGEST_LOSS = 10_000;

/** Something that was not carried over as it was. */
export interface Loss {
  /** Its place in the source, such as `pages[0].elements[2] (age)` or `survey, row 12`. */
  place: string;
  message: string;
  /** The map that it is written above, as a comment. */
  subject: YamlMap;
}

/** Knows where each part of the form came from, and what was lost on the way. */
export class Ledger {
  readonly losses: Loss[] = [];
  /** Fields that the importer made up, and maps whose `when` it made up. Neither counts as carried over. */
  readonly added = { questions: new WeakSet<YamlMap>(), conditions: new WeakSet<YamlMap>() };
  /** One condition of the source may become the `when` of several maps, or of none. Each list counts as one. */
  readonly conditionHolders: YamlMap[][] = [];
  /** For a field that stands for several questions of the source, how many. */
  readonly questionCounts = new WeakMap<YamlMap, number>();
  /** The source's name for each list of options, by the list as JSON. */
  readonly listNames = new Map<string, string>();
  readonly #places = new WeakMap<YamlMap, string>();

  track<Made extends YamlMap>(made: Made, place: string): Made {
    this.#places.set(made, place);
    return made;
  }

  placeOf(subject: YamlMap): string | undefined {
    return this.#places.get(subject);
  }

  /** Notes that the `when` of a map that was removed has passed to others. */
  moveCondition(from: YamlMap, to: YamlMap[]): void {
    for (const holders of this.conditionHolders)
      if (holders.includes(from)) holders.splice(holders.indexOf(from), 1, ...to);
  }

  lose(subject: YamlMap, message: string, place = this.placeOf(subject) ?? 'the form'): void {
    this.losses.push({ place, message: shorten(message, LONGEST_LOSS), subject });
  }
}

/** Notes, groups and repeats are not questions; a condition is what becomes a `when`. */
export type Counts = Record<'questions' | 'conditions', number>;

export interface Imported {
  form: YamlMap;
  ledger: Ledger;
  source: Counts;
}

/** `{{ name }}` as `[name]`, so that it is text and not a pipe. */
export function bracketed(braces: string): string {
  return `[${braces.slice(2, -2).trim()}]`;
}
