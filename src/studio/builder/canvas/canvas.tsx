import type { VNode } from 'preact';
import { SLOTS } from '../slots.ts';
import { select, useBuilder } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { TextAt } from '../ui/text-input.tsx';
import { listOf, textOf, valueAt } from '../values.ts';

export function Canvas(): VNode {
  const form = useBuilder((state) => state.value);
  const lists = form.pages ? listOf(form.pages).map((_, index) => ['pages', index, 'fields']) : [['fields']];
  const { Endings } = SLOTS;
  return (
    <div class="b-sheet">
      <TextAt path={['name']} label="Title" isKept />
      {lists.flatMap((list) =>
        listOf(valueAt(form, list)).map((field, index) => (
          <p key={[...list, index].join()}>
            <Button
              label={textOf(valueAt(field, ['label']), 'en') || 'Untitled'}
              onClick={() => select([...list, index])}
            />
          </p>
        )),
      )}
      {Endings && <Endings />}
    </div>
  );
}
