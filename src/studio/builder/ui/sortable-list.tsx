import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { announce, pageData } from '../state.ts';
import { afterRender } from './after-render.ts';
import { beginDrag, type Spot } from './drag.ts';
import { Handle } from './handle.tsx';

interface SortableListProps<Item> {
  label: string;
  items: Item[];
  nameOf: (item: Item, index: number) => string;
  /** `to` is the item's index once it has moved. */
  onMove: (from: number, to: number) => void;
  children: (item: Item, index: number) => ComponentChildren;
  /** Draws the row after the last. It becomes an item's row without losing the focus. */
  blankRow?: (index: number) => ComponentChildren;
  class?: string;
}

function spotIn(list: HTMLElement, y: number): Spot<number> {
  const boxes = [...list.querySelectorAll(':scope > :not([data-blank])')].map((row) =>
    row.getBoundingClientRect(),
  );
  const gap = boxes.filter(({ top, height }) => top + height / 2 < y).length;
  const { left, width, top } = list.getBoundingClientRect();
  return { target: gap, top: boxes[gap - 1]?.bottom ?? top, left, width };
}

/** Each row gets a handle, which is dragged or takes the arrow keys. */
export function SortableList<Item>(props: SortableListProps<Item>): VNode {
  const { label, items, nameOf, onMove, children, blankRow } = props;
  const list = useRef<HTMLOListElement>(null);

  function move(from: number, to: number): void {
    const name = nameOf(items[from]!, from);
    const isOutside = to < 0 || to >= items.length;
    if (isOutside) announce(`${name} is already ${to < 0 ? 'first' : 'last'}.`);
    if (isOutside || to === from) return;
    onMove(from, to);
    announce(`${name} is now ${to + 1} of ${items.length}.`);
    afterRender(() => list.current?.children[to]?.querySelector<HTMLElement>('.b-handle')?.focus());
  }

  function drag(event: PointerEvent, from: number): void {
    beginDrag(event, {
      item: list.current!.children[from] as HTMLElement,
      label: nameOf(items[from]!, from),
      spotAt: (_, y) => spotIn(list.current!, y),
      onDrop: (gap) => move(from, gap > from ? gap - 1 : gap),
    });
  }

  return (
    <ol ref={list} class={`b-sortable ${props.class ?? ''}`} aria-label={label}>
      {Array.from({ length: items.length + (blankRow ? 1 : 0) }, (_, index) => (
        <li key={index} data-blank={index === items.length || undefined}>
          {!pageData.isReadOnly && index < items.length && (
            <Handle
              name={nameOf(items[index]!, index)}
              onDrag={(event) => drag(event, index)}
              onStep={(step) => move(index, index + step)}
            />
          )}
          {index < items.length ? children(items[index]!, index) : blankRow?.(index)}
        </li>
      ))}
    </ol>
  );
}
