import { hasContent, isRecord, listOf } from '../../engine/input.ts';
import { shorten } from '../../syntax/phrases.ts';
import type { YamlMap, Ledger } from '../imported.ts';
import { effectOfLeavingOut, RULE } from './unread.ts';

const QUOTE_LENGTH = 120;

/** One object of the JSON. It notes what is read, so that the rest can be reported. */
export class SourceObject {
  readonly json: Record<string, unknown>;
  readonly path: string;
  readonly #read = new Set(['name', 'type']);

  constructor(json: Record<string, unknown>, path: string) {
    this.json = json;
    this.path = path;
  }

  get name(): string {
    return this.string('name') ?? '';
  }

  /** Answers are stored under `valueName`, where there is one. */
  get valueName(): string {
    return this.string('valueName') ?? this.name;
  }

  get place(): string {
    return this.path ? this.path + (this.name && ` (${this.name})`) : 'the survey';
  }

  /** The first of a property's spellings that has a value. */
  get(...names: string[]): unknown {
    for (const name of names) this.#read.add(name);
    return names.map((name) => this.json[name]).find((value) => (value ?? '') !== '');
  }

  string(...names: string[]): string | undefined {
    const value = this.get(...names);
    return ['string', 'number', 'boolean'].includes(typeof value)
      ? String(value).trim() || undefined
      : undefined;
  }

  number(...names: string[]): number | undefined {
    const value = Number(this.string(...names));
    if (Number.isFinite(value)) return value;
    // A bound such as `1,200` or `n/a` must be reported, not dropped.
    for (const name of names) this.#read.delete(name);
    return undefined;
  }

  flag(...names: string[]): true | undefined {
    return this.string(...names)?.toLowerCase() === 'true' || undefined;
  }

  /** An item that is not an object stands for its property `shorthand`. */
  list(names: string[], shorthand = 'value'): SourceObject[] {
    const items = listOf(this.get(...names));
    const path = [this.path, names.find((name) => this.json[name])].filter(Boolean).join('.');
    return items.map(
      (item, index) => new SourceObject(isRecord(item) ? item : { [shorthand]: item }, `${path}[${index}]`),
    );
  }

  reportUnread(subject: YamlMap, ledger: Ledger): void {
    const unread = Object.entries(this.json).filter(
      ([name, value]) => !this.#read.has(name) && (value === false || hasContent(value)),
    );
    for (const [name, value] of unread) {
      const cause = `no equivalent for \`${shorten(name, 60)}\``;
      const detail = shorten(JSON.stringify(value), QUOTE_LENGTH);
      ledger.lose(subject, { effect: effectOfLeavingOut(name), cause, detail }, this.place);
      if (RULE.test(name)) ledger.countRule(name.endsWith('If') ? 'conditions' : 'calculations');
    }
  }
}
