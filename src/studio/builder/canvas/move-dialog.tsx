import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { moveTo, placeInWords } from '../actions/moves.ts';
import { gapsFor, indexOf, isBeside, listPathOf } from '../model/outline.ts';
import { capitalised, nameOf } from '../model/types.ts';
import { getState, useLocale } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/select.tsx';
import { valueAt } from '../values.ts';

/** For a long way, which is slow by dragging or by the arrow keys. */
export function MoveDialog({ path, onClose }: { path: Path; onClose: () => void }): VNode {
  const { value: form } = getState();
  const locale = useLocale();
  const gaps = gapsFor(form, path).filter((gap) => !isBeside(path, gap));
  const [chosen, setChosen] = useState('0');

  function wordsFor(gap: Path): string {
    const [list, index] = [listPathOf(gap), indexOf(gap)];
    if (index === 0) return capitalised(`first in ${placeInWords(list)}`);
    return `After ${nameOf(valueAt(form, [...list, index - 1]), locale)}`;
  }

  function move(): void {
    onClose();
    moveTo(path, gaps[Number(chosen)]!);
  }

  return (
    <Dialog title={`Move “${nameOf(valueAt(form, path), locale)}”`} onClose={onClose}>
      {gaps.length === 0 ? (
        <p>There is no other place for it yet.</p>
      ) : (
        <Select
          label="New place"
          value={chosen}
          options={gaps.map((gap, index) => [String(index), wordsFor(gap)])}
          onChange={setChosen}
        />
      )}
      <div class="b-actions">
        <Button label="Cancel" onClick={onClose} />
        {gaps.length > 0 && <Button label="Move" kind="primary" onClick={move} />}
      </div>
    </Dialog>
  );
}
