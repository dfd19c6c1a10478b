import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface SelectProps {
  label: string;
  value: string;
  options: (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
  hideLabel?: boolean;
  hint?: string;
  error?: string;
}

export function Select({ label, value, options, onChange, hideLabel, hint, error }: SelectProps): VNode {
  const id = useId();
  // What the text says is shown even if it is not on offer.
  const all = options.some(([each]) => each === value) ? options : [[value, value] as const, ...options];
  return (
    <div class="b-field">
      <label for={id} class={hideLabel ? 'unseen' : undefined}>
        {label}
      </label>
      <select
        id={id}
        value={value}
        aria-invalid={error ? true : undefined}
        aria-describedby={
          [hint && `${id}-hint`, error && `${id}-error`].filter(Boolean).join(' ') || undefined
        }
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      >
        {all.map(([each, words]) => (
          <option key={each} value={each}>
            {words}
          </option>
        ))}
      </select>
      {hint && (
        <p class="b-hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
      {error && (
        <p class="b-hint error" id={`${id}-error`}>
          {error}
        </p>
      )}
    </div>
  );
}
