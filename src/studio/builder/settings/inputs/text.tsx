import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice } from '../../../../syntax/readers/control.ts';
import { builtInWords } from '../../translations/texts.ts';
import { edit, pageData } from '../../state.ts';
import { Select } from '../../ui/select.tsx';
import { TextInput } from '../../ui/text-input.tsx';
import { useFault, useLocales, write, writeTyped, type ControlProps, type InputProps } from '../context.ts';
import { numberOrText } from '../spellings.ts';
import { wordsIn, writeWords } from '../words.ts';
import { scalarOf } from '../written.ts';

const MARKDOWN = 'You can use **bold**, *italics* and [a link](https://…).';

/** Edits the main language. The others are in the view of translations. */
export function WordsInput({ at, control, unset, hint, ...rest }: ControlProps<'words'>): VNode {
  const locales = useLocales();
  const [main = 'en'] = locales;
  const { builtIn, isMarkdown } = control;
  function commit(typed: string): void {
    const edits = writeWords({ ...at, locales, isMessage: builtIn !== undefined }, main, typed).flatMap(
      (each) => {
        if (!('path' in each) || each.path !== at.path) return [each];
        return at.to('value' in each ? each.value : undefined);
      },
    );
    edit(edits, { gather: at.path.join() });
  }
  return (
    <TextInput
      {...rest}
      value={wordsIn(at.value, main, locales)}
      onCommit={commit}
      hint={isMarkdown ? `${hint ?? ''} ${MARKDOWN}` : hint}
      placeholder={builtInWords(pageData.format, builtIn, main) ?? unset}
      error={useFault(at.path)}
      {...(isMarkdown ? { multiline: true } : { wraps: true })}
    />
  );
}

export function PlainInput({ at, unset, isCode, ...rest }: InputProps & { isCode?: boolean }): VNode {
  return (
    <TextInput
      {...rest}
      isCode={isCode}
      value={scalarOf(at.value)}
      onCommit={(typed) => writeTyped(at, typed.trim())}
      placeholder={unset}
      error={useFault(at.path)}
    />
  );
}

/** Stands for text of the author's own. No value has a line break. */
const OWN = '\n';

interface SuggestingProps extends InputProps {
  suggestions: Choice[];
  /** What the box for any other value is called. */
  ownLabel: string;
}

/** A menu of usual values, and a box for any other. */
export function SuggestingInput({ suggestions, ownLabel, ...props }: SuggestingProps): VNode {
  const { at, label, hint, unset = 'None' } = props;
  const [wantsOwn, setWantsOwn] = useState(false);
  const fault = useFault(at.path);
  const value = scalarOf(at.value);
  const isOwn = wantsOwn || (value !== '' && !suggestions.some((each) => each.value === value));
  function choose(chosen: string): void {
    setWantsOwn(chosen === OWN);
    if (chosen !== OWN) write(at, chosen || undefined);
  }
  return (
    <div onInput={({ target }) => target instanceof HTMLInputElement && setWantsOwn(true)}>
      <Select
        label={label}
        hint={hint}
        error={isOwn ? undefined : fault}
        value={isOwn ? OWN : value}
        options={[
          ['', unset],
          ...suggestions.map((each) => [each.value, each.label] as const),
          [OWN, 'Something else…'],
        ]}
        onChange={choose}
      />
      {isOwn && <PlainInput at={at} label={ownLabel} isCode />}
    </div>
  );
}

export function NumberInput({ at, control, unset, ...rest }: ControlProps<'number'>): VNode {
  // A phone's keypad for numbers has no minus.
  const keypad = (control.min ?? -1) < 0 ? undefined : control.isWhole ? 'numeric' : 'decimal';
  const [typed, setTyped] = useState('');
  const value = scalarOf(at.value);
  return (
    <TextInput
      {...rest}
      class="s-short"
      value={String(numberOrText(typed)) === value ? typed : value}
      onCommit={(text) => {
        setTyped(text);
        writeTyped(at, numberOrText(text));
      }}
      inputMode={keypad}
      placeholder={unset}
      error={useFault(at.path)}
    />
  );
}

export function FixedValue({ at, label, hint, unset }: InputProps): VNode {
  return (
    <TextInput
      label={label}
      hint={hint}
      value={scalarOf(at.value) || (unset ?? '')}
      onCommit={() => undefined}
      error={useFault(at.path)}
      isReadOnly
    />
  );
}
