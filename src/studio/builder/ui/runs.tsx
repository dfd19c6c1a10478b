/** A long list in runs. An edit draws only its own run again, and the browser skips those that are far from the screen. */
import type { ComponentType, VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import { idOf } from '../sharing.ts';
import { isMap } from '../values.ts';
import { memo } from './memo.ts';

export interface ItemProps {
  path: Path;
  item: unknown;
  locale: string;
  /** What the list is searched for, in lower case. */
  query?: string;
}

interface RunsProps extends Omit<ItemProps, 'item'> {
  items: unknown[];
  /** It has the role `listitem`. */
  Item: ComponentType<ItemProps>;
}

const RUN_LENGTH = 20;

const Run = memo(({ items, start, path, Item, ...rest }: RunsProps & { start: number }) => (
  <div class="b-run" style={{ '--items': items.length }}>
    {items.map((item, index) => (
      <Item key={isMap(item) ? idOf(item) : -index} path={[...path, start + index]} item={item} {...rest} />
    ))}
  </div>
));

export function Runs({ items, ...rest }: RunsProps): VNode {
  const starts = Array.from({ length: Math.ceil(items.length / RUN_LENGTH) }, (_, run) => run * RUN_LENGTH);
  return (
    <div role={items.length > 0 ? 'list' : undefined}>
      {starts.map((start) => (
        <Run key={start} start={start} items={items.slice(start, start + RUN_LENGTH)} {...rest} />
      ))}
    </div>
  );
}
