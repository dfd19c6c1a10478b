/** The last control of a row: an option, some options, a typed value or another answer. */
import type { VNode } from 'preact';
import { Select } from '../ui/select.tsx';
import { shortened, type Choice } from './outline.ts';
import type { Comparison } from './rules/comparisons.ts';
import { canCompare, choicesFor, takesNumber, TODAY, type Row } from './rules/rules.ts';
import type { Subject } from './rules/subjects.ts';

interface OperandProps {
  row: Row;
  subject: Subject;
  comparison: Comparison;
  subjects: Subject[];
  /** `isTyping` lets Undo take a typed value as one step. */
  onChange: (operand: Pick<Row, 'values' | 'against'>, isTyping?: boolean) => void;
}

const TYPED: Partial<Record<Subject['kind'], [noun: string, type: 'date' | 'time' | 'datetime-local']>> = {
  date: ['A date', 'date'],
  time: ['A time', 'time'],
  datetime: ['A date and time', 'datetime-local'],
};

function SomeOf({
  choices,
  row,
  onChange,
}: Pick<OperandProps, 'row' | 'onChange'> & { choices: Choice[] }): VNode {
  function toggle(value: string, isOn: boolean): void {
    const values = choices.map((choice) => choice.value);
    onChange({ values: values.filter((each) => (each === value ? isOn : row.values.includes(each))) });
  }
  return (
    <div class="b-some" role="group" aria-label="Values">
      {choices.map(({ value, label }) => (
        <label key={value}>
          <input
            type="checkbox"
            checked={row.values.includes(value)}
            onChange={({ currentTarget }) => toggle(value, currentTarget.checked)}
          />
          <span dir="auto">{shortened(label)}</span>
        </label>
      ))}
    </div>
  );
}

export function Operand({ row, subject, comparison, subjects, onChange }: OperandProps): VNode | null {
  if (comparison.operand === 'none') return null;
  const choices = choicesFor(subject, comparison);
  if (choices && comparison.operand === 'some')
    return <SomeOf choices={choices} row={row} onChange={onChange} />;
  const isNumber = takesNumber(subject, comparison);
  const [noun, type] = (isNumber ? undefined : TYPED[subject.kind]) ?? [
    isNumber ? 'A number' : 'A text',
    'text',
  ];
  const others = subjects
    .filter((other) => canCompare(subject, comparison, other))
    .map(({ code, name }): [string, string] => [code, `Answer to “${name}”`]);
  if (subject.kind === 'date' && !isNumber) others.unshift([TODAY, 'Today']);
  const [value = ''] = row.values;

  if (choices) {
    // An option's value may be spelled like a question's key.
    const chosen = row.against === undefined ? value && `=${value}` : row.against;
    const options = choices.map((choice) => [`=${choice.value}`, shortened(choice.label)] as const);
    const choose = (picked: string): void =>
      onChange(
        picked.startsWith('=') ? { values: [picked.slice(1)] } : { values: [], against: picked || undefined },
      );
    return (
      <Select
        label="Value"
        hideLabel
        value={chosen}
        options={[...(chosen ? [] : [['', 'Choose…'] as const]), ...options, ...others]}
        onChange={choose}
      />
    );
  }
  return (
    <>
      {others.length > 0 && (
        <Select
          label="Compared with"
          hideLabel
          value={row.against ?? ''}
          options={[['', noun], ...others]}
          onChange={(against) => onChange({ values: row.values, against: against || undefined })}
        />
      )}
      {row.against === undefined && (
        <div class="b-field" data-type={type}>
          <input
            {...({ type } as { type: 'text' })}
            aria-label="Value"
            dir="auto"
            autocomplete="off"
            inputMode={comparison.operand === 'count' ? 'numeric' : undefined}
            placeholder={noun}
            value={value}
            onInput={({ currentTarget }) => onChange({ values: [currentTarget.value] }, true)}
          />
        </div>
      )}
    </>
  );
}
