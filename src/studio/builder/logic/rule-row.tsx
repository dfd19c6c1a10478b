import type { VNode } from 'preact';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/select.tsx';
import { Operand } from './operand.tsx';
import { COMPARISONS } from './rules/comparisons.ts';
import {
  comparisonOf,
  fitted,
  subjectNamed,
  takesNumber,
  writeRow,
  type Row,
  type Scope,
} from './rules/rules.ts';
import type { Subject } from './rules/subjects.ts';

interface RuleRowProps {
  name: string;
  row: Row;
  scope: Scope;
  subjects: Subject[];
  /** Whether to warn that a comparison such as “is not” holds before there is an answer. */
  mindsBlanks: boolean;
  onChange: (row: Row, isTyping?: boolean) => void;
  onRemove: () => void;
}

/** Two questions may read alike, and then their keys tell them apart. */
function optionsOf(subjects: Subject[]): [string, string][] {
  const namesakes = Map.groupBy(subjects, ({ name }) => name);
  return subjects.map(({ code, name }) => [
    code,
    namesakes.get(name)!.length > 1 ? `${name} (${code})` : name,
  ]);
}

export function RuleRow({
  name,
  row,
  scope,
  subjects,
  mindsBlanks,
  onChange,
  onRemove,
}: RuleRowProps): VNode {
  const subject = subjectNamed(row.subject, scope);
  const comparison = subject && comparisonOf(row, subject);
  const isComplete = writeRow(row, scope) !== undefined;
  let note = isComplete ? '' : 'Not in use until it is complete.';
  if (comparison && !isComplete && row.values[0]?.trim() && takesNumber(subject, comparison))
    note = `Not in use until this is a number, such as ${comparison.operand === 'count' ? '2' : '18 or 2.5'}.`;
  if (isComplete && mindsBlanks && comparison?.holdsIfBlank)
    note = 'This is also true while it has no answer.';

  function chooseSubject(code: string): void {
    const next = subjectNamed(code, scope);
    if (next)
      onChange(
        fitted(next.kind === subject?.kind ? row : { ...row, comparison: '', values: [] }, next, scope),
      );
  }

  return (
    <div class="b-rule" role="group" aria-label={name} data-incomplete={!isComplete || undefined}>
      <div class="b-rule-parts">
        <Select
          label="Question"
          hideLabel
          value={subject ? row.subject : ''}
          options={[...(subject ? [] : [['', 'Choose a question…'] as const]), ...optionsOf(subjects)]}
          onChange={chooseSubject}
        />
        {subject && (
          <Select
            label="Comparison"
            hideLabel
            value={row.comparison}
            options={COMPARISONS[subject.kind].map(({ words }) => [words, words] as const)}
            onChange={(words) => onChange(fitted({ ...row, comparison: words }, subject, scope))}
          />
        )}
        {comparison && (
          <Operand
            {...{ row, subject, comparison, subjects }}
            onChange={(operand, isTyping) =>
              onChange({ subject: row.subject, comparison: row.comparison, ...operand }, isTyping)
            }
          />
        )}
        <p class="b-hint" role="status">
          {note}
        </p>
      </div>
      <Button label={`Remove ${name.toLowerCase()}`} icon="close" iconOnly onClick={onRemove} />
    </div>
  );
}
