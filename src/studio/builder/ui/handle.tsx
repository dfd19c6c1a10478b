import type { VNode } from 'preact';
import { Button } from './button.tsx';

interface HandleProps {
  /** Of what it moves. */
  name: string;
  isTabStop?: boolean;
  onDrag: (event: PointerEvent) => void;
  onStep: (step: -1 | 1) => void;
}

/** The step that an arrow key asks for. */
export function stepOf({ key }: KeyboardEvent): -1 | 1 | undefined {
  if (key === 'ArrowUp') return -1;
  return key === 'ArrowDown' ? 1 : undefined;
}

export function Handle({ name, isTabStop = true, onDrag, onStep }: HandleProps): VNode {
  return (
    <Button
      label={`Move ${name}`}
      title="Drag, or press the up and down arrows"
      icon="grip"
      iconOnly
      class="b-handle"
      tabIndex={isTabStop ? undefined : -1}
      onPointerDown={onDrag}
      onKeyDown={(event) => {
        const step = stepOf(event);
        if (!step) return;
        event.preventDefault();
        event.stopPropagation();
        onStep(step);
      }}
    />
  );
}
