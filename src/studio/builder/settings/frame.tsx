import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Button } from '../ui/button.tsx';
import { write, type InputProps } from './context.ts';

export function Fault({ words }: { words: string | undefined }): VNode {
  return <>{words && <p class="b-hint error">{words}</p>}</>;
}

interface GroupProps extends Pick<InputProps, 'label' | 'hint' | 'hideLabel'> {
  fault?: string;
  children: ComponentChildren;
}

/** Several boxes for one value. */
export function Group({ label, hint, hideLabel, fault, children }: GroupProps): VNode {
  const id = useId();
  return (
    <fieldset class="b-plain s-group" aria-describedby={`${id}-hint ${id}-fault`}>
      <legend class={hideLabel ? 'unseen' : undefined}>{label}</legend>
      <p class="b-hint s-lead" id={`${id}-hint`}>
        {hint}
      </p>
      {children}
      <div id={`${id}-fault`}>
        <Fault words={fault} />
      </div>
    </fieldset>
  );
}

interface FoldProps {
  title: ComponentChildren;
  /** It opens by itself when this turns true, and then stays as the person leaves it. */
  isDue?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** Its content is drawn only while it is open. */
export function Fold({ title, isDue = false, class: more = '', children }: FoldProps): VNode {
  const [isOpen, setOpen] = useState(isDue);
  const [wasDue, setWasDue] = useState(isDue);
  if (isDue !== wasDue) {
    setWasDue(isDue);
    if (isDue) setOpen(true);
  }
  return (
    <details
      class={`s-fold ${more}`}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}

/** Call it from a button that is about to go, so that the keyboard does not lose its place. */
export function keepFocusNear({ currentTarget }: Event): void {
  const holder = (currentTarget as Element).closest<HTMLElement>('.s-group, .s-settings');
  holder?.setAttribute('tabindex', '-1');
  holder?.focus({ preventScroll: true });
}

export function RemoveButton({ name, onRemove }: { name: string; onRemove: () => void }): VNode {
  return (
    <Button
      label={`Remove ${name}`}
      icon="trash"
      iconOnly
      onClick={(event) => {
        keepFocusNear(event);
        onRemove();
      }}
    />
  );
}

/** A value that no control can show, such as that of an unknown key. */
export function Stray({ at, label, hint }: InputProps): VNode {
  const written = typeof at.value === 'string' ? at.value : JSON.stringify(at.value);
  return (
    <div class="s-stray">
      <div>
        <strong>{label}</strong> <code>{written.length > 200 ? `${written.slice(0, 200)}…` : written}</code>
        <Fault words={hint} />
      </div>
      <RemoveButton name={label} onRemove={() => write(at, undefined)} />
    </div>
  );
}
