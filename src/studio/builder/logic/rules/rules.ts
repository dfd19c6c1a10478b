/** A condition as rows of menus, and its way to and from the text of an expression. */
import { isLiteral, Mistake, type Term } from '../../../../syntax/expression/term.ts';
import { clausesOf, isNumeral, quote, termOf } from '../expressions.ts';
import { isFlag, type Choice, type Outline, type View } from '../outline.ts';
import { COMPARISONS, type Comparison } from './comparisons.ts';
import { subjectOf, type Subject } from './subjects.ts';

export const TODAY = 'today()';

export interface Row {
  /** The `code` of an earlier answer, or empty while none is chosen. */
  subject: string;
  /** The `words` of a comparison. */
  comparison: string;
  values: string[];
  /** In place of a value: the `code` of another answer, or `TODAY`. */
  against?: string;
  /** As its author spelled it. It is kept until the row is changed. */
  source?: string;
}

export interface Rules {
  join: 'and' | 'or';
  rows: Row[];
}

export interface Scope {
  outline: Outline;
  view: View;
}

const MOMENTS: Partial<Record<Subject['kind'], RegExp>> = {
  date: /^[1-9]\d{3}-\d\d-\d\d$/,
  time: /^\d\d:\d\d$/,
  datetime: /^[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d$/,
};

export function subjectNamed(code: string, { view, outline }: Scope): Subject | undefined {
  const term = termOf(code);
  return term instanceof Mistake ? undefined : subjectOf(term, view, outline);
}

export function comparisonOf(row: Row, { kind }: Subject): Comparison | undefined {
  return COMPARISONS[kind].find(({ words }) => words === row.comparison);
}

/** Undefined where the value is typed. Nothing lies beyond the ends of a scale. */
export function choicesFor(
  { choices, kind }: Subject,
  { operand, forms: [form] }: Comparison,
): Choice[] | undefined {
  if (operand === 'count') return undefined;
  if (kind === 'scale' && form === 'x < v') return choices?.slice(1);
  return kind === 'scale' && form === 'x > v' ? choices?.slice(0, -1) : choices;
}

export function takesNumber({ kind }: Subject, { operand, forms: [form] }: Comparison): boolean {
  return (
    operand === 'count' ||
    kind === 'number' ||
    kind === 'scale' ||
    (kind === 'numericText' && /[<>]/.test(form!))
  );
}

/** Whether `other` can stand in place of a typed value. */
export function canCompare(subject: Subject, comparison: Comparison, other: Subject): boolean {
  const family = ({ kind }: Subject): string => (kind === 'scale' ? 'number' : kind);
  const isOpen = ['number', 'text', 'date', 'time', 'datetime'].includes(family(subject));
  return (
    isOpen && comparison.operand === 'one' && other.code !== subject.code && family(other) === family(subject)
  );
}

/** A value as an expression has it, or undefined if it is not one that this answer can have. */
function literalFor(typed: string, subject: Subject, comparison: Comparison): string | undefined {
  const choices = choicesFor(subject, comparison);
  if (choices && !choices.some(({ value }) => value === typed)) return undefined;
  if (comparison.operand === 'count') return /^\d{1,6}$/.test(typed.trim()) ? typed.trim() : undefined;
  // A decimal comma is taken as a point, but `1,000` could mean either.
  const number = typed.trim().replace(/,(?!\d{3}$)/, '.');
  if (takesNumber(subject, comparison)) return isNumeral(number) ? number : undefined;
  return typed.trim() !== '' && (MOMENTS[subject.kind]?.test(typed) ?? true)
    ? quote(typed.trim())
    : undefined;
}

function operandFor(row: Row, subject: Subject, comparison: Comparison, scope: Scope): string | undefined {
  const { against, values } = row;
  if (comparison.operand === 'none') return '';
  if (against === TODAY) return subject.kind === 'date' && comparison.operand === 'one' ? TODAY : undefined;
  if (against !== undefined) {
    const other = subjectNamed(against, scope);
    return other && canCompare(subject, comparison, other) ? against : undefined;
  }
  const literals = values.map((value) => literalFor(value, subject, comparison));
  if (literals.length === 0 || literals.includes(undefined)) return undefined;
  return comparison.operand === 'some' ? `[${literals.join(', ')}]` : literals[0];
}

/** Undefined for a row that is half made. */
export function writeRow(row: Row, scope: Scope): string | undefined {
  const subject = subjectNamed(row.subject, scope);
  const comparison = subject && comparisonOf(row, subject);
  const operand = comparison && operandFor(row, subject, comparison, scope);
  if (operand === undefined) return undefined;
  const text =
    row.source ??
    comparison!.forms[0]!.replace(/\b[xv]\b/g, (name) => (name === 'x' ? row.subject : operand));
  if (termOf(text) instanceof Mistake) return undefined;
  // As the whole of `required`, a key such as `no` would be read as a flag.
  return isFlag(text) && !row.source ? `${text} == true` : text;
}

/** Empty while no row is complete. */
export function writeRules({ join, rows }: Rules, scope: Scope): string {
  return rows.flatMap((row) => writeRow(row, scope) ?? []).join(` ${join} `);
}

type Holes = Partial<Record<string, Term>>;

/** Whether `term` has the shape of `form`, whose names take whatever stands in their place. */
function matches(term: Term, form: Term, holes: Holes): boolean {
  if (isLiteral(form)) return isLiteral(term) && term.value === form.value;
  const [name, ...parts] = form.args;
  if (form.operator === 'get' && isLiteral(name!) && parts.length === 0) return !!(holes[name.typed] = term);
  if (isLiteral(term) || term.operator !== form.operator || term.args.length !== form.args.length)
    return false;
  if (form.operator !== 'get')
    return term.args.every((part, index) => matches(part, form.args[index]!, holes));
  holes.x = { ...term, args: term.args.slice(0, 1) };
  return parts.every((part, index) => matches(term.args[index + 1]!, part, holes));
}

function readOperand(
  term: Term | undefined,
  { operand }: Comparison,
  scope: Scope,
): Partial<Row> | undefined {
  if (!term) return {};
  if (isLiteral(term)) return operand === 'some' ? undefined : { values: [term.typed] };
  if (term.operator === 'today') return { against: TODAY };
  if (term.operator === 'list')
    return operand === 'some' && term.args.every(isLiteral)
      ? { values: term.args.map(({ typed }) => typed) }
      : undefined;
  const other = subjectOf(term, scope.view, scope.outline);
  return other && { against: other.code };
}

const FORMS = [...new Set(Object.values(COMPARISONS).flatMap((all) => all.flatMap(({ forms }) => forms)))];
/** `a >= b` is read as it stands before it is read as `b <= a`. */
const LIKELIEST_FIRST = FORMS.toSorted((a, b) => Number(/^v [<>=]/.test(a)) - Number(/^v [<>=]/.test(b)));

function readRow(source: string, scope: Scope): Row | undefined {
  const term = termOf(source);
  if (term instanceof Mistake) return undefined;
  for (const form of LIKELIEST_FIRST) {
    const holes: Holes = {};
    const subject =
      matches(term, termOf(form) as Term, holes) && subjectOf(holes.x!, scope.view, scope.outline);
    if (!subject) continue;
    for (const comparison of COMPARISONS[subject.kind].filter(({ forms }) => forms.includes(form))) {
      const operand = readOperand(holes.v, comparison, scope);
      const row = { subject: subject.code, comparison: comparison.words, values: [], ...operand, source };
      if (operand && writeRow(row, scope) !== undefined) return row;
    }
  }
  return undefined;
}

/** Undefined for an expression that the menus cannot show. */
export function readRules(text: string, scope: Scope): Rules | undefined {
  if (text.trim() === '') return { join: 'and', rows: [] };
  if (termOf(text) instanceof Mistake) return undefined;
  const { join, clauses } = clausesOf(text);
  const rows = clauses.map(({ start, end }) => readRow(text.slice(start, end), scope));
  return rows.every((row) => row !== undefined) ? { join, rows } : undefined;
}

/** A row for another answer or comparison, with as much of `row` as still suits. */
export function fitted(row: Row, subject: Subject, scope: Scope): Row {
  const comparison = comparisonOf(row, subject) ?? COMPARISONS[subject.kind][0]!;
  const usable = row.values.filter((value) => literalFor(value, subject, comparison) !== undefined);
  const values =
    comparison.operand === 'some' ? usable : usable.slice(0, comparison.operand === 'none' ? 0 : 1);
  const next = { subject: subject.code, comparison: comparison.words, values };
  const keepsAgainst = row.against !== undefined && !!operandFor(row, subject, comparison, scope);
  return keepsAgainst ? { ...next, against: row.against } : next;
}
