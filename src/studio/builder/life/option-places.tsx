/** An option's places, in its row of the options editor and on a closed card. */
import type { VNode } from 'preact';
import type { Edit, Path } from '../../../editing/document/index.ts';
import { counted } from '../../../i18n/counted.ts';
import { keyIn, optionBinding } from '../settings/binding.ts';
import { useFault } from '../settings/context.ts';
import { numberOrText } from '../settings/spellings.ts';
import { scalarOf } from '../settings/written.ts';
import { edit } from '../state.ts';
import { isMap, valueAt } from '../values.ts';

export function capacityOf(option: unknown): string {
  return scalarOf(valueAt(option, ['capacity']));
}

/** An option that has nothing left but its value is written as that alone. */
function capacityEdits(path: Path, option: unknown, typed: string): Edit[] {
  const isBareAgain =
    !typed.trim() && isMap(option) && Object.keys(option).sort().join() === 'capacity,value';
  if (isBareAgain) return [{ op: 'set', path, value: option.value }];
  return keyIn(optionBinding(path, option), 'capacity').to(numberOrText(typed));
}

export function PlacesBox({ path, option, words }: { path: Path; option: unknown; words: string }): VNode {
  const at = [...path, 'capacity'];
  return (
    <div class="b-field b-places">
      <input
        type="text"
        inputMode="numeric"
        autocomplete="off"
        aria-label={`Places in ${words}`}
        aria-invalid={!!useFault(at) || undefined}
        placeholder="Any"
        value={capacityOf(option)}
        onInput={({ currentTarget }) =>
          edit(capacityEdits(path, option, currentTarget.value), { gather: at.join() })
        }
      />
    </div>
  );
}

export function PlacesTag({ option }: { option: unknown }): VNode | null {
  const capacity = capacityOf(option);
  return /^\d+$/.test(capacity) ? (
    <span class="b-places-tag">{counted(Number(capacity), 'place')}</span>
  ) : null;
}
