import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Edit, Path } from '../../../editing/document/index.ts';
import { LogicCard } from '../logic/card.tsx';
import { capitalised } from '../model/types.ts';
import { useFault, type InputProps } from '../settings/context.ts';
import { Fault, Group } from '../settings/frame.tsx';
import { announce, edit, pageData, useBuilder } from '../state.ts';
import { afterRender } from '../ui/after-render.ts';
import { SortableList } from '../ui/sortable-list.tsx';
import { isMap, isSamePath, listOf } from '../values.ts';
import { useProblemAt } from '../logic/expression-box.tsx';
import type { CardsControl } from '../../../syntax/readers/control.ts';

/** Puts an item at this index, by default the end, and gives the focus to its first `target`. */
export type Add = (item: object, target: string, index?: number) => void;

export type CardsInputProps = InputProps & { control: CardsControl };

interface CardsProps extends InputProps {
  noun: string;
  max: number;
  /** The first match wins, so the cards can be moved. */
  isOrdered?: boolean;
  /** What else must change when the item at this index goes. */
  alsoRemove?: (index: number) => Edit[];
  adders: (add: Add) => ComponentChildren;
  children: (path: Path, isLast: boolean) => ComponentChildren;
}

/** What is wrong with the item as a whole, and not with one of its controls. */
function CardFault({ path }: { path: Path }): VNode {
  const isOwn = useBuilder(({ problems }) => problems.some((problem) => isSamePath(problem.path, path)));
  return <Fault words={useProblemAt(isOwn ? path : undefined)} />;
}

/** A list of the form's screen-outs, quotas or receipts. A lone item may be written without the list. */
export function Cards({ noun, max, isOrdered, alsoRemove, adders, children, ...props }: CardsProps): VNode {
  const { path, value } = props.at;
  const holder = useRef<HTMLDivElement>(null);
  /** Counts the changes of order, after which no card may keep the half-made rows of another. */
  const moves = useRef(0);
  const paths = isMap(value) ? [path] : listOf(value).map((_, index) => [...path, index]);
  const fault = useFault(path, true);
  const nameOf = (_: Path, index: number): string => `${capitalised(noun)} ${index + 1}`;

  const add: Add = (item, target, index = paths.length) => {
    if (index < paths.length) moves.current++;
    edit([
      isMap(value)
        ? { op: 'set', path, value: [value as object].toSpliced(index, 0, item) }
        : { op: 'insert', path: [...path, index], value: item },
    ]);
    afterRender(() =>
      holder.current?.querySelectorAll('.b-logic-card')[index]?.querySelector<HTMLElement>(target)?.focus(),
    );
  };

  function remove(index: number): void {
    moves.current++;
    edit([...(alsoRemove?.(index) ?? []), { op: 'remove', path: paths.length > 1 ? paths[index]! : path }]);
    announce(`${nameOf(path, index)} is deleted.`);
    afterRender(() => holder.current?.querySelector<HTMLElement>('.b-adders > button')?.focus());
  }

  function move(from: number, to: number): void {
    moves.current++;
    edit([{ op: 'move', from: paths[from]!, to: paths[to]! }]);
  }

  const card = (at: Path, index: number): VNode => (
    <LogicCard key={`${index} ${moves.current}`} name={nameOf(at, index)} onRemove={() => remove(index)}>
      {children(at, index === paths.length - 1)}
      <CardFault path={at} />
    </LogicCard>
  );
  return (
    <Group {...props} fault={isMap(value) ? undefined : fault}>
      <div class="b-cards" ref={holder}>
        {isOrdered && paths.length > 1 ? (
          <SortableList label={props.label} items={paths} nameOf={nameOf} onMove={move}>
            {card}
          </SortableList>
        ) : (
          paths.map(card)
        )}
        {!pageData.isReadOnly && paths.length < max && <div class="b-adders">{adders(add)}</div>}
      </div>
    </Group>
  );
}
