import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Select } from '../../ui/select.tsx';
import { TextInput } from '../../ui/text-input.tsx';
import { useFault, write, writeTyped, type InputProps } from '../context.ts';
import { Group } from '../frame.tsx';
import type { Measure } from '../spellings.ts';
import { scalarOf } from '../written.ts';

/** A number and its unit. */
export function AmountInput({ measure, ...props }: InputProps & { measure: Measure }): VNode {
  const { at, label, unset } = props;
  // An empty box has no unit in the text.
  const [chosen, setChosen] = useState(measure.usual);
  const { amount, unit = chosen } = measure.read(scalarOf(at.value));
  return (
    <Group {...props} fault={useFault(at.path)}>
      <div class="s-row">
        <TextInput
          label={label}
          hideLabel
          inputMode="decimal"
          value={amount}
          placeholder={unset}
          onCommit={(typed) => {
            setChosen(unit);
            writeTyped(at, typed.trim() && measure.spell(typed.trim(), unit));
          }}
        />
        <Select
          label={`Unit of ${label}`}
          hideLabel
          value={unit}
          options={measure.units}
          onChange={(next) => {
            setChosen(next);
            if (amount) write(at, measure.spell(amount, next));
          }}
        />
      </div>
    </Group>
  );
}
