import type { ComponentChildren, VNode } from 'preact';
import { pageData } from '../state.ts';
import { Button } from '../ui/button.tsx';

interface LogicCardProps {
  name: string;
  onRemove: () => void;
  children: ComponentChildren;
}

/** The frame of one check or ending. */
export function LogicCard({ name, onRemove, children }: LogicCardProps): VNode {
  return (
    <div class="b-logic-card" role="group" aria-label={name}>
      <div class="b-logic-card-title">
        <strong>{name}</strong>
        {!pageData.isReadOnly && (
          <Button label={`Delete ${name.toLowerCase()}`} icon="trash" iconOnly onClick={onRemove} />
        )}
      </div>
      {children}
    </div>
  );
}
