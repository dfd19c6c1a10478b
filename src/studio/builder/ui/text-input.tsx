import type { TargetedClipboardEvent, TargetedEvent, TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { edit, getState, useLocale, useValue } from '../state.ts';
import { textEdits, textOf } from '../values.ts';
import { Field, type Captions } from './field.tsx';

type Box = HTMLInputElement | HTMLTextAreaElement;

export interface TextInputProps extends Captions {
  value: string;
  /** At each keystroke. */
  onCommit: (text: string) => void;
  placeholder?: string;
  /** It grows with its text, and takes line breaks. */
  multiline?: boolean;
  /** It grows with its text, which stays one line. */
  wraps?: boolean;
  inputMode?: 'numeric' | 'decimal' | 'url' | 'email' | 'search';
  /** No spelling checker or capital letter is offered. */
  isCode?: boolean;
  isReadOnly?: boolean;
  lang?: string;
  dir?: 'ltr' | 'rtl' | 'auto';
  /** The id of a `datalist`. */
  list?: string;
  class?: string;
  onBlur?: () => void;
  onKeyDown?: (event: TargetedKeyboardEvent<Box>) => void;
  onPaste?: (event: TargetedClipboardEvent<Box>) => void;
}

/** A hard line break that is pasted into one line becomes a space. */
const oneLine = (text: string): string => text.replace(/\s*[\r\n]\s*/g, ' ');

export function TextInput(props: TextInputProps): VNode {
  const { label, value, onCommit, hideLabel, hint, error, multiline, wraps } = props;
  const box = useRef<Box>(null);
  // The form may hold a tidier text than was typed, such as one with no space at its end.
  const [typed, setTyped] = useState<string>();
  const shown = typed?.trim() === value.trim() ? typed : value;
  const grows = multiline ?? wraps;

  useLayoutEffect(() => {
    if (!grows || CSS.supports('field-sizing', 'content')) return;
    const { style } = box.current!;
    style.height = 'auto';
    style.height = `${box.current!.scrollHeight + 2}px`;
  }, [shown]);

  const shared = {
    ref: (element: Box | null) => void (box.current = element),
    value: shown,
    dir: props.dir ?? 'auto',
    lang: props.lang,
    readOnly: props.isReadOnly,
    ...(props.isCode && { spellcheck: false, autocapitalize: 'off' as const }),
    autocomplete: 'off',
    placeholder: props.placeholder,
    inputMode: props.inputMode,
    onInput({ currentTarget }: TargetedEvent<Box>) {
      const text = multiline ? currentTarget.value : oneLine(currentTarget.value);
      setTyped(text);
      onCommit(text);
    },
    onBlur() {
      setTyped(undefined);
      props.onBlur?.();
    },
    onKeyDown(event: TargetedKeyboardEvent<Box>) {
      if (event.isComposing) return;
      if (wraps && event.key === 'Enter') event.preventDefault();
      props.onKeyDown?.(event);
    },
    onPaste: props.onPaste,
  };
  return (
    <Field {...{ label, hideLabel, hint, error }} class={props.class}>
      {(ties) =>
        grows ? (
          <textarea rows={1} data-multiline={multiline} {...ties} {...shared} />
        ) : (
          <input type="text" list={props.list} {...ties} {...shared} />
        )
      }
    </Field>
  );
}

interface TextAtProps extends Omit<TextInputProps, 'value' | 'onCommit'> {
  path: Path;
  /** The key stays, in its place, when its text is emptied. */
  isKept?: boolean;
}

/** Edits the text at a path. Of translations, it edits the default language's. */
export function TextAt({ path, isKept, ...rest }: TextAtProps): VNode {
  const value = textOf(useValue(path), useLocale());
  function commit(text: string): void {
    edit(textEdits(getState().value, path, text.trim(), isKept), { gather: path.join() });
  }
  return <TextInput {...rest} value={value} onCommit={commit} />;
}
