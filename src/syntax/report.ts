import { LineCounter } from 'yaml';
import type { Diagnostic, Position } from './diagnostic.ts';
import { isBlankNode, type Node } from './node.ts';
import { NO_FILES, type FileReading, type FileSource } from './referred-files.ts';

/** Anything with a place in the source. */
export interface Place {
  offset: number;
}

/** Some errors cost a search of the whole form, so their number is limited. */
export const MOST_ERRORS = 1000;

/** Stops the reading of a file that has more than `MOST_ERRORS`. */
export class TooManyErrors extends Error {}

/** What one reading of a file has found so far, and where each normalised object came from. */
export class Report {
  readonly file: string;
  readonly source: string;
  /** Every text that a visitor reads, with the name of its key. */
  readonly texts = new Map<Node, { name: string; mayBePartial: boolean }>();
  readonly files: FileReading;
  readonly #found = new Map<string, Diagnostic>();
  readonly #settled = new Set<number>();
  readonly #reported = new Set<number>();
  readonly #origins = new WeakMap<object, Node | Place>();
  #errors = 0;
  #lines: LineCounter | undefined;

  constructor(file: string, source: string, files: FileSource = NO_FILES) {
    this.file = file;
    this.source = source;
    this.files = { source: files, digests: new Map(), contents: new Map(), bytes: 0 };
  }

  /** Returns null, so that a reader can report and give up in one statement. */
  error(place: Place, message: string, fix: string): null {
    if (++this.#errors > MOST_ERRORS) {
      const rest = 'there are too many errors to read on from here';
      this.#settled.delete(place.offset);
      this.#add('error', place, rest, 'mend the others, and check again');
      throw new TooManyErrors();
    }
    this.#add('error', place, message, fix);
    return null;
  }

  warn(place: Place, message: string, fix: string): void {
    this.#add('warning', place, message, fix);
  }

  /** Marks a value as misread, so that nothing more is said about what is left of it. */
  settle(place: Place): void {
    this.#settled.add(place.offset);
  }

  hasDiagnosticAt({ offset }: Place): boolean {
    return this.#reported.has(offset);
  }

  /** Compare it before and after reading a part, to learn whether that part was faulty. */
  get errors(): number {
    return this.#errors;
  }

  get diagnostics(): Diagnostic[] {
    return [...this.#found.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  }

  remember(value: object, origin: Node | Place): void {
    this.#origins.set(value, origin);
  }

  /** Where the value of a normalised object's key was written or, without that key, the object. */
  placeOf(value: object, key?: string): Place {
    return this.#written(value, key) ?? this.#origins.get(value) ?? { offset: 0 };
  }

  /** Whether the author gave the key a value, even a faulty one. */
  wrote(value: object, key: string): boolean {
    const node = this.#written(value, key);
    return node !== undefined && !isBlankNode(node);
  }

  position({ offset }: Place): Position {
    // Most files have nothing to report, so lines are counted on first use.
    if (!this.#lines) {
      this.#lines = new LineCounter();
      this.#lines.addNewLine(0);
      for (const { index } of this.source.matchAll(/\n/g)) this.#lines.addNewLine(index + 1);
    }
    const { line, col } = this.#lines.linePos(offset);
    return { file: this.file, line, column: col };
  }

  #written(value: object, key: string | undefined): Node | undefined {
    const origin = this.#origins.get(value);
    return key !== undefined && origin && 'entries' in origin ? origin.entries.get(key)?.value : undefined;
  }

  #add(severity: Diagnostic['severity'], place: Place, message: string, fix: string): void {
    if (this.#settled.has(place.offset)) return;
    this.#reported.add(place.offset);
    // Keyed, because an alias has its anchor read once for each use.
    this.#found.set(`${place.offset} ${message}`, { severity, ...this.position(place), message, fix });
  }
}
