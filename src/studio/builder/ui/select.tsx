import type { VNode } from 'preact';
import { Field, type Captions } from './field.tsx';

interface SelectProps extends Captions {
  value: string;
  options: (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange, hideLabel, hint, error }: SelectProps): VNode {
  // What the text says is shown even if it is not on offer.
  const all = options.some(([each]) => each === value) ? options : [[value, value] as const, ...options];
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(ties) => (
        <select {...ties} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
          {all.map(([each, words]) => (
            <option key={each} value={each}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
