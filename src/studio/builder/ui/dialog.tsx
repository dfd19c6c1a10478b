import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.tsx';
import { isTouch } from './use-media.ts';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  /** On a touch screen no box takes the focus, as the keyboard would cover what there is to choose. */
  waitsForTap?: boolean;
  class?: string;
}

/** It is open for as long as it is drawn. Its first box takes the focus, which goes back afterwards. */
export function Dialog({ title, onClose, children, waitsForTap, class: more = '' }: DialogProps): VNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    if (!waitsForTap || !isTouch())
      element.querySelector<HTMLElement>('[autofocus], input, textarea, select')?.focus();
    return () => element.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`b-dialog ${more}`}
      aria-labelledby={id}
      onClose={onClose}
      onMouseDown={({ target }) => {
        // Its content fills it, so only the backdrop is the dialog itself.
        if (target === dialog.current) onClose();
      }}
    >
      <div class="b-dialog-title">
        <h2 id={id}>{title}</h2>
        <Button label="Close" icon="close" iconOnly onClick={onClose} />
      </div>
      <div class="b-dialog-body">{children}</div>
    </dialog>
  );
}
