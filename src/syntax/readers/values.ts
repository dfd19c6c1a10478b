/** The kinds of value that keys hold. Each is read and described for editors in one place. */
import type { Answer } from '../../engine/submission.ts';
import type { Report } from '../report.ts';
import { isBlankNode, type Node } from '../node.ts';
import { code, count, either, suggest, type Synonyms } from '../phrases.ts';
import { choicesOf, type Control } from './control.ts';

export type JsonSchema = Record<string, unknown>;

export interface ValueReader<T> {
  schema: JsonSchema;
  control: Control;
  /** Gives null for a fault, which it reports, and for a default that the model leaves out. */
  read(node: Node, report: Report, name: string): T | null;
}

const SHAPES = { text: 'a single value', list: 'a list', map: 'a set of keys' } as const;

export function wrongShape(
  node: Node,
  report: Report,
  name: string,
  wanted: Node['kind'],
  fix: string,
): null {
  return report.error(node, `${name} must be ${SHAPES[wanted]}, not ${SHAPES[node.kind]}`, fix);
}

export type Refuse = (message: string, fix: string) => null;

/** The same reader, which the builder edits in another way. */
export function editedAs<T>(control: Control, reader: ValueReader<T>): ValueReader<T> {
  return { ...reader, control };
}

/** A value written as one scalar. `parse` gets its trimmed text, and the key's name ready for a message. */
export function scalar<T>(
  schema: JsonSchema,
  parse: (text: string, refuse: Refuse, name: string) => T | null,
): ValueReader<T> {
  return {
    schema,
    control: { kind: 'text' },
    read(node, report, name) {
      if (node.kind !== 'text')
        return wrongShape(node, report, name, 'text', 'if it is text, put it in quotes');
      const text = node.text.replace(/\r\n?/g, '\n').trim();
      return parse(text, (message, fix) => report.error(node, message, fix), name);
    },
  };
}

/** To an editor's YAML parser `01` is a number, though here it stays text. */
export const ANY_SCALAR: JsonSchema = { type: ['string', 'number', 'boolean', 'null'] };

export const text: ValueReader<string> = scalar(ANY_SCALAR, (typed) => typed);

function unparsed(node: Node): Answer {
  if (node.kind === 'text') return node.text.trim();
  if (node.kind === 'list') return node.items.map(unparsed);
  const entries = [...node.entries].filter(([, { value }]) => !isBlankNode(value));
  return Object.fromEntries(entries.map(([name, { value }]) => [name, unparsed(value)]));
}

/** Any structure, with text for its scalars, as a posted form would give it. */
export const anything: ValueReader<Answer> = { schema: {}, control: { kind: 'answer' }, read: unparsed };

/** What a word such as `True` or `no` says, if it says either. */
export function truthOf(typed: string): boolean | undefined {
  if (/^(true|yes|on)$/i.test(typed)) return true;
  return /^(false|no|off)$/i.test(typed) ? false : undefined;
}

function parseFlag(typed: string, refuse: Refuse, name: string): true | null {
  const truth = truthOf(typed);
  if (truth !== undefined) return truth || null;
  return refuse(`${name} cannot be ${code(typed)}`, `use ${either(['true', 'false'])}`);
}

/** False is the default, so it reads as absent. */
export const flag = editedAs({ kind: 'flag' }, scalar({ type: 'boolean' }, parseFlag));

/** True or false, or else another kind of value. */
export function flagOr<T>(other: ValueReader<T>): ValueReader<true | T> {
  return {
    schema: { anyOf: [flag.schema, other.schema] },
    control: { kind: 'flagOr', other: other.control },
    read(node, report, name) {
      const isFlag = node.kind === 'text' && truthOf(node.text.trim()) !== undefined;
      return (isFlag ? flag : other).read(node, report, name);
    },
  };
}

/** For a setting that is on unless the author turns it off. */
export const optOut: ValueReader<false> = {
  schema: flag.schema,
  control: { kind: 'flag', isOnByDefault: true },
  read: (node, report, name) => (flag.read(node, report, name) ? null : false),
};

function parseNumber(typed: string, refuse: Refuse, name: string): number | null {
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(typed) ? Number(typed) : NaN;
  // Adding zero turns -0, which JSON cannot hold, into 0.
  if (Number.isFinite(value)) return value + 0;
  const fix = 'write digits, with a point for decimals and no separators, such as `1500` or `2.5`';
  return refuse(`${name} must be a number, not ${code(typed)}`, fix);
}

export const number = editedAs({ kind: 'number' }, scalar({ type: 'number' }, parseNumber));

function parsePositive(typed: string, refuse: Refuse, name: string): number | null {
  const value = parseNumber(typed, refuse, name);
  if (value === null || value > 0) return value;
  return refuse(`${name} cannot be ${code(typed)}`, 'use a number above 0');
}

export const positiveNumber = editedAs(
  { kind: 'number', min: 0 },
  scalar({ type: 'number', exclusiveMinimum: 0 }, parsePositive),
);

export function wholeNumber(minimum: number, maximum: number): ValueReader<number> {
  const reader = scalar({ type: 'integer', minimum, maximum }, (typed, refuse, name) => {
    const value = /^[+-]?\d+(\.0)?$/.test(typed) ? Number(typed) + 0 : NaN;
    if (value >= minimum && value <= maximum) return value;
    const fix = `use a whole number from ${minimum} to ${maximum}`;
    return refuse(`${name} cannot be ${code(typed)}`, fix);
  });
  return editedAs({ kind: 'number', min: minimum, max: maximum, isWhole: true }, reader);
}

/** One of some lower-case words, typed in any case. `labels` has what the builder calls each. */
export function oneOf<const T extends string>(
  labels: Record<T, string>,
  noun: string,
  synonyms?: Synonyms,
): ValueReader<T> {
  const known = Object.keys(labels) as T[];
  const reader = scalar({ enum: known }, (typed, refuse) => {
    const found = known.find((word) => word === typed.toLowerCase());
    return found ?? refuse(`unknown ${noun} ${code(typed)}`, suggest(typed, known, synonyms));
  });
  return editedAs({ kind: 'choice', choices: choicesOf(labels) }, reader);
}

/** Gives the items that could be read, so that checks across them, such as `settle`, still run. */
export function listOf<T>(
  item: ValueReader<T>,
  noun: string,
  { min = 0, max, settle }: { min?: number; max: number; settle?: (all: T[], report: Report) => void },
): ValueReader<T[]> {
  return {
    schema: { type: 'array', items: item.schema, minItems: min, maxItems: max },
    control: { kind: 'list', noun, item: item.control, max },
    read(node, report, name) {
      if (node.kind !== 'list') {
        return wrongShape(node, report, name, 'list', `put each ${noun} on its own line, after \`- \``);
      }
      if (node.items.length < min) return report.error(node, `${name} is empty`, `add at least one ${noun}`);
      const excess = node.items[max];
      if (excess) {
        const message = `${name} has ${count(node.items.length)} items`;
        return report.error(excess, message, `keep to the limit of ${count(max)}`);
      }
      const items = node.items.map((each) => item.read(each, report, `each ${noun}`));
      const all = items.filter((each) => each !== null);
      settle?.(all, report);
      return all;
    },
  };
}
