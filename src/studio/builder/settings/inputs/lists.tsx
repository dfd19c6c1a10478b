import type { VNode } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import type { Control } from '../../../../syntax/readers/control.ts';
import { useBuilder } from '../../state.ts';
import { afterRender } from '../../ui/after-render.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { isWithin } from '../../values.ts';
import { everyItem, itemIn, keptAs, type Binding } from '../binding.ts';
import { Around, useFault, write, type ControlProps } from '../context.ts';
import { Fold, Group, RemoveButton } from '../frame.tsx';
import { capitalised } from '../../model/types.ts';
import { entriesOf, scalarOf } from '../written.ts';

/** A new item with the keys that it must have, or nothing where it starts as an empty box. */
function blankOf(item: Control): object | undefined {
  if (item.kind !== 'keys') return undefined;
  const required = item.settings.filter(({ isRequired }) => isRequired);
  return Object.fromEntries(
    required.map(({ name, control }) => [name, control.kind === 'answers' ? {} : '']),
  );
}

interface ItemProps {
  at: Binding;
  item: Control;
  name: string;
  isNew: boolean;
}

function Item({ at, item, name, isNew }: ItemProps): VNode {
  const { Input } = useContext(Around);
  const isFaulty = useBuilder(({ problems }) => problems.some(({ path }) => isWithin(path, at.path)));
  if (item.kind !== 'keys') {
    return <Input at={at.value === undefined ? at : keptAs(at, '')} control={item} label={name} hideLabel />;
  }
  const title = (
    <>
      <span dir="auto">{scalarOf(entriesOf(at.value).name) || name}</span>
      {isFaulty && (
        <span class="s-mark error">
          <Icon name="error" /> Has a problem
        </span>
      )}
    </>
  );
  return (
    <Fold title={title} isDue={isNew} class="s-item">
      <Input at={keptAs(at, {})} control={item} label={name} hideLabel />
    </Fold>
  );
}

export function ListInput({ control, ...props }: ControlProps<'list'>): VNode {
  const { at } = props;
  const { noun, item, max } = control;
  const list = useRef<HTMLUListElement>(null);
  const [added, setAdded] = useState<number>();
  const written = everyItem(at);
  const blank = blankOf(item);
  // An empty box reaches the text with its first keystroke, so that it starts with no error.
  const rows = !blank && added === written.length ? [...written, itemIn(at, added)] : written;

  function add(): void {
    setAdded(written.length);
    if (blank) write(itemIn(at, written.length), blank);
    afterRender(() =>
      list.current?.lastElementChild?.querySelector<HTMLElement>('input, textarea, select')?.focus(),
    );
  }
  return (
    <Group {...props} fault={useFault(at.path, true)}>
      <ul class="s-rows" ref={list}>
        {rows.map((row, index) => (
          <li key={index}>
            <div>
              <Item at={row} item={item} name={`${capitalised(noun)} ${index + 1}`} isNew={index === added} />
            </div>
            <RemoveButton
              name={`${noun} ${index + 1}`}
              onRemove={() => {
                setAdded(undefined);
                write(row, undefined);
              }}
            />
          </li>
        ))}
      </ul>
      <Button
        label={`Add ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`}
        icon="plus"
        disabled={written.length >= max}
        onClick={add}
      />
    </Group>
  );
}
