/** Maps and lists that grow by a menu. */
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Choice } from '../../../../syntax/readers/control.ts';
import { afterRender } from '../../ui/after-render.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/select.tsx';
import { keyIn, type Binding } from '../binding.ts';
import { useFault, write, type InputProps } from '../context.ts';
import { Group, RemoveButton } from '../frame.tsx';
import { entriesOf } from '../written.ts';

interface AdderProps {
  /** Such as “Choose a question”. */
  prompt: string;
  choices: Choice[];
  onAdd: (value: string) => void;
}

/** It adds at its button, as the arrow keys change a closed menu at each step. */
export function Adder({ prompt, choices, onAdd }: AdderProps): VNode {
  const [wanted, setWanted] = useState('');
  const chosen = choices.some(({ value }) => value === wanted) ? wanted : '';
  return (
    <div class="s-row s-adder">
      <Select
        label={prompt}
        hideLabel
        value={chosen}
        options={[['', `${prompt}…`], ...choices.map(({ value, label }) => [value, label] as const)]}
        onChange={setWanted}
      />
      <Button
        label="Add"
        icon="plus"
        onClick={({ currentTarget }) => {
          setWanted('');
          if (chosen) onAdd(chosen);
          else currentTarget.parentElement?.querySelector('select')?.focus();
        }}
      />
    </div>
  );
}

interface KeyedRowsProps extends InputProps, Omit<AdderProps, 'onAdd'> {
  children: (at: Binding, choice: Choice) => ComponentChildren;
}

/** A row for each key that a map has, or that the person has added and not yet filled in. */
export function KeyedRows({ prompt, choices, children, ...props }: KeyedRowsProps): VNode {
  const { at } = props;
  const list = useRef<HTMLUListElement>(null);
  // These rows also stay while their box is emptied to be typed in afresh.
  const [kept, setKept] = useState<string[]>([]);
  const names = [...new Set([...kept, ...Object.keys(entriesOf(at.value))])];
  const labels = new Map(choices.map(({ value, label }) => [value, label]));
  function add(name: string): void {
    setKept([...names, name]);
    afterRender(() =>
      list.current?.lastElementChild?.querySelector<HTMLElement>('input, textarea, select, button')?.focus(),
    );
  }
  return (
    <Group {...props} fault={useFault(at.path, true)}>
      <ul class="s-rows" ref={list} onFocusIn={() => names.length > kept.length && setKept(names)}>
        {names.map((value) => {
          const row = keyIn(at, value);
          const label = labels.get(value) ?? value;
          function remove(): void {
            setKept(names.filter((name) => name !== value));
            write(row, undefined);
          }
          return (
            <li key={value}>
              <div>{children(row, { value, label })}</div>
              <RemoveButton name={label} onRemove={remove} />
            </li>
          );
        })}
      </ul>
      <Adder prompt={prompt} choices={choices.filter(({ value }) => !names.includes(value))} onAdd={add} />
    </Group>
  );
}
