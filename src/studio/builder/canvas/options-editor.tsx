import type { TargetedClipboardEvent, TargetedKeyboardEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { TypeFormat } from '../../../definition/format.ts';
import type { Path } from '../../../editing/document/index.ts';
import * as actions from '../actions/options.ts';
import { addButtonAfter, cardAt, focusOn, optionBox } from '../focus.ts';
import { labelOf, valueOf, wordsOf } from '../model/options.ts';
import { pastedList } from '../model/pasted-list.ts';
import { capitalised, optionListsOf, settingOf, type OptionList } from '../model/types.ts';
import { edit, pageData, useLocale } from '../state.ts';
import { afterRender } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { stepOf } from '../ui/handle.tsx';
import { memo } from '../ui/memo.ts';
import { SortableList } from '../ui/sortable-list.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { valueAt } from '../values.ts';
import { OptionDialog, PasteDialog } from './option-dialogs.tsx';
import { markKindOf, otherOf } from './sketch.tsx';
import { capacityOf, PlacesBox } from '../life/option-places.tsx';
import { AddPictures, pictureKindOf, pictureOf } from '../files/option-pictures.tsx';
import { Thumbnail } from '../files/thumbnail.tsx';
import { UseFile } from '../lists/card.tsx';
import { hasList, listKindOf } from '../lists/source.ts';

type Box = HTMLInputElement | HTMLTextAreaElement;

/** `path` is the question's. */
function focusOption(path: Path, list: OptionList, index: number): void {
  afterRender(() => {
    const caret = actions.isUntouched({ path, list }, index) ? 'all' : 'end';
    focusOn(cardAt(path)?.querySelector(optionBox(list.name, index)), caret);
  });
}

export function enterOptions(path: Path, list: OptionList): void {
  focusOption(path, list, 0);
}

interface RowProps extends actions.Place {
  index: number;
  /** Absent in the last row, where typing makes a new option. */
  option: unknown;
  locale: string;
  hasPlaces: boolean;
  hasPictures: boolean;
}

function onRowKey(event: TargetedKeyboardEvent<Box>, { path, list, index, option }: RowProps): void {
  const { key, altKey, repeat, currentTarget: box } = event;
  const place = { path, list };
  const direction = stepOf(event);
  const count = actions.optionsAt(place).length;
  const goTo = (to: number): void => {
    event.preventDefault();
    focusOption(path, list, Math.max(0, to));
  };
  if (key === 'Enter' && box.value === '' && index >= count - 1) {
    const nextList = box.closest('[data-options]')!.nextElementSibling?.querySelector('textarea');
    focusOn(nextList ?? addButtonAfter(path), 'all');
  } else if (key === 'Enter') {
    // The option is finished first, so that the new one is a step of its own.
    box.blur();
    if (index + 1 < count && !actions.isUntouched(place, index + 1))
      actions.insertPlaceholder(place, index + 1);
    goTo(index + 1);
  } else if (key === 'Backspace' && box.value === '' && !repeat) {
    event.preventDefault();
    if (option === undefined) goTo(index - 1);
    else actions.removeOption(place, index, () => goTo(index - 1));
  } else if (direction && altKey) {
    const to = Math.min(count - 1, Math.max(0, index + direction));
    box.blur();
    if (index < actions.optionsAt(place).length) actions.moveOption(place, index, to);
    goTo(to);
  } else if (
    direction &&
    box[direction < 0 ? 'selectionStart' : 'selectionEnd'] === (direction < 0 ? 0 : box.value.length)
  ) {
    goTo(index + direction);
  }
}

const OptionRow = memo((props: RowProps): VNode => {
  const { path, list, index, option, locale, hasPlaces, hasPictures } = props;
  const place = { path, list };
  const wasTyped = useRef(false);
  const [isOpen, setOpen] = useState(false);
  const exists = option !== undefined;
  const words = wordsOf(option, locale);
  const hasSettings = list.settings.some(
    ({ name }) => !['value', 'label', 'capacity', 'image'].includes(name) && valueAt(option, [name]),
  );

  function onPaste(event: TargetedClipboardEvent<Box>): void {
    const labels = pastedList(event.clipboardData?.getData('text/plain') ?? '');
    if (labels.length < 2) return;
    event.preventDefault();
    event.currentTarget.blur();
    focusOption(path, list, actions.addOptions(place, labels, index));
  }

  return (
    <>
      <TextInput
        label={exists ? `${capitalised(list.noun)} ${index + 1}` : `New ${list.noun}`}
        placeholder={exists ? valueOf(option) : `Add ${/^[aeiou]/.test(list.noun) ? 'an' : 'a'} ${list.noun}`}
        class="b-inline"
        hideLabel
        wraps
        value={labelOf(option, locale)}
        onCommit={(label) => {
          wasTyped.current = true;
          actions.typeLabel(place, index, label.trim());
        }}
        onBlur={() => {
          if (wasTyped.current) actions.settleOption(place, index);
          wasTyped.current = false;
        }}
        onKeyDown={(event) => onRowKey(event, props)}
        onPaste={onPaste}
      />
      {exists && hasPictures && (
        <button
          type="button"
          class="f-option"
          aria-label={`Picture of ${words}`}
          onClick={() => setOpen(true)}
        >
          <Thumbnail name={pictureOf(option)} />
        </button>
      )}
      {exists && hasPlaces && <PlacesBox path={[...path, list.name, index]} option={option} words={words} />}
      {exists && !pageData.isReadOnly && (
        <span class="b-option-tools" data-set={hasSettings || undefined}>
          <Button label={`Settings of ${words}`} icon="settings" iconOnly onClick={() => setOpen(true)} />
          <Button
            label={`Remove ${words}`}
            icon="close"
            iconOnly
            onClick={({ detail }) => {
              // After a key press the focus needs somewhere to go. A finger would only get a keyboard.
              actions.removeOption(place, index, () => detail === 0 && focusOption(path, list, index));
            }}
          />
        </span>
      )}
      {isOpen && (
        <OptionDialog path={[...path, list.name, index]} words={words} onClose={() => setOpen(false)} />
      )}
    </>
  );
});

interface OptionsEditorProps extends actions.Place {
  field: unknown;
  type: TypeFormat;
}

export function OptionsEditor({ path, field, type, list }: OptionsEditorProps): VNode {
  const place = { path, list };
  const locale = useLocale();
  const [isPasting, setPasting] = useState(false);
  const options = actions.optionsAt(place);
  const [wantsPlaces, setWantsPlaces] = useState(false);
  const mayHavePlaces = list.settings.some(({ name }) => name === 'capacity');
  const hasPlaces = mayHavePlaces && (wantsPlaces || options.some(capacityOf));
  const pictureKind = pictureKindOf(list);
  const listKind = hasList(field) ? undefined : listKindOf(type);
  const hasPictures = options.some(pictureOf);
  const other = otherOf(field, locale);
  const inherited = valueAt(field, [list.name]) === undefined ? type.defaults[list.name] : undefined;
  const set = (name: string, value: unknown): boolean => edit([{ op: 'set', path: [...path, name], value }]);
  if (inherited)
    return <Button label={`Change the ${list.noun}s`} onClick={() => set(list.name, inherited)} />;

  const row = (option: unknown, index: number): VNode => (
    <OptionRow
      {...place}
      index={index}
      option={option}
      locale={locale}
      hasPlaces={hasPlaces}
      hasPictures={hasPictures}
    />
  );
  function limitPlaces(): void {
    setWantsPlaces(true);
    afterRender(() => focusOn(cardAt(path)?.querySelector('.b-places input')));
  }

  const isOneOfSeveral = optionListsOf(type).length > 1;
  return (
    <div
      class="b-options"
      data-options={list.name}
      data-marks={isOneOfSeveral ? undefined : markKindOf(type)}
      // The boxes stay while the last number is typed afresh.
      onFocusIn={() => hasPlaces && setWantsPlaces(true)}
    >
      {isOneOfSeveral && <p class="b-caption">{list.label}</p>}
      {type.isDrawn && (
        <p class="b-hint b-drawn">
          Nobody is asked this. Each person gets one of these at random, and the groups stay the same size.
          Later questions and pages can depend on it.
        </p>
      )}
      {hasPlaces && <p class="b-caption b-places-heading">Places</p>}
      <SortableList
        label={list.label}
        items={options}
        nameOf={(option) => wordsOf(option, locale)}
        onMove={(from, to) => actions.moveOption(place, from, to)}
        blankRow={
          pageData.isReadOnly || options.length >= list.max ? undefined : (index) => row(undefined, index)
        }
      >
        {row}
      </SortableList>
      {other && (
        <div class="b-choice" data-mark={markKindOf(type)}>
          {other}…
        </div>
      )}
      {!pageData.isReadOnly && (
        <div class="b-option-adders">
          <Button label="Paste a list" icon="list" kind="quiet" onClick={() => setPasting(true)} />
          {settingOf(type, 'other') && !other && (
            <Button label="Add “Other”" icon="plus" kind="quiet" onClick={() => set('other', true)} />
          )}
          {pictureKind && <AddPictures place={place} kind={pictureKind} />}
          {listKind && <UseFile path={path} kind={listKind} label="Use a CSV file" />}
          {mayHavePlaces && !hasPlaces && (
            <Button label="Limit places" icon="people" kind="quiet" onClick={limitPlaces} />
          )}
        </div>
      )}
      {isPasting && <PasteDialog place={place} onClose={() => setPasting(false)} />}
    </div>
  );
}
