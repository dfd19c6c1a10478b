import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface ToggleProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  hint?: string;
}

export function Toggle({ label, checked, onChange, hint }: ToggleProps): VNode {
  const id = useId();
  return (
    <div class="b-field b-toggle">
      <label>
        <span>{label}</span>
        <input
          type="checkbox"
          role="switch"
          checked={checked}
          aria-describedby={hint && id}
          onChange={({ currentTarget }) => onChange(currentTarget.checked)}
        />
      </label>
      {hint && (
        <p class="b-hint" id={id}>
          {hint}
        </p>
      )}
    </div>
  );
}
