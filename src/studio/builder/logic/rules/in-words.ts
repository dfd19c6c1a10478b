/** A condition as one line that anyone can read. */
import { shortened } from '../outline.ts';
import { choicesFor, comparisonOf, readRules, subjectNamed, TODAY, type Row, type Scope } from './rules.ts';

function rowInWords(row: Row, scope: Scope): string {
  const subject = subjectNamed(row.subject, scope)!;
  const comparison = comparisonOf(row, subject)!;
  const choices = choicesFor(subject, comparison);
  const isText = comparison.operand !== 'count' && /^(choice|ticked|ranked|text|outcome)$/.test(subject.kind);
  const values = row.values.map((value) => {
    if (!isText) return subject.kind === 'datetime' ? value.replace('T', ' ') : value;
    return `“${shortened(choices?.find((choice) => choice.value === value)?.label ?? value)}”`;
  });
  let operand = values.join(', ');
  if (row.against !== undefined)
    operand = row.against === TODAY ? 'today' : `“${subjectNamed(row.against, scope)!.name}”`;
  const { words } = comparison;
  const said = words.includes('this many') ? words.replace('this many', operand) : `${words} ${operand}`;
  return `“${subject.name}” ${said}`.trim();
}

/** An expression that the menus cannot show is given as it is written. */
export function inWords(text: string, scope: Scope): string {
  const rules = readRules(text, scope);
  return rules
    ? rules.rows.map((row) => rowInWords(row, scope)).join(` ${rules.join} `)
    : text.replace(/\s+/g, ' ');
}
