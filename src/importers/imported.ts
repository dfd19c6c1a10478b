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

/** What a loss changes: what is shown, calculated, refused or stored; a text, picture or name; or only the look. */
export type Effect = 'behaviour' | 'content' | 'cosmetic';

export interface Change {
  effect: Effect;
  /** The report groups by it, so it is short, and the same wherever it occurs. */
  cause: string;
  /** What is particular to one place, such as the expression that was left out. */
  detail?: string;
}

function changeOf(effect: Effect): (cause: string, detail?: string) => Change {
  return (cause, detail) => ({ effect, cause, detail });
}

export const behaviour = changeOf('behaviour');
export const content = changeOf('content');
export const cosmetic = changeOf('cosmetic');

/** Something that was not carried over as it was. */
export interface Loss extends Change {
  /** Its place in the source, such as `pages[0].elements[2] (age)` or `survey, row 12`. */
  place: string;
  /** The cause and the detail together. */
  message: string;
  /** The map that it is written above, as a comment. */
  subject: YamlMap;
}

/** A map, and the key of it that a rule of the source became. */
export type Holder = [map: YamlMap, key: string];

/** A file's text may hold anything, and goes into a comment and to a terminal. */
function oneLine(text: string): string {
  return shorten(text, LONGEST_LOSS)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** A bar parts the cause from the place in a comment. */
function withoutBars(text: string): string {
  return oneLine(text).replaceAll('|', '¦');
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
  /** The rules that `countRule` was told of. */
  readonly rules: { kind: 'conditions' | 'calculations'; holders?: Holder[] }[] = [];
  /** Questions with no options, whose cause is already told. Their change into text is no further loss. */
  readonly toldEmpty = new WeakSet<YamlMap>();
  /** Questions that had to become another type, and so were not carried over. */
  readonly broken = new WeakSet<YamlMap>();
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

  /** Counts a rule of the source. It is carried over if it has `holders`, and no repair takes one of them away. */
  countRule(kind: 'conditions' | 'calculations', holders?: Holder[]): void {
    this.rules.push({ kind, holders });
  }

  /** A text alone is a cause that changes behaviour. */
  lose(subject: YamlMap, change: Change | string, place = this.placeOf(subject) ?? 'the form'): void {
    const given = typeof change === 'string' ? behaviour(change) : change;
    const cause = withoutBars(given.cause);
    const detail = oneLine(given.detail ?? '') || undefined;
    const message = detail ? `${cause}: ${detail}` : cause;
    this.losses.push({ effect: given.effect, cause, detail, message, place: withoutBars(place), subject });
  }
}

/** Notes, groups and repeats are not questions; a condition is what becomes a `when`. */
export type Counts = Record<'questions' | 'conditions', number>;

/** The counts, with the rules of the ledger. */
export type Tally = Counts & { calculations: number };

export interface Imported {
  form: YamlMap;
  ledger: Ledger;
  source: Counts;
  /** The lists and pictures that the form may refer to, by the names that it gives them. */
  files?: Map<string, Uint8Array>;
}

/** `{{ name }}` as `[name]`, so that it is text and not a pipe. */
export function bracketed(braces: string): string {
  return `[${braces.slice(2, -2).trim()}]`;
}
