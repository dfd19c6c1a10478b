import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { counted } from '../../../i18n/counted.ts';
import { addOptions, optionsAt, type Place } from '../actions/options.ts';
import { pastedList } from '../model/pasted-list.ts';
import { OptionSettings } from '../settings/panels.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextInput } from '../ui/text-input.tsx';

interface Closable {
  onClose: () => void;
}

export function OptionDialog({ path, words, onClose }: Closable & { path: Path; words: string }): VNode {
  return (
    <Dialog title={`Settings of “${words}”`} onClose={onClose}>
      <OptionSettings path={path} omit={['label']} />
      <div class="b-actions">
        <Button label="Done" kind="primary" onClick={onClose} />
      </div>
    </Dialog>
  );
}

export function PasteDialog({ place, onClose }: Closable & { place: Place }): VNode {
  const [text, setText] = useState('');
  const { noun, max } = place.list;
  const labels = pastedList(text, /\t|[,;](?!\d)|[，、；]/);
  const isTooMany = labels.length > max;

  function add(): void {
    onClose();
    addOptions(place, labels, optionsAt(place).length);
  }

  return (
    <Dialog title={`Paste a list of ${noun}s`} class="b-paste" onClose={onClose}>
      <TextInput
        label={`One ${noun} on each line`}
        hint="From a document or a spreadsheet. Bullets, numbering and repeats are left out."
        error={
          isTooMany ? `That is ${counted(labels.length, noun)}, and a question can have ${max}.` : undefined
        }
        multiline
        value={text}
        onCommit={setText}
      />
      <div class="b-actions">
        <Button label="Cancel" onClick={onClose} />
        <Button
          label={`Add ${counted(labels.length, noun)}`}
          kind="primary"
          disabled={labels.length === 0 || isTooMany}
          onClick={add}
        />
      </div>
    </Dialog>
  );
}
