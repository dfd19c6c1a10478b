/** The label, the hint and the error around one control. */
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

export interface Captions {
  label: string;
  hideLabel?: boolean;
  hint?: string;
  error?: string;
}

interface FieldProps extends Captions {
  class?: string;
  /** Draws the control, with the attributes that tie it to its captions. */
  children: (ties: { id: string; 'aria-invalid'?: true; 'aria-describedby'?: string }) => VNode;
}

export function Field({ label, hideLabel, hint, error, class: more = '', children }: FieldProps): VNode {
  const id = useId();
  const described = [hint && `${id}-hint`, error && `${id}-error`].filter(Boolean).join(' ');
  return (
    <div class={`b-field ${more}`}>
      <label for={id} class={hideLabel ? 'unseen' : undefined}>
        {label}
      </label>
      {children({ id, 'aria-invalid': error ? true : undefined, 'aria-describedby': described || undefined })}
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
