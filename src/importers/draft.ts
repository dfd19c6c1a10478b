/** A definition as an author would write it, while an importer builds it up. */

/** Plain text, or one text a locale. */
export type DraftText = string | Record<string, string>;

/** Any map of a definition: the form, a page, a field, an option or a check. Keys are written in the order they were set. */
export type DraftMap = Record<string, unknown>;

/** The `when` of what the source never shows. Without the field, the rules that name it would be refused. */
export const NEVER = 'false';

/** Of all questions together. A definition has no room for more. */
export const MAX_CHOICES = 50_000;

/** A loss quotes what was left out, which may be a whole picture. */
const LONGEST_LOSS = 10_000;

/** Something that was not carried over as it was. */
export interface Loss {
  /** Its place in the source, such as `pages[0].elements[2] (age)` or `survey, row 12`. */
  place: string;
  message: string;
  /** The map that it is written above, as a comment. */
  subject: DraftMap;
  /** The question may now be shown when the original was not, or the other way round. */
  changesVisibility?: boolean;
}

/** Knows where each part of a draft came from, and what was lost on the way. */
export class Ledger {
  readonly losses: Loss[] = [];
  /** Fields that the importer made up, and maps whose `when` it made up. Neither counts as carried over. */
  readonly added = { questions: new WeakSet<DraftMap>(), conditions: new WeakSet<DraftMap>() };
  /** For each condition that need not become exactly one `when`, the maps that hold it. It counts once. */
  readonly spread: DraftMap[][] = [];
  /** For a field that stands for several questions of the source, how many. */
  readonly worth = new WeakMap<DraftMap, number>();
  /** The source's name for each list of options, by the list as JSON. */
  readonly listNames = new Map<string, string>();
  readonly #places = new WeakMap<DraftMap, string>();

  track<Made extends DraftMap>(made: Made, place: string): Made {
    this.#places.set(made, place);
    return made;
  }

  placeOf(subject: DraftMap): string | undefined {
    return this.#places.get(subject);
  }

  /** Others now hold the `when` of a map that is gone. */
  moveCondition(from: DraftMap, to: DraftMap[]): void {
    for (const holders of this.spread)
      if (holders.includes(from)) holders.splice(holders.indexOf(from), 1, ...to);
  }

  lose(
    subject: DraftMap,
    message: string,
    more: Partial<Pick<Loss, 'place' | 'changesVisibility'>> = {},
  ): void {
    const shown = message.length > LONGEST_LOSS ? `${message.slice(0, LONGEST_LOSS)}…` : message;
    this.losses.push({ place: this.placeOf(subject) ?? 'the form', message: shown, subject, ...more });
  }
}

export interface Imported {
  form: DraftMap;
  ledger: Ledger;
  /** How many the source had. Notes, groups and repeats are not questions; a condition is what becomes a `when`. */
  source: { questions: number; conditions: number };
}

/** What a draft holds in place of double braces that must stay text. */
export function bracketed(braces: string): string {
  return `[${braces.slice(2, -2).trim()}]`;
}
