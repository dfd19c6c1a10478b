import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { TextInput } from '../../ui/text-input.tsx';
import { everyItem } from '../binding.ts';
import { useFault, write, writeTyped, type ControlProps } from '../context.ts';
import { Group } from '../frame.tsx';
import { fileTypesIn } from '../spellings.ts';
import { scalarOf } from '../written.ts';
import { Ticks } from './choices.tsx';

export function FileTypesInput(props: ControlProps<'fileTypes'>): VNode {
  const { at, control } = props;
  const types = fileTypesIn(everyItem(at).map(({ value }) => scalarOf(value)));
  const isTicked = (group: string): boolean => fileTypesIn([group]).every((type) => types.includes(type));
  const ticked = fileTypesIn(control.groups.map(({ value }) => value).filter(isTicked));
  // While the box is typed in, `pdf` on the way to `pdfx` stays in it and does not become a tick.
  const [typing, setTyping] = useState<{ text: string; beside: string[] }>();
  const isCurrent = typing && fileTypesIn([...typing.beside, typing.text]).join() === types.join();

  function tick(group: string, isOn: boolean): void {
    const members = fileTypesIn([group]);
    const next = isOn ? fileTypesIn([...types, group]) : types.filter((type) => !members.includes(type));
    write(at, next.length > 0 ? next : undefined);
  }
  function commit(text: string): void {
    const beside = isCurrent ? typing.beside : ticked;
    const next = fileTypesIn([...beside, text]);
    setTyping({ text, beside });
    writeTyped(at, next.length > 0 ? next : undefined);
  }
  return (
    <Group {...props} fault={useFault(at.path)}>
      <Ticks choices={control.groups} isTicked={isTicked} onTick={tick} />
      <TextInput
        label="Other types"
        hideLabel
        isCode
        placeholder="Others, such as zip, txt"
        value={isCurrent ? typing.text : types.filter((type) => !ticked.includes(type)).join(', ')}
        onCommit={commit}
        onBlur={() => setTyping(undefined)}
      />
    </Group>
  );
}
